import type { Updateable } from 'kysely';
import { believedTime } from '../../../../pricing/pile-clock';
import type { Db, Row, Tables } from '../../../platform/db/database';
import type { ChargeEvent, Verdict } from '../../../protocols/port';
import { spendRemoteStart } from '../../commands/queue';
import { pileOf } from '../../piles/find';
import { isFinal } from '../find';
import { flagsIn } from '../pricing/figures';
import { chargeRightsAt } from '../rights';

const REFUSALS = ['cardRefused', 'cardMissing'];

/**
 * Judges a card that is shown for an order which may be open already. The first card claims a charge that began on
 * plugging in, and a good card takes over from a refused one. `facts` is what that changes about the order.
 */
export async function judgeLateTag(
  tx: Db,
  zone: string,
  order: Row<'orders'>,
  event: ChargeEvent,
  arrivedAtMs: number,
): Promise<{ verdict: Verdict; facts?: Updateable<Tables['orders']> }> {
  const flags = flagsIn(order.notedFlags);
  const wasRefused = flags.some((flag) => REFUSALS.includes(flag));
  if (order.startMethod === 'remote' && !wasRefused && (await isTagOfItsStart(tx, order, event.tag))) {
    return { verdict: 'accepted' };
  }

  const pile = await pileOf(tx, order.pileId);
  const atMs = believedTime({ reportedAtMs: event.start?.atMs ?? event.atMs, arrivedAtMs });
  const { verdict, commandId, ...rights } = await chargeRightsAt(tx, zone, pile, event.tag, atMs);
  // The card that ends a charge does not make good the one that began it.
  const mends = wasRefused && verdict === 'accepted' && (!event.end || !!event.start);
  const claims = rights.startMethod !== 'plug' && (order.startMethod === 'plug' || mends);
  if (!claims || isFinal(order)) return { verdict };

  if (commandId) await spendRemoteStart(tx, commandId, order.id);
  const others = flags.filter((flag) => !REFUSALS.includes(flag));
  const notedFlags = JSON.stringify(verdict === 'accepted' ? others : [...others, 'cardRefused']);
  return { verdict, facts: { ...rights, notedFlags } };
}

async function isTagOfItsStart(tx: Db, { id, pileId }: Row<'orders'>, tag: string | null): Promise<boolean> {
  const commands = tx.selectFrom('commands').select('id').where('pileId', '=', pileId).where('orderId', '=', id);
  return !!(await commands.where('tag', '=', tag?.toUpperCase() ?? '').executeTakeFirst());
}
