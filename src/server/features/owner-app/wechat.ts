import { minuteText } from '../../../calendar/business-time';
import type { Text } from '../../../contract/kernel/text';
import type { App } from '../../kernel/app';
import { Refusal } from '../../kernel/refusal';
import type { Row } from '../../platform/db/database';
import type { Channel } from '../../platform/outbox/channel';
import type { Message } from '../../platform/outbox/tables';
import type { Settings } from '../../platform/settings';
import { liveSessions } from './sessions';

const TIMEOUT_MS = 5000;
/** A template's `thing` field holds this many characters. */
const THING_LENGTH = 20;
const STALE_TOKEN = [40001, 42001];
const NOT_FOLLOWING = 43004;

export const WECHAT_CHANNEL = 'wechat';

/** WeChat refuses with HTTP 200 and an `errcode`. One that cannot be reached is given the code of "busy". */
interface Reply {
  errcode?: number;
  openid?: string;
  is_snapshotuser?: number;
  access_token?: string;
  expires_in?: number;
}

async function callWechat(
  { wechatApiUrl }: Settings,
  path: string,
  query: Record<string, string>,
  body?: object,
): Promise<Reply> {
  const sent = body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const url = `${wechatApiUrl.replace(/\/$/, '')}${path}?${new URLSearchParams(query)}`;
  // The error is dropped, because it may quote the address with its secret.
  return fetch(url, { ...sent, redirect: 'error', signal: AbortSignal.timeout(TIMEOUT_MS) })
    .then((response) => (response.ok ? (response.json() as Promise<Reply>) : Promise.reject()))
    .catch(() => ({ errcode: -1 }));
}

export function wechatSignInUrl({ wechatAppId, wechatOpenUrl }: Settings): string | null {
  return wechatAppId
    ? `${wechatOpenUrl.replace(/\/$/, '')}/connect/oauth2/authorize?appid=${encodeURIComponent(wechatAppId)}`
    : null;
}

export async function openidFor({ settings, log }: App, code: string): Promise<string> {
  const { wechatAppId: appid, wechatSecret: secret } = settings;
  const reply =
    appid && secret
      ? await callWechat(settings, '/sns/oauth2/access_token', {
          appid,
          secret,
          code,
          grant_type: 'authorization_code',
        })
      : {};
  // In snapshot mode WeChat makes a person up.
  if (reply.openid && !reply.errcode && !reply.is_snapshotuser) return reply.openid;
  log.warn({ errcode: reply.errcode }, 'WeChat vouched for nobody');
  throw new Refusal(401, 'wechatFailed', {
    zh: '微信登录没有成功，请用其他方式登录',
    en: 'WeChat could not sign you in. Use another way',
  });
}

function thingOf(text: string): string {
  const characters = [...text];
  return characters.length > THING_LENGTH ? `${characters.slice(0, THING_LENGTH - 1).join('')}…` : text;
}

/** Sends notices as template messages. A recipient is a sign-in, so one that has ended gets nothing more. */
export function wechatChannel({ db, settings, zone }: App): Channel {
  const {
    wechatAppId: appid,
    wechatSecret: secret,
    wechatTemplate,
    wechatTemplateFields: [what, when],
    publicUrl,
  } = settings;
  let held = { token: '', untilMs: 0 };

  async function send(message: object, mayRenew = true): Promise<number | undefined> {
    if (held.untilMs <= Date.now()) {
      const reply = await callWechat(
        settings,
        '/cgi-bin/stable_token',
        {},
        { grant_type: 'client_credential', appid, secret },
      );
      if (!reply.access_token) return reply.errcode ?? -1;
      held = { token: reply.access_token, untilMs: Date.now() + ((reply.expires_in ?? 0) - 60) * 1000 };
    }
    const { errcode } = await callWechat(
      settings,
      '/cgi-bin/message/template/send',
      { access_token: held.token },
      message,
    );
    if (!STALE_TOKEN.includes(errcode ?? 0)) return errcode;
    held.untilMs = 0;
    return mayRenew ? send(message, false) : errcode;
  }

  async function tell({ openid, ownerId }: Row<'ownerSessions'>, { payload }: Message): Promise<Text | undefined> {
    const notice = await db
      .selectFrom('ownerNotices')
      .innerJoin('appUsers', 'appUsers.ownerId', 'ownerNotices.ownerId')
      .select(['text', 'link', 'atMs', 'language'])
      .where('id', '=', JSON.parse(payload ?? '{}').noticeId)
      .where('appUsers.ownerId', '=', ownerId)
      .executeTakeFirst();
    if (!notice) return undefined;
    const errcode = await send({
      touser: openid,
      template_id: wechatTemplate,
      url: `${publicUrl}/app/#${notice.link}`,
      data: {
        [what]: { value: thingOf(JSON.parse(notice.text)[notice.language]) },
        [when]: { value: minuteText(notice.atMs, zone) },
      },
    });
    // Trying again would not help someone who does not follow the account, and they have the notice in the app.
    return errcode && errcode !== NOT_FOLLOWING
      ? { zh: `微信返回错误 ${errcode}`, en: `WeChat answered with error ${errcode}` }
      : undefined;
  }

  return {
    name: WECHAT_CHANNEL,
    async findRecipient(tx, id) {
      const session = wechatTemplate && (await liveSessions(tx).where('id', '=', Number(id)).executeTakeFirst());
      return session
        ? { maxBatch: 1, pauseMs: 0, send: async ([message]) => message && tell(session, message) }
        : undefined;
    },
  };
}
