import type { Core } from '../../kernel/app';
import { inBatches } from '../../platform/db/batches';
import type { ChargeEvent, ChargeReply } from '../../protocols/port';
import type { Arrival } from '../orders/intake/pile-state';
import { type RunningCharge, recall } from '../orders/intake/running-charges';
import { storeChargeEvents } from '../orders/intake/store-events';
import { bootMark } from '../orders/readings';

/** Takes the charge events of one connection, one after another. */
export interface ChargeIntake {
  store(event: ChargeEvent): Promise<ChargeReply>;
  /** Has the next events look at their orders again, because the pile has told something new of its connectors. */
  forget(): void;
  /** Has the next event of each charge that was already running say that the pile has booted. */
  noteBoot(): void;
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
    /** From a boot until the next start: the connectors whose charges have been told of it. */
    let toldOfBoot: Set<number | null> | undefined;

    function withBootMark(event: ChargeEvent): ChargeEvent {
      // A pile that times nothing itself logs in the same way after any lost connection, so its boot proves nothing.
      if (event.start || event.timedOnArrival) toldOfBoot = undefined;
      if (!toldOfBoot || toldOfBoot.has(event.connector) || !(event.end || event.readings.length)) return event;
      toldOfBoot.add(event.connector);
      return { ...event, readings: [...event.readings, bootMark(event.readings[0]?.atMs ?? event.atMs)] };
    }

    return {
      noteBoot() {
        toldOfBoot = new Set();
      },
      async store(sent) {
        const { event, continued, others } = recall(remembered, withBootMark(sent));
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
