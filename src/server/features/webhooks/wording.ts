import { Temporal } from 'temporal-polyfill';
import { ALARM_CAUSES } from '../../../contract/alarms/faults';
import type { Language } from '../../../contract/kernel/text';
import type { Message } from '../../platform/outbox/tables';
import { type AlarmFacts, alarmIn } from './deliveries';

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
    test: '这是一条测试消息',
    critical: '严重',
    warning: '一般',
    cleared: '已恢复',
    closed: '已关闭',
    more: (count: number) => `另有 ${count} 条，请到控制台查看`,
  },
  en: {
    heading: 'Homepile alarms',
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

function linkTo(alarm: AlarmFacts | null, { publicUrl }: Audience): string | null {
  return publicUrl ? `${publicUrl}/#/operations/alarms${alarm ? `/${alarm.id}` : ''}` : null;
}

function lineOf(delivery: Message, { language, zone }: Audience): string {
  const [alarm, words] = [alarmIn(delivery), WORDS[language]];
  if (!alarm) return words.test;
  const isRaised = delivery.event === 'alarm.raised';
  const state = isRaised ? alarm.severity : alarm.closedBy ? 'closed' : 'cleared';
  const time = Temporal.Instant.fromEpochMilliseconds((!isRaised && alarm.endedAtMs) || alarm.raisedAtMs)
    .toZonedDateTimeISO(zone)
    .toPlainDateTime()
    .toString({ smallestUnit: 'minute' });
  const detail = isRaised && alarm.detail ? ` (${alarm.detail.slice(0, 80)})` : '';
  const line = `[${words[state]}] ${subjectOf(alarm, language)}${detail} ${time.slice(5).replace('T', ' ')}`;
  // A pile's own words must not mention people or start a line of their own.
  return line.replace(/[<>@\p{Cc}]/gu, ' ');
}

/** Many deliveries as one chat message: the first few in full, and the number of the rest. */
export function chatText(deliveries: Message[], audience: Audience): string {
  const { heading, more } = WORDS[audience.language];
  const lines = deliveries.slice(0, MAX_CHAT_LINES).map((delivery) => lineOf(delivery, audience));
  const link = linkTo(deliveries.length === 1 && deliveries[0] ? alarmIn(deliveries[0]) : null, audience);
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
  if (!alarm) return { ...head, alarm };
  const { raisedAtMs, endedAtMs, ...facts } = alarm;
  const title = ALARM_CAUSES[alarm.cause].name[audience.language];
  const times = { raisedAt: iso(raisedAtMs), endedAt: endedAtMs === null ? null : iso(endedAtMs) };
  return { ...head, alarm: { ...facts, title, ...times, url: linkTo(alarm, audience) } };
}
