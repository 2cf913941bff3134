import type { Core } from '../../kernel/app';
import { inBatches } from '../../platform/db/batches';
import type { ChargeEvent, ChargeReply } from '../../protocols/port';
import type { Arrival } from '../orders/intake/pile-state';
import { type RunningCharge, recall } from '../orders/intake/running-charges';
import { storeChargeEvents } from '../orders/intake/store-events';

/** Takes the charge events of one connection, one after another. */
export interface ChargeIntake {
  store(event: ChargeEvent): Promise<ChargeReply>;
  /** Has the next events look at their orders again, because the pile has told something new of its connectors. */
  forget(): void;
}

/** Stores the charge events of all of a node's piles, in batches, and then tells the browsers. */
export function chargeIntakes({
  commit,
  hints,
  zone,
}: Core): (pile: { id: number; departmentId: number | null }) => ChargeIntake {
  const store = inBatches(commit, (tx, arrivals: Arrival[]) => storeChargeEvents(tx, zone, arrivals));
  return (pile) => {
    let remembered: RunningCharge[] = [];
    return {
      async store(sent) {
        const { event, continued, others } = recall(remembered, sent);
        remembered = others;
        const stored = await store({ pileId: pile.id, event, arrivedAtMs: Date.now() });
        const running = continued ?? stored.running;
        if (running) others.push(running);
        for (const topic of stored.topics) hints.publish(topic, pile.departmentId);
        return stored;
      },
      forget() {
        remembered = [];
      },
    };
  };
}
