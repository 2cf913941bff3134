import type { OrderFlag } from '../../../../contract/orders/order-flags';
import { believedTime } from '../../../../pricing/pile-clock';
import type { Row } from '../../../platform/db/database';
import type { Verdict } from '../../../protocols/port';
import { isFinal } from '../find';
import { flagsIn } from '../pricing/figures';
import { judgeTag } from '../rights';
import type { Arrival, Surroundings } from './pile-state';

type Order = Row<'orders'>;

const REFUSALS: OrderFlag[] = ['cardRefused', 'cardMissing'];

const wasRefused = ({ notedFlags }: Order): boolean => flagsIn(notedFlags).some((flag) => REFUSALS.includes(flag));

export interface Judged {
  verdict: Verdict;
  /** What the card changes about the order. */
  facts?: Partial<Order>;
  /** The remote start that it answers. */
  commandId?: number | undefined;
}

/** A repeated start gets the first answer, although the remote start that allowed it is used up by now. */
export function verdictOnRepeat(
  { pile, rights }: Surroundings,
  order: Order,
  { event, arrivedAtMs }: Arrival,
  zone: string,
): Verdict {
  if (!wasRefused(order)) return 'accepted';
  const { verdict } = judgeTag(rights, zone, pile, event.tag, { atMs: order.startedAtMs, arrivedAtMs });
  return verdict === 'accepted' ? 'unknown' : verdict;
}

/**
 * Judges a card that is shown for an order which may be open already. The first card claims a charge that began on
 * plugging in, and a good card takes over from a refused one. `spentId` is a remote start that this same event used up.
 */
export function judgeLateTag(
  { pile, rights }: Surroundings,
  order: Order,
  spentId: number | undefined,
  { event, arrivedAtMs }: Arrival,
  zone: string,
): Judged {
  const remoteStarts = rights.remoteStarts.map((start) =>
    start.id === spentId ? { ...start, orderId: order.id } : start,
  );
  const isTagOfItsStart = remoteStarts.some(
    ({ orderId, tag }) => orderId === order.id && tag === event.tag?.toUpperCase(),
  );
  if (order.startMethod === 'remote' && !wasRefused(order) && isTagOfItsStart) return { verdict: 'accepted' };

  const atMs = believedTime({ reportedAtMs: event.start?.atMs ?? event.atMs, arrivedAtMs });
  const { verdict, commandId, ...parties } = judgeTag({ ...rights, remoteStarts }, zone, pile, event.tag, {
    atMs,
    arrivedAtMs,
  });
  // The card that ends a charge does not make good the one that began it.
  const mends = wasRefused(order) && verdict === 'accepted' && (!event.end || !!event.start);
  const claims = parties.startMethod !== 'plug' && (order.startMethod === 'plug' || mends);
  if (!claims || isFinal(order) || order.isPayerSet) return { verdict };

  const others = flagsIn(order.notedFlags).filter((flag) => !REFUSALS.includes(flag));
  const notedFlags = JSON.stringify(verdict === 'accepted' ? others : [...others, 'cardRefused']);
  return { verdict, commandId, facts: { notedFlags, ...parties } };
}
