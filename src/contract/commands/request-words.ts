import type { Limit } from '../../power-profile/supply/limits';
import type { Language, Text } from '../kernel/text';
import type { CommandRequest } from './commands';
import { daysIn, targetWords } from './hour-words';
import type { Trigger } from './maintenance-requests';
import { type RESET_MODES, withoutCredentials } from './maintenance-requests';
import type { SchedulePlan } from './schedule-plan';

export const RESET_MODE_NAMES: Record<(typeof RESET_MODES)[number], Text> = {
  idle: { zh: '不打断充电', en: 'Without ending a charge' },
  now: { zh: '立即', en: 'Now' },
  hard: { zh: '强制（断电重启）', en: 'Forced (power cycle)' },
};

export const TRIGGER_NAMES: Record<Trigger, Text> = {
  status: { zh: '状态', en: 'Status' },
  meter: { zh: '电表读数', en: 'Meter reading' },
  heartbeat: { zh: '心跳', en: 'Heartbeat' },
  firmware: { zh: '固件升级', en: 'Firmware update' },
  diagnostics: { zh: '诊断日志', en: 'Diagnostics' },
};

export function planWords(plan: SchedulePlan, language: Language): string {
  const windows = plan.kind === 'weekly' ? plan.windows : [];
  const hours = windows.map(({ weekdays, from, to }) => `${daysIn(weekdays, language)} ${from}–${to}`);
  const target = plan.kind === 'target' && targetWords(plan, language);
  const valley = plan.kind === 'valley' && { zh: '仅谷段充电', en: 'Valley hours only' }[language];
  const limit = plan.limitKw && { zh: `最高 ${plan.limitKw} kW`, en: `At most ${plan.limitKw} kW` }[language];
  return [valley, target, ...hours, limit].filter(Boolean).join(' · ');
}

function limitWords(limit: Limit | null): Text {
  if (!limit) return { zh: '解除', en: 'Lifted' };
  if ('lease' in limit) return { zh: `暂时 ${limit.lease.amps} A`, en: `${limit.lease.amps} A for now` };
  const amps = Math.max(0, ...limit.fallback.map((turn) => turn[2]));
  return { zh: `保底最多 ${amps} A`, en: `Fallback of up to ${amps} A` };
}

function ownWords(request: CommandRequest, language: Language): string | undefined {
  switch (request.action) {
    case 'setSchedule':
      return planWords(request.plan, language);
    case 'setLimit':
      return limitWords(request.limit)[language];
    case 'reset':
      return RESET_MODE_NAMES[request.mode]?.[language];
    case 'trigger':
      return TRIGGER_NAMES[request.message]?.[language];
    case 'setAvailability':
      return (request.available ? { zh: '启用', en: 'In service' } : { zh: '停用', en: 'Out of service' })[language];
    case 'changeConfiguration':
      return `${request.name} = ${withoutCredentials(request.value)}`;
    case 'getDiagnostics':
    case 'updateFirmware':
      return withoutCredentials(request.url);
    case 'setWorkLimits': {
      const lock = request.locked ? { zh: '锁定', en: 'Locked' } : { zh: '不锁定', en: 'Unlocked' };
      return `${lock[language]} · ${{ zh: '功率上限', en: 'Power limit' }[language]} ${request.powerPercent}%`;
    }
    default:
      return undefined;
  }
}

/** A command's parameters in words, with any credentials masked. Null when it has none. */
export function requestWords(request: CommandRequest, language: Language): string | null {
  const number = 'connector' in request && request.connector;
  const connector = number && { zh: `${number} 号枪`, en: `Connector ${number}` }[language];
  return [connector, ownWords(request, language)].filter(Boolean).join(' · ') || null;
}
