import type { OrderFlag } from '../../../contract/orders/order-flags';
import type { Change } from '../../kernel/change';
import type { Events } from '../../kernel/events';
import { inChunks } from '../../platform/db/chunks';
import type { Db, Row } from '../../platform/db/database';
import { pileOf } from '../piles/find';
import { holdingAt } from '../piles/history';
import { flagsIn } from './pricing/figures';
import { priceOrders } from './pricing/price-order';
import { fileBatches } from './reading-batches';
import { type ChargeRights, judgeTag, loadRights, type RightsRecords } from './rights';

type Order = Row<'orders'>;
type Pile = Row<'piles'>;

const NO_SHARE = { shareId: null, shareMilliFen: null, platformBasisPoints: null };

function partiesOf(order: Order, rights: ChargeRights, holderId: number | null): Partial<Order> {
  // A guest who charged under a share still owes for it, whoever turns out to have been the host.
  if (order.shareId !== null && order.payerId !== holderId) return { ownerId: holderId ?? order.ownerId };
  // What staff decided stays: a payer whom they chose, or a refund.
  if (order.isPayerSet || order.refundedAtMs !== null) return {};
  // What a guest owed for imported history was settled on the other platform.
  const { verdict: _, startMethod: __, tag: ___, commandId: ____, ...judged } = rights;
  const parties = order.imported && rights.shareId ? { ownerId: holderId, payerId: holderId, carId: null } : judged;
  return { ...NO_SHARE, ...parties, carId: (parties.payerId === order.payerId && order.carId) || parties.carId };
}

function flagsOf(order: Order, { verdict }: ChargeRights, isTrial: boolean): OrderFlag[] {
  const flags = new Set(flagsIn(order.notedFlags));
  const mark = (flag: OrderFlag, holds: boolean): unknown => (holds ? flags.add(flag) : flags.delete(flag));
  mark('trialCharge', isTrial);
  if (order.tag !== null && order.shareId === null) mark('cardRefused', verdict !== 'accepted');
  // Plug-and-charge is not dated, so only a refusal that a retirement explains is taken back.
  if (order.startMethod === 'plug' && order.ownerId === null && verdict === 'accepted') flags.delete('cardMissing');
  return [...flags];
}

/** The facts of an order that its pile's records now contradict. */
function amendments(records: RightsRecords, zone: string, pile: Pile, order: Order): Partial<Order> {
  const { startedAtMs: atMs, startArrivedAtMs: arrivedAtMs } = order;
  const rights = judgeTag(records, zone, pile, order.tag, { atMs, arrivedAtMs });
  const { ownerId, isTrial } = holdingAt(records.holdings, atMs);
  // Imported history was never judged.
  const notedFlags = order.imported ? order.notedFlags : JSON.stringify(flagsOf(order, rights, isTrial));
  const facts = Object.entries({ ...partiesOf(order, rights, ownerId), notedFlags });
  return Object.fromEntries(facts.filter(([name, value]) => order[name as keyof Order] !== value));
}

/** Judges stored orders again, after a record was dated back to before they started. */
export async function rejudge(tx: Db, zone: string, pile: Pile, orders: Order[]): Promise<void> {
  for (const chunk of inChunks(orders)) {
    const records = (await loadRights(tx, chunk))(pile.id);
    const edits = chunk
      .map((order) => ({ order, facts: amendments(records, zone, pile, order) }))
      .filter(({ facts }) => Object.keys(facts).length);
    if (!edits.length) continue;
    await fileBatches(tx);
    await priceOrders(tx, zone, edits);
  }
}

/** A pile's first owner also covers its earlier charges. */
export async function adoptEarlierCharges({ tx, zone }: Change, { pileId }: Events['firstOwnerBound']): Promise<void> {
  const orders = await tx
    .selectFrom('orders')
    .selectAll()
    .where('pileId', '=', pileId)
    .orderBy('startedAtMs')
    .execute();
  if (orders.length) await rejudge(tx, zone, await pileOf(tx, pileId), orders);
}

/** A share that is dated back takes in the charges that the guest's cards made without one, while the guest held them. */
export async function adoptGuestsCharges({ tx, zone }: Change, { pile, share }: Events['shareBegan']): Promise<void> {
  const orders = await tx
    .selectFrom('orders')
    .selectAll()
    .where('pileId', '=', pile.id)
    .where('startedAtMs', '>=', share.fromMs)
    .where('ownerId', '=', share.ownerId)
    .where('shareId', 'is', null)
    .where('tag', 'in', tx.selectFrom('cardHolders').select('tag').where('ownerId', '=', share.guestId))
    .orderBy('startedAtMs')
    .execute();
  await rejudge(tx, zone, pile, orders);
}
