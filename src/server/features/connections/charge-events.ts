import type { Core } from '../../kernel/app';
import { inBatches } from '../../platform/db/batches';
import type { ChargeEvent, ChargeReply } from '../../protocols/port';
import type { Arrival } from '../orders/intake/pile-state';
import { storeChargeEvents } from '../orders/intake/store-events';

/** Stores the charge events of all of a node's piles, in batches, and then tells the browsers. */
export function chargeEventStore({
  commit,
  hints,
  zone,
}: Core): (pile: { id: number; departmentId: number | null }, event: ChargeEvent) => Promise<ChargeReply> {
  const store = inBatches(commit, (tx, arrivals: Arrival[]) => storeChargeEvents(tx, zone, arrivals));
  return async (pile, event) => {
    const stored = await store({ pileId: pile.id, event, arrivedAtMs: Date.now() });
    for (const topic of stored.topics) hints.publish(topic, pile.departmentId);
    return stored;
  };
}
