import { DAY_MS, HOUR_MS, MINUTE_MS } from '../src/calendar/business-time';
import { dialLightPile } from '../src/server/testing/light-piles/dial';
import { type Address, type Charge, type Identity, POWER_W } from '../src/server/testing/light-piles/pile';
import { timed } from './report';
import { cardOf } from './seed';

export interface Pile {
  /** Sends the pile's next message, and resolves when it is confirmed. */
  send(): Promise<unknown>;
  close(): void;
}

const SAMPLE_MS = 1000;
/** YKC readings are timed on arrival, so in a flood only the smallest step of the meter stays within the rating. */
const YKC_STEP_WH = 0.1;

/** Connects, boots and starts one charge. Every message after that is a reading. */
async function readingPile(address: Address, identity: Identity): Promise<Pile> {
  const pile = dialLightPile(address, identity);
  const charge = { number: 1, startMs: Date.now() - 6 * HOUR_MS, startWh: 0 };
  await pile.boot();
  await pile.start(charge);
  let sequence = 0;
  return {
    close: pile.close,
    send() {
      const sinceMs = ++sequence * SAMPLE_MS;
      const energyWh = identity.protocol === 'ykc' ? sequence * YKC_STEP_WH : Math.floor((sinceMs * POWER_W) / HOUR_MS);
      return pile.read(charge, { sequence, atMs: charge.startMs + sinceMs, energyWh });
    },
  };
}

export const READINGS_PER_CHARGE = 3;
export const MESSAGES_PER_CHARGE = READINGS_PER_CHARGE + 2;
const STEP_MS = 10 * MINUTE_MS;
const STEP_WH = (POWER_W * STEP_MS) / HOUR_MS;
export const CHARGE_WH = (READINGS_PER_CHARGE + 1) * STEP_WH;

/** Connects and boots. Its messages are then those of one charge by card after another, an hour apart on its clock. */
async function chargingPile(address: Address, identity: Identity, index: number): Promise<Pile> {
  const pile = dialLightPile(address, identity);
  await pile.boot();
  // The piles are spread over the day, so that some charges cross from one price to the next.
  const firstMs = Date.now() - 60 * DAY_MS + ((index * 37 * MINUTE_MS) % DAY_MS);
  let charge: Charge;
  let sent = 0;
  return {
    close: pile.close,
    send() {
      const [number, sequence] = [Math.floor(sent / MESSAGES_PER_CHARGE), sent % MESSAGES_PER_CHARGE];
      sent++;
      if (sequence === 0) {
        charge = {
          number,
          tag: cardOf(identity.code),
          startMs: firstMs + number * HOUR_MS,
          startWh: number * CHARGE_WH,
        };
        return pile.start(charge);
      }
      const reading = { sequence, atMs: charge.startMs + sequence * STEP_MS, energyWh: sequence * STEP_WH };
      return sequence > READINGS_PER_CHARGE ? pile.stop(charge, reading) : pile.read(charge, reading);
    },
  };
}

/** All at once. It fails if any pile does. */
export function readingPiles(address: Address, fleet: Identity[]): Promise<Pile[]> {
  return Promise.all(fleet.map((identity) => readingPile(address, identity)));
}

export function chargingPiles(address: Address, fleet: Identity[]): Promise<Pile[]> {
  return Promise.all(fleet.map((identity, index) => chargingPile(address, identity, index)));
}

/**
 * Each pile sends its next message as soon as the last is confirmed. Counts units of `messagesEach` messages: a pile
 * finishes the unit that it has begun, and the time runs until the last pile has.
 */
export async function flatOut(
  piles: Pile[],
  forMs: number,
  messagesEach: number,
): Promise<{ count: number; perSecond: number }> {
  const untilMs = performance.now() + forMs;
  let count = 0;
  async function send(pile: Pile): Promise<void> {
    for (; performance.now() < untilMs; count++) for (let sent = 0; sent < messagesEach; sent++) await pile.send();
  }
  const tookMs = await timed(() => Promise.all(piles.map(send)));
  return { count, perSecond: (count * 1000) / tookMs };
}

export function closeAll(piles: Pile[]): void {
  for (const pile of piles) pile.close();
}
