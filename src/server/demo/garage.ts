import { DAY_MS } from '../../calendar/business-time';
import { PHASES } from '../../contract/supplies/supplies';
import { VOLTS } from '../../power-profile/amps';
import { type Circuit, roomAt } from '../../power-profile/supply/circuits';
import { CELL_MS } from '../../power-profile/supply/limits';
import { drawAfter } from '../../simulator/visit';
import { saveSupply } from '../features/supplies/edit';
import { storeLoads } from '../features/supplies/loads';
import { circuitsOf, clockNow, type SupplyRow } from '../features/supplies/trees';
import type { Change } from '../kernel/change';
import type { DemoPile } from './catch-up';
import { entriesBetween } from './diary';
import { GARAGE } from './households';

const RESERVE = [
  { fromHour: 0, toHour: 0, amps: 30 },
  { fromHour: 7, toHour: 23, amps: 60 },
];
const LOAD_HISTORY_MS = 3 * DAY_MS;

/** Habits repeat every nine households, and must not each end up on one phase. */
const phaseOf = ({ household: { bay = 0 } }: DemoPile): number => (bay + Math.floor(bay / 9)) % 3;

/** What the diaries' cars drew, cut to the room that there was. */
async function addPastLoads({ tx, zone, atMs }: Change, supply: SupplyRow, piles: DemoPile[]): Promise<void> {
  const [circuit] = circuitsOf([supply], []) as [Circuit];
  const firstMs = atMs - (atMs % CELL_MS) - LOAD_HISTORY_MS;
  const entries = piles.flatMap((pile) =>
    entriesBetween(pile.household, zone, firstMs - DAY_MS, atMs).map((entry) => ({ ...entry, phase: phaseOf(pile) })),
  );
  const clock = clockNow(zone);
  const loads = Array.from({ length: LOAD_HISTORY_MS / CELL_MS }, (_, cell) => {
    const cellMs = firstMs + cell * CELL_MS;
    const roomAmps = roomAt(circuit, 0, cellMs, { ...clock, nowMs: cellMs });
    const present = entries.filter((entry) => entry.atMs <= cellMs && cellMs < entry.atMs + (entry.visit.stayMs ?? 0));
    const [l1 = 0, l2 = 0, l3 = 0] = [0, 1, 2].map((phase) => {
      const own = present.filter((entry) => entry.phase === phase);
      const powerW = own.reduce((sum, entry) => sum + drawAfter(entry.visit, cellMs - entry.atMs).powerW, 0);
      return Math.min(roomAmps, Math.round(powerW / VOLTS));
    });
    return { supplyId: supply.id, atMs: cellMs, l1, l2, l3, roomAmps };
  });
  await storeLoads(tx, loads);
}

/** A transformer with a cabinet on each of two floors. */
export async function addGarage(change: Change, demoPiles: DemoPile[]): Promise<void> {
  const piles = demoPiles.filter(({ household }) => household.bay);
  const transformer = await saveSupply(change, {
    name: `${GARAGE.name} 地库变压器`,
    maxAmps: 125,
    reserve: RESERVE,
    departmentId: piles[0]?.row.departmentId,
  });
  await addPastLoads(change, transformer, piles);
  for (const floor of ['B1', 'B2']) {
    const own = piles.filter(({ household }) => household.address.includes(floor));
    const cabinet = await saveSupply(change, {
      name: `${GARAGE.name} ${floor} 配电柜`,
      parentId: transformer.id,
      maxAmps: 63,
      piles: own.map((pile) => ({ code: pile.row.code, phase: PHASES[phaseOf(pile)] })),
    });
    await addPastLoads(change, cabinet, own);
  }
}
