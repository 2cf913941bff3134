import { Temporal } from 'temporal-polyfill';
import { ALARM_CAUSES } from '../../../contract/alarms/faults';
import type { Language } from '../../../contract/kernel/text';
import { EVENT_NAMES, KIND_NAMES } from '../../../contract/work-orders/work-words';
import type { Message } from '../../platform/outbox/tables';
import type { WorkFacts } from './deliveries';
import { type AlarmFacts, alarmIn, workIn } from './deliveries';

export interface Audience {
  language: Language;
  zone: string;
  publicUrl: string | undefined;
}

/** WeCom's limit on a text, and the lowest of the three robots'. */
const MAX_CHAT_BYTES = 2048;
const MAX_CHAT_LINES = 10;

/** The heading is in every message, so that it can serve as a robot's required keyword. */
const WORDS = {
  zh: {
    heading: 'Homepile 告警',
    workHeading: 'Homepile 工单',
    test: '这是一条测试消息',
    critical: '严重',
    warning: '一般',
    cleared: '已恢复',
    closed: '已关闭',
    more: (count: number) => `另有 ${count} 条，请到控制台查看`,
  },
  en: {
    heading: 'Homepile alarms',
    workHeading: 'Homepile work orders',
    test: 'This is a test message',
    critical: 'Critical',
    warning: 'Warning',
    cleared: 'Cleared',
    closed: 'Closed',
    more: (count: number) => `And ${count} more: see the console`,
  },
};

export function subjectOf({ pileCode, cause }: AlarmFacts, language: Language): string {
  return `${pileCode} ${ALARM_CAUSES[cause].name[language]}`;
}

export function workSubjectOf({ id, orderCode, kind, step }: WorkFacts, language: Language): string {
  return `${KIND_NAMES[kind][language]} ${orderCode ?? `#${id}`} ${EVENT_NAMES[step][language]}`;
}

/** To the record of a single delivery, or to the list of their kind. */
function linkTo([first, second]: Message[], { publicUrl }: Audience): string | null {
  if (!publicUrl || !first) return null;
  const work = workIn(first);
  const record = second ? null : (work ?? alarmIn(first));
  return `${publicUrl}/#/${work ? 'service/workOrders' : 'operations/alarms'}${record ? `/${record.id}` : ''}`;
}

/** Others' words must not mention people or start a line of their own. */
const asPlainLine = (line: string): string => line.replace(/[<>@\p{Cc}]/gu, ' ');

function lineOf(delivery: Message, { language, zone }: Audience): string {
  const [alarm, words] = [alarmIn(delivery), WORDS[language]];
  const work = workIn(delivery);
  if (work) return asPlainLine(workSubjectOf(work, language));
  if (!alarm) return words.test;
  const isRaised = delivery.event === 'alarm.raised';
  const state = isRaised ? alarm.severity : alarm.closedBy ? 'closed' : 'cleared';
  const time = Temporal.Instant.fromEpochMilliseconds((!isRaised && alarm.endedAtMs) || alarm.raisedAtMs)
    .toZonedDateTimeISO(zone)
    .toPlainDateTime()
    .toString({ smallestUnit: 'minute' });
  const detail = isRaised && alarm.detail ? ` (${alarm.detail.slice(0, 80)})` : '';
  const line = `[${words[state]}] ${subjectOf(alarm, language)}${detail} ${time.slice(5).replace('T', ' ')}`;
  return asPlainLine(line);
}

/** Many deliveries as one chat message: the first few in full, and the number of the rest. */
export function chatText(deliveries: Message[], audience: Audience): string {
  const { more, ...words } = WORDS[audience.language];
  const heading = deliveries.some(workIn) ? words.workHeading : words.heading;
  const lines = deliveries.slice(0, MAX_CHAT_LINES).map((delivery) => lineOf(delivery, audience));
  const link = linkTo(deliveries, audience);
  const text = (): string => {
    const rest = deliveries.length - lines.length;
    return [heading, ...lines, rest > 0 && more(rest), link].filter(Boolean).join('\n');
  };
  while (lines.length > 1 && Buffer.byteLength(text()) > MAX_CHAT_BYTES) lines.pop();
  return text();
}

/** One delivery for a program to read. */
export function plainBody(delivery: Message, audience: Audience): object {
  const alarm = alarmIn(delivery);
  const iso = (atMs: number): string => new Date(atMs).toISOString();
  const head = {
    id: delivery.id,
    event: delivery.event,
    at: iso(delivery.createdAtMs),
    text: lineOf(delivery, audience),
  };
  const [work, url] = [workIn(delivery), linkTo([delivery], audience)];
  if (work) return { ...head, workOrder: { ...work, url } };
  if (!alarm) return { ...head, alarm };
  const { raisedAtMs, endedAtMs, ...facts } = alarm;
  const title = ALARM_CAUSES[alarm.cause].name[audience.language];
  const times = { raisedAt: iso(raisedAtMs), endedAt: endedAtMs === null ? null : iso(endedAtMs) };
  return { ...head, alarm: { ...facts, title, ...times, url } };
}
