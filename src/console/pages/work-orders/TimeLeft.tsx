import { Typography } from 'antd';
import type { ReactNode } from 'react';
import type { WorkOrder } from '../../../contract/work-orders/work-orders';
import { useNowMs } from '../../kit/display/RelativeTime';
import { StatusTag } from '../../kit/display/StatusTag';
import { dateMinute, duration } from '../../kit/format';
import { useLanguage } from '../../kit/text';
import { useText } from './text';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const TONES = { overdue: 'bad', due: 'warning', onTime: 'good', paused: 'idle' } as const;

/** How an open work order stands against its deadline. Nothing for one that has none, or has ended. */
export function TimeLeft({ order: { urgency, remainingMs, deadlineAt } }: { order: WorkOrder }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const nowMs = useNowMs();
  if (!urgency || remainingMs === null || !deadlineAt) return null;

  const leftMs = urgency === 'paused' ? remainingMs : Date.parse(deadlineAt) - nowMs;
  const lengthMs = Math.abs(leftMs);
  const roundedMs = lengthMs < HOUR_MS ? lengthMs : lengthMs - (lengthMs % HOUR_MS);
  const length =
    lengthMs < 2 * DAY_MS ? duration(roundedMs, language) : t('days', { count: Math.floor(lengthMs / DAY_MS) });
  const standing = t(leftMs < 0 ? 'over' : 'left', { length });
  const words = urgency === 'paused' ? t('pausedWith', { standing }) : standing;
  return (
    <StatusTag label={{ zh: words, en: words, tone: TONES[leftMs < 0 && urgency === 'due' ? 'overdue' : urgency] }} />
  );
}

/** A time limit, which says so once it has passed. */
export function DueTime({ at }: { at: string }): ReactNode {
  const t = useText();
  if (Date.parse(at) > useNowMs()) return dateMinute(at);
  return <Typography.Text type="danger">{t('pastDue', { at: dateMinute(at) })}</Typography.Text>;
}
