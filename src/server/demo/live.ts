import { DAY_MS } from '../../calendar/business-time';
import { startPile } from '../../simulator/pile';
import { dialFor } from '../../simulator/protocols';
import type { PileState } from './catch-up';
import { entriesBetween, unplannedVisit } from './diary';
import { diceFor } from './dice';

/**
 * The intervals between readings. Each divides a quarter hour, so readings fall on the edges of price bands.
 * They differ, so that the console's figures move steadily instead of jumping once a minute.
 */
const SAMPLE_SECONDS = [25, 30, 36, 45, 50, 60];

/** Connects a virtual pile that carries on with its household's diary from `sinceMs`. Returns a function that stops it. */
export function connectPile(
  { household, meterWh, running }: PileState,
  { url, key, zone, sinceMs }: { url: string; key: string; zone: string; sinceMs: number },
): () => Promise<unknown> {
  const { code, protocol, nameplate, ratedW, trouble } = household;
  const pile = startPile(
    {
      meterWh,
      running,
      sampleMs: diceFor(code).pick(SAMPLE_SECONDS) * 1000,
      waitingCar: unplannedVisit(household),
      fault: trouble?.kind === 'offline' ? undefined : trouble?.kind,
    },
    dialFor(protocol, { url, code, key, nameplate, ratedW, trustsAnyCertificate: true }),
  );

  let timer: NodeJS.Timeout;
  function awaitCar(afterMs: number): void {
    const [entry] = entriesBetween(household, zone, afterMs, afterMs + DAY_MS);
    const dueMs = entry?.atMs ?? afterMs + DAY_MS;
    timer = setTimeout(
      () => {
        // A pile that is busy, because someone started it from the console, turns the car away.
        if (entry) void pile.plugIn(entry.visit, entry.atMs);
        awaitCar(dueMs);
      },
      Math.max(0, dueMs - Date.now()),
    );
  }
  awaitCar(sinceMs);

  return () => {
    clearTimeout(timer);
    return pile.close();
  };
}
