import { inChunks } from '../../platform/db/chunks';
import type { Db, Row } from '../../platform/db/database';

/** What a webhook is told of an alarm. It names no owner and no address. */
export type AlarmFacts = { pileCode: string } & Pick<
  Row<'alarms'>,
  'id' | 'kind' | 'cause' | 'severity' | 'model' | 'detail' | 'count' | 'raisedAtMs' | 'endedAtMs' | 'closedBy'
>;

export interface AlarmNews {
  event: 'alarm.raised' | 'alarm.cleared';
  alarm: AlarmFacts;
}

/** Stores a delivery for each webhook that wants to know. The sender takes it from there, across restarts. */
export async function queueDeliveries(tx: Db, news: AlarmNews[]): Promise<void> {
  const webhooks = await tx.selectFrom('webhooks').select(['id', 'criticalOnly']).where('enabled', '=', 1).execute();
  const due = { status: 'waiting', createdAtMs: Date.now(), nextAtMs: Date.now() } as const;
  const rows = webhooks.flatMap(({ id: webhookId, criticalOnly }) =>
    news
      .filter(({ alarm }) => !criticalOnly || alarm.severity === 'critical')
      .map(({ event, alarm }) => ({ ...due, webhookId, event, alarm: JSON.stringify(alarm) })),
  );
  for (const lot of inChunks(rows)) await tx.insertInto('webhookDeliveries').values(lot).execute();
}

export function alarmIn({ alarm }: Pick<Row<'webhookDeliveries'>, 'alarm'>): AlarmFacts | null {
  return JSON.parse(alarm ?? 'null');
}
