import { createRequire } from 'node:module';
import type { Logger } from 'pino';
import { post } from './outbox/post';
import type { Settings } from './settings';

export const CODE_LIFE_MINUTES = 5;
const TIMEOUT_MS = 5000;

interface PhoneCode {
  phone: string;
  code: string;
}

/** Each resolves to the provider's own word for a refusal, or to undefined once it has taken the text. */
type Sender = (settings: Settings, message: PhoneCode) => Promise<string | undefined>;

/** The makers' SDKs are large CommonJS packages, so they are loaded only by a server that uses one. */
const load = createRequire(import.meta.url);

const byTencent: Sender = async (settings, { phone, code }) => {
  const { sms }: typeof import('tencentcloud-sdk-nodejs-sms') = load('tencentcloud-sdk-nodejs-sms');
  const { host, protocol } = new URL(settings.smsUrl ?? 'https://sms.tencentcloudapi.com');
  const client = new sms.v20210111.Client({
    credential: { secretId: settings.smsKeyId, secretKey: settings.smsKeySecret },
    region: 'ap-guangzhou',
    profile: { httpProfile: { endpoint: host, protocol: `${protocol}//`, reqTimeout: TIMEOUT_MS / 1000 } },
  });
  const { SendStatusSet: [status] = [] } = await client.SendSms({
    PhoneNumberSet: [`+86${phone}`],
    SmsSdkAppId: settings.smsAppId ?? '',
    SignName: settings.smsSignName,
    TemplateId: settings.smsTemplate ?? '',
    TemplateParamSet: [code],
  });
  return status?.Code === 'Ok' ? undefined : (status?.Code ?? 'no status');
};

const byAliyun: Sender = async (settings, { phone, code }) => {
  const sdk: typeof import('@alicloud/dysmsapi20170525') = load('@alicloud/dysmsapi20170525');
  const { host, protocol } = new URL(settings.smsUrl ?? 'https://dysmsapi.aliyuncs.com');
  const client = new sdk.default({
    accessKeyId: settings.smsKeyId,
    accessKeySecret: settings.smsKeySecret,
    endpoint: host,
    protocol: protocol.replace(':', ''),
    connectTimeout: TIMEOUT_MS / 2,
    readTimeout: TIMEOUT_MS,
  } as ConstructorParameters<typeof sdk.default>[0]);
  const { body } = await client.sendSms(
    new sdk.SendSmsRequest({
      phoneNumbers: phone,
      signName: settings.smsSignName,
      templateCode: settings.smsTemplate,
      templateParam: JSON.stringify({ code }),
    }),
  );
  return body?.code === 'OK' ? undefined : (body?.code ?? 'no status');
};

const byWebhook: Sender = async ({ phoneCodeWebhook: url = '' }, message) => {
  const body = JSON.stringify({ ...message, validMinutes: CODE_LIFE_MINUTES });
  return (await post({ url, headers: { 'content-type': 'application/json' }, body }, { timeoutMs: TIMEOUT_MS }))?.en;
};

const SENDERS = { tencent: byTencent, aliyun: byAliyun, webhook: byWebhook };
export type SmsRoute = keyof typeof SENDERS;

export function smsRouteOf({ smsProvider, phoneCodeWebhook }: Settings): SmsRoute | undefined {
  return smsProvider ?? (phoneCodeWebhook ? 'webhook' : undefined);
}

/** Texts a code now or not at all, since its user is waiting. Resolves to whether it went. */
export async function textCode(log: Logger, settings: Settings, by: SmsRoute, message: PhoneCode): Promise<boolean> {
  // Only an error's code is kept, because its message may quote the request.
  const reason = await SENDERS[by](settings, message).catch((error) => String(error.code ?? error.name));
  if (reason) log.warn({ by, reason }, 'texting a code failed');
  return !reason;
}
