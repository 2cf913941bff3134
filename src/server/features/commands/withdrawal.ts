import { type Expression, type SqlBool, sql } from 'kysely';
import type { CommandAction } from '../../../contract/commands/commands';
import type { Text } from '../../../contract/kernel/text';
import type { Change } from '../../kernel/change';
import { amongMany } from '../../platform/db/bulk-rows';
import { allOf } from '../../platform/db/conditions';
import type { Row } from '../../platform/db/database';

/** As it is stored in `problem`, where it tells a withdrawn command from one that a newer command replaced. */
export const WITHDRAWN = JSON.stringify({ zh: '任务已撤回', en: 'The job was withdrawn' } satisfies Text);

/**
 * By pile, the latest command with one of these actions that was not withdrawn. Where a withdrawn command had replaced
 * it in the queue, it waits again.
 */
export async function reviveEarlier(
  { tx, wakePile }: Change,
  pileIds: number[],
  actions: CommandAction[],
  condition?: Expression<SqlBool>,
): Promise<Map<number, Row<'commands'>>> {
  const latestIds = tx
    .selectFrom('commands')
    .select(sql<number>`max(id)`.as('id'))
    .where(allOf(amongMany(tx, 'pileId', pileIds), condition))
    .where('action', 'in', actions)
    .where(sql<SqlBool>`coalesce(problem, '') != ${WITHDRAWN}`)
    .groupBy('pileId');
  const revived = await tx
    .updateTable('commands')
    .set({ status: 'queued' })
    .where('id', 'in', latestIds)
    .where('status', '=', 'cancelled')
    .returning('pileId')
    .execute();
  for (const { pileId } of revived) wakePile(pileId);
  const latest = await tx.selectFrom('commands').selectAll().where('id', 'in', latestIds).execute();
  return new Map(latest.map((command) => [command.pileId, command]));
}
