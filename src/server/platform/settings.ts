import { resolve } from 'node:path';
import * as z from 'zod';
import { isLoopback } from './addresses';
import { StartupError } from './startup-error';

const Port = z
  .string()
  .regex(/^\d{1,5}$/)
  .transform(Number)
  .pipe(z.int().max(65_535));
const OnOff = z.stringbool({ truthy: ['on', 'true', '1', 'yes'], falsy: ['off', 'false', '0', 'no'] });

const List = z.string().transform((list) => list.split(',').map((each) => each.trim()));

const WebAddress = z.url({ protocol: /^https?$/ });

/** A setting, and those that must be given with it. */
const COMPANIONS = {
  smsProvider: ['smsKeyId', 'smsKeySecret', 'smsSignName', 'smsTemplate'],
  smsKeyId: ['smsProvider'],
  wechatAppId: ['wechatSecret'],
  wechatSecret: ['wechatAppId'],
  wechatTemplate: ['wechatAppId', 'publicUrl'],
};

function isTimeZone(name: string): boolean {
  try {
    return !!new Intl.DateTimeFormat('en', { timeZone: name });
  } catch {
    return false;
  }
}

/** Each setting is an environment variable and a flag: `dataDir` is `DATA_DIR` and `--data-dir`. */
export const SETTINGS = {
  host: {
    about: 'the address to listen on; 0.0.0.0 lets other machines in (default 127.0.0.1)',
    schema: z
      .string()
      .regex(/^[\w.:-]{1,253}$/)
      .default('127.0.0.1'),
  },
  port: { about: 'a port from 0 to 65535 for console, API and piles (default 9999)', schema: Port.default(9999) },
  publicUrl: {
    about: 'the http(s) address at which people and piles reach this server',
    schema: z
      .url({ protocol: /^(http|ws)s?$/ })
      .transform((url) => url.replace(/^ws/i, 'http').replace(/\/*([?#].*)?$/, ''))
      .optional(),
  },
  dataDir: {
    about: 'the folder for stored data (default ./data, or ./data-demo with --demo)',
    schema: z.string().optional(),
  },
  backupDir: {
    about: 'the folder for scheduled backups, best on another disk (default: backups in DATA_DIR)',
    schema: z.string().optional(),
  },
  databaseUrl: {
    about: 'a postgres:// address, to use PostgreSQL in place of SQLite',
    schema: z
      .string()
      .regex(/^postgres(ql)?:\/\//)
      .optional(),
  },
  adminPassword: {
    about: 'a password of 6 to 128 characters for admin, used on first start (default: random, printed once)',
    schema: z.string().min(6).max(128).optional(),
  },
  businessTimeZone: {
    about: 'an IANA time zone for prices and days (default Asia/Shanghai)',
    schema: z.string().refine(isTimeZone).default('Asia/Shanghai'),
  },
  ocppCompression: {
    about: 'on or off, for WebSocket compression with piles (default: only for OCPP 2.0.1, which requires it)',
    schema: OnOff.optional(),
  },
  ykcPort: {
    about: 'a port from 0 to 65535 for YKC piles, which have no keys (default: off)',
    schema: Port.optional(),
  },
  ykcAllow: {
    about: 'the addresses or ranges, joined by commas, from which YKC piles may connect (default: any)',
    schema: List.pipe(z.array(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]))).optional(),
  },
  tlsCert: {
    about: 'a PEM file with the certificate chain, for https and wss; or two, ECDSA and RSA, joined by a comma',
    schema: List.optional(),
  },
  tlsKey: { about: 'the PEM file with the private key of each TLS_CERT', schema: List.optional() },
  trustProxy: {
    about: 'the addresses or ranges of your reverse proxies, joined by commas, whose X-Forwarded headers are believed',
    schema: List.pipe(
      z.array(
        z
          .union([z.literal('loopback'), z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()])
          .refine((range) => !range.endsWith('/0')),
      ),
    ).optional(),
  },
  registration: {
    about: 'on or off, for letting people register and then await approval (default on)',
    schema: OnOff.default(true),
  },
  phoneCodeWebhook: {
    about: 'an http(s) address that is posted each sign-in or registration code, to text it (default: none are sent)',
    schema: WebAddress.optional(),
  },
  smsProvider: {
    about: "tencent or aliyun, to text owners' sign-in codes in place of PHONE_CODE_WEBHOOK",
    schema: z.enum(['tencent', 'aliyun']).optional(),
  },
  smsKeyId: { about: "the id of the SMS provider's access key", schema: z.string().optional() },
  smsKeySecret: { about: "the secret of the SMS provider's access key", schema: z.string().optional() },
  smsSignName: { about: 'the approved signature that heads each text', schema: z.string().optional() },
  smsTemplate: {
    about: 'the id of the approved template, whose one variable is the code',
    schema: z.string().optional(),
  },
  smsAppId: { about: 'the id of the SMS application, for Tencent', schema: z.string().optional() },
  smsUrl: { about: "the http(s) address of the SMS provider's API (default: its own)", schema: WebAddress.optional() },
  wechatAppId: {
    about: "a verified WeChat service account's AppID, for silent sign-in",
    schema: z.string().optional(),
  },
  wechatSecret: { about: "that account's AppSecret", schema: z.string().optional() },
  wechatTemplate: {
    about: 'the id of a message template, to send notices by WeChat too',
    schema: z.string().optional(),
  },
  wechatTemplateFields: {
    about: "that template's fields for what happened and when, joined by a comma (default thing1,time2)",
    schema: List.pipe(z.tuple([z.string().min(1), z.string().min(1)])).default(['thing1', 'time2']),
  },
  wechatApiUrl: {
    about: "the http(s) address of WeChat's API (default https://api.weixin.qq.com)",
    schema: WebAddress.default('https://api.weixin.qq.com'),
  },
  wechatOpenUrl: {
    about: "the http(s) address of WeChat's sign-in page (default https://open.weixin.qq.com)",
    schema: WebAddress.default('https://open.weixin.qq.com'),
  },
  oidcIssuer: {
    about: 'the https address of an OpenID Connect provider, for social sign-in',
    schema: z
      .url({ protocol: /^https?$/, abort: true })
      .refine((url) => url.startsWith('https:') || isLoopback(new URL(url).hostname))
      .optional(),
  },
  oidcClientId: { about: "this server's client id at OIDC_ISSUER", schema: z.string().optional() },
  oidcClientSecret: {
    about: "this server's client secret at OIDC_ISSUER, if it has one",
    schema: z.string().optional(),
  },
  oidcName: {
    about: 'what the login page calls that provider, in up to 30 characters (default OpenID)',
    schema: z.string().max(30).default('OpenID'),
  },
  systemLogDays: {
    about: 'a number of days from 184 to 36500 for which the system log is kept (default 366)',
    schema: z.coerce.number().int().min(184).max(36_500).default(366),
  },
  readingDays: {
    about: 'a number of days from 31 to 36500 for which the readings of a finished order are kept (default 366)',
    schema: z.coerce.number().int().min(31).max(36_500).default(366),
  },
  messageLogDays: {
    about: "a number of days from 1 to 36500 for which piles' logged messages are kept (default 30)",
    schema: z.coerce.number().int().min(1).max(36_500).default(30),
  },
  showcase: {
    about: "on or off, for the pages that show the console's components (default on)",
    schema: OnOff.default(true),
  },
  logLevel: {
    about: 'one of debug, info, warn, error or silent (default warn)',
    schema: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('warn'),
  },
} satisfies Record<string, { about: string; schema: z.ZodType }>;

export type SettingName = keyof typeof SETTINGS;

export type Settings = { [Name in SettingName]: z.output<(typeof SETTINGS)[Name]['schema']> } & {
  dataDir: string;
  backupDir: string;
  demo: boolean;
};

export function variableOf(name: string): string {
  return name.replace(/[A-Z]/g, '_$&').toUpperCase();
}

/** Checks settings as they were typed. An empty one counts as not given. */
export function readSettings(typed: Partial<Record<SettingName, string>> & { demo?: boolean }): Settings {
  const entries = Object.entries(SETTINGS).map(([name, { about, schema }]) => {
    const parsed = schema.safeParse(typed[name as SettingName] || undefined);
    // The value is not repeated, because it may be a secret.
    if (!parsed.success) throw new StartupError(`${variableOf(name)} is not valid: give ${about}`);
    return [name, parsed.data];
  });
  const settings = Object.fromEntries(entries);
  if (!settings.oidcIssuer !== !settings.oidcClientId)
    throw new StartupError('OIDC_ISSUER and OIDC_CLIENT_ID go together: give both');
  for (const [name, others] of Object.entries(COMPANIONS)) {
    const needed = name === 'smsProvider' && settings[name] === 'tencent' ? [...others, 'smsAppId'] : others;
    const missing = needed.filter((other) => settings[name] && !settings[other]);
    if (missing.length) throw new StartupError(`${variableOf(name)} needs ${missing.map(variableOf).join(', ')} too`);
  }
  const demo = typed.demo ?? false;
  const dataDir = resolve(settings.dataDir ?? (demo ? 'data-demo' : 'data'));
  return { ...settings, demo, dataDir, backupDir: resolve(settings.backupDir ?? resolve(dataDir, 'backups')) };
}
