import type { ReactNode } from 'react';
import type { Alarm } from '../../../contract/alarms/alarms';
import { StatusTag } from '../../kit/display/StatusTag';
import { dateMinute } from '../../kit/format';
import { STATUS_LABELS } from './labels';

export function AlarmStatus({ alarm: { status, snoozedUntil } }: { alarm: Alarm }): ReactNode {
  if (!snoozedUntil) return <StatusTag label={STATUS_LABELS[status]} />;
  const until = dateMinute(snoozedUntil).slice(5);
  return <StatusTag label={{ zh: `暂缓至 ${until}`, en: `Snoozed until ${until}`, tone: 'idle' }} />;
}
