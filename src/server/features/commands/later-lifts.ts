import { sql } from 'kysely';
import { MINUTE_MS } from '../../../calendar/business-time';
import { SYSTEM } from '../../kernel/actor';
import type { Core } from '../../kernel/app';
import type { Db } from '../../platform/db/database';
import { queueCommand } from './queue';

// Some piles refuse a start that carries a profile, and a profile for one charge must name that charge. So "charge now"
// goes to them in two steps. The second is found here, and not as the charge begins, which would slow every start.

/** As long as a remote start's tag is good for. */
const WAITS_MS = 30 * MINUTE_MS;
const AT_ONCE = 200;

export async function liftOnceStarted(tx: Db, commandId: number): Promise<void> {
  await tx.updateTable('commands').set({ laterLift: 'due' }).where('id', '=', commandId).execute();
}

/** Queues the lift of each such start whose charge has begun, and gives up on those that led to none. */
export async function queueDueLifts({ db, change }: Core): Promise<void> {
  const dueIn = (from: Db) =>
    from
      .selectFrom('commands')
      .leftJoin('orders', 'orders.id', 'commands.orderId')
      .select(['commands.id', 'commands.pileId', 'commands.connector', 'createdBy', 'orderId', 'endedBy'])
      // A literal, so that the partial index applies.
      .where(sql<boolean>`"laterLift" = 'due'`)
      .where((eb) => eb('orderId', 'is not', null).or('commands.createdAtMs', '<', Date.now() - WAITS_MS))
      .limit(AT_ONCE);
  if (!(await dueIn(db).executeTakeFirst())) return;
  await change(SYSTEM, async (edit) => {
    for (const { id, pileId, connector, createdBy, orderId, endedBy } of await dueIn(edit.tx).execute()) {
      await edit.tx.updateTable('commands').set({ laterLift: 'past' }).where('id', '=', id).execute();
      if (orderId === null || endedBy !== null) continue;
      await queueCommand(edit, { pileId, by: createdBy }, { action: 'chargeNow' }, { connector, orderId });
    }
  });
}
