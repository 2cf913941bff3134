import { Card, Timeline, Typography } from 'antd';
import type { ReactNode } from 'react';
import { type Alarm, type AlarmNote, type AlarmTurn, commentOnAlarm } from '../../../contract/alarms/alarms';
import { CommentForm } from '../../kit/form/CommentForm';
import { dateTime } from '../../kit/format';
import { useText } from './text';

const TURN_COLOURS = { cleared: 'green', returned: 'red', reworded: 'gray' };

export function AlarmHistory({ alarm }: { alarm: Alarm & { notes: AlarmNote[]; turns: AlarmTurn[] } }): ReactNode {
  const t = useText();
  const events = [
    { key: 'raised', at: alarm.raisedAt, color: 'red', words: t('raised') },
    ...alarm.turns.map((turn, index) => ({
      key: `turn${index}`,
      at: turn.at,
      color: TURN_COLOURS[turn.kind],
      words: t(`${turn.kind}Turn`, turn),
    })),
    ...alarm.notes.map((note) => ({
      key: note.id,
      at: note.at,
      color: 'gray',
      words: t(note.kind === 'assigned' && !note.text ? 'unassigned' : note.kind, note),
    })),
    ...(alarm.status === 'cleared'
      ? [{ key: 'cleared', at: alarm.endedAt ?? '', color: 'green', words: t('cleared') }]
      : []),
  ];
  const items = events
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
    .map(({ key, at, color, words }) => ({
      key,
      color,
      content: (
        <>
          <div style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{words}</div>
          <Typography.Text type="secondary">{dateTime(at)}</Typography.Text>
        </>
      ),
    }));
  return (
    <Card role="region" aria-label={t('history')} title={t('history')}>
      <Timeline items={items} style={{ marginBottom: 'var(--ant-margin)' }} />
      <CommentForm endpoint={commentOnAlarm} fixed={{ id: alarm.id }} name="text" />
    </Card>
  );
}
