import { fieldNameIn } from '../../../../contract/kernel/field-words';
import type { Language } from '../../../../contract/kernel/text';
import type { LogEntry, LogResult, LogType } from '../../../../contract/system/system-log';
import { COMMAND_STATUS_LABELS, PROTOCOL_LABELS } from '../../../kit/charging/labels';
import type { Labels } from '../../../kit/display/StatusTag';
import { BLANK } from '../../../kit/format';

export const TYPES: Labels<LogType> = {
  operation: { zh: '操作日志', en: 'Operation log' },
  database: { zh: '数据库日志', en: 'Database log' },
  system: { zh: '系统日志', en: 'System log' },
};

export const RESULTS: Labels<LogResult> = {
  success: { zh: '成功', en: 'Done', tone: 'good' },
  refused: { zh: '被拒绝', en: 'Refused', tone: 'warning' },
  loginSuccess: { zh: '登录成功', en: 'Login success', tone: 'good' },
  loginFailure: { zh: '登录失败', en: 'Login failure', tone: 'warning' },
  interfaceException: { zh: '接口异常', en: 'Interface exception', tone: 'bad' },
  dosAttack: { zh: '已限流（dos攻击）', en: 'Throttled (DoS attack)', tone: 'bad' },
};

/** The server has put most values into words. These are the ones that only the console has words for. */
const VALUES: Record<string, Labels> = { outcome: COMMAND_STATUS_LABELS, protocol: PROTOCOL_LABELS };

export function fieldValue(field: string, text: string | null, language: Language): string | null {
  return text && (VALUES[field]?.[text]?.[language] ?? text);
}

export function subjectOf({ subject, subjectName }: LogEntry): string | null {
  return subjectName ? `${subjectName} (${subject})` : subject;
}

/** A log entry's reason, changes and facts, as one text. */
export function detailsOf({ reason, changes, factTexts }: LogEntry, language: Language): string {
  const facts = Object.entries(factTexts).map(([field, toText]) => ({ field, fromText: null, toText }));
  const parts = [...facts, ...changes].map(({ field, fromText, toText }) => {
    const [before, after] = [fieldValue(field, fromText, language), fieldValue(field, toText, language) ?? BLANK];
    return `${fieldNameIn(language, field)}: ${before === null ? after : `${before} → ${after}`}`;
  });
  return [reason, ...parts].filter(Boolean).join('; ');
}
