import * as z from 'zod';
import type { Permission } from '../kernel/access';
import { numeric, requiredText, Switch, text } from '../kernel/fields';
import { says, type Text } from '../kernel/text';

/** `idle` never interrupts a charge. `hard` cuts the power without ending charges first, where a pile can. */
export const RESET_MODES = ['idle', 'now', 'hard'] as const;
export const TRIGGERS = ['status', 'meter', 'heartbeat', 'firmware', 'diagnostics'] as const;
export type Trigger = (typeof TRIGGERS)[number];

/** Settings whose values are never stored or shown. */
export const SECRET_SETTING = /AuthorizationKey|pass(word|phrase)|pwd|secret|psk/i;

const connector = numeric(z.int().min(1).max(99)).optional();

/** The address of a firmware or diagnostics file. Only the pile connects to it, never the server. */
export const FileAddress = requiredText(512).refine(
  (url) => /^(https?|s?ftp|ftps):\/\/[\x21-\x7e]+$/i.test(url) && URL.canParse(url),
  says({
    zh: '须为 http(s)、ftp(s) 或 sftp 地址，不含空格和中文',
    en: 'Must be an http(s), ftp(s) or sftp address in ASCII, with no spaces',
  }),
);

const SettingName = requiredText(200).refine(
  (name) => !SECRET_SETTING.test(name),
  says({
    zh: '密码类参数不能在此修改；桩的密钥请用“轮换密钥”',
    en: "Secrets cannot be set here. For the pile's key, use key rotation",
  }),
);

/** The commands that look after a pile, as opposed to those that steer its charging. */
export const MAINTENANCE_REQUESTS = [
  z.object({ action: z.literal('reset'), mode: z.enum(RESET_MODES).default('idle') }),
  z.object({ action: z.literal('unlock'), connector }),
  /** Without a connector, the whole pile. */
  z.object({ action: z.literal('setAvailability'), available: Switch, connector }),
  z.object({ action: z.literal('trigger'), message: z.enum(TRIGGERS), connector }),
  z.object({ action: z.literal('clearCache') }),
  /** Stores the owner's cards in the pile. From then on they are kept up to date. */
  z.object({ action: z.literal('sendCards') }),
  z.object({ action: z.literal('readConfiguration') }),
  z.object({ action: z.literal('changeConfiguration'), name: SettingName, value: text(1000) }),
  z.object({ action: z.literal('getDiagnostics'), url: FileAddress }),
  z.object({
    action: z.literal('updateFirmware'),
    url: FileAddress,
    /** Signed firmware needs both the signer's certificate, in PEM, and the signature, in Base64. */
    certificate: text(5500).optional(),
    signature: text(800).optional(),
    /** Withdrawn if a car is plugged in when its turn comes. */
    onlyIfIdle: Switch.optional(),
  }),
  /** The new key is made when it is sent, and nobody sees it. */
  z.object({ action: z.literal('rotateKey') }),
  z.object({ action: z.literal('setWorkLimits'), locked: Switch, powerPercent: numeric(z.int().min(30).max(100)) }),
  z.object({ action: z.literal('syncClock') }),
  z.object({ action: z.literal('syncPrices') }),
] as const;
export type MaintenanceRequest = z.infer<(typeof MAINTENANCE_REQUESTS)[number]>;
export type MaintenanceAction = MaintenanceRequest['action'];

export const MAINTENANCE_ACTIONS: Record<MaintenanceAction, { name: Text; access?: Permission }> = {
  reset: { name: { zh: '重启', en: 'Restart' } },
  unlock: { name: { zh: '解锁充电枪', en: 'Unlock connector' } },
  setAvailability: { name: { zh: '启用或停用', en: 'Set availability' } },
  trigger: { name: { zh: '要求上报', en: 'Request a report' } },
  clearCache: { name: { zh: '清除鉴权缓存', en: 'Clear card cache' } },
  sendCards: { name: { zh: '下发离线卡', en: 'Send offline cards' } },
  readConfiguration: { name: { zh: '读取参数', en: 'Read configuration' }, access: 'manage:pileConfig' },
  changeConfiguration: { name: { zh: '修改参数', en: 'Change configuration' }, access: 'manage:pileConfig' },
  getDiagnostics: { name: { zh: '收集诊断日志', en: 'Collect diagnostics' }, access: 'manage:pileConfig' },
  updateFirmware: { name: { zh: '升级固件', en: 'Update firmware' }, access: 'manage:firmware' },
  rotateKey: { name: { zh: '轮换密钥', en: 'Rotate key' }, access: 'manage:pileKey' },
  setWorkLimits: { name: { zh: '锁定与功率上限', en: 'Lock and power limit' } },
  syncClock: { name: { zh: '校时', en: 'Set clock' } },
  syncPrices: { name: { zh: '下发电价', en: 'Send prices' } },
};

const EVERY_PILE: MaintenanceAction[] = ['reset', 'trigger', 'updateFirmware'];
export const OCPP_MAINTENANCE: MaintenanceAction[] = [
  ...EVERY_PILE,
  'unlock',
  'setAvailability',
  'clearCache',
  'sendCards',
  'readConfiguration',
  'changeConfiguration',
  'getDiagnostics',
  'rotateKey',
];
export const YKC_MAINTENANCE: MaintenanceAction[] = [...EVERY_PILE, 'setWorkLimits', 'syncClock', 'syncPrices'];

/** Masks an address's password and the tokens in its query or of our own downloads, so that it can be shown and logged. */
export function withoutCredentials(url: string): string {
  if (!/^\w+:\/\//.test(url)) return url;
  return url
    .replace(/^(\w+:\/\/)[^/]*@/, '$1****@')
    .replace(/\?.*/, '?****')
    .replace(/(?<=\/firmware\/)[0-9a-f]{32}/, '****');
}
