import { PHASES, type SupplyDetail } from '../../../contract/supplies/supplies';
import { type Circuit, type Clock, linesOf, otherLoadsAt, roomAt } from '../../../power-profile/supply/circuits';
import { CELL_MS } from '../../../power-profile/supply/limits';
import { upsertRows } from '../../platform/db/bulk-writes';
import type { Db, Row } from '../../platform/db/database';
import type { Member } from './members';
import { allowedAmpsOf, drawnAmpsOf } from './members';

export type PhaseLoad = SupplyDetail['phases'][number];

/** For each circuit, its three phases now. */
export function loadsOf(circuits: Circuit[], members: Member[], clock: Clock): PhaseLoad[][] {
  const { nowMs } = clock;
  const [drawn, allowed] = [
    new Array<number>(circuits.length * 3).fill(0),
    new Array<number>(circuits.length * 3).fill(0),
  ];
  for (const member of members) {
    const [drawnAmps, allowedAmps] = [drawnAmpsOf(member, nowMs) ?? 0, allowedAmpsOf(member, nowMs)];
    for (const line of linesOf(circuits, member)) {
      drawn[line] = (drawn[line] ?? 0) + drawnAmps;
      allowed[line] = (allowed[line] ?? 0) + allowedAmps;
    }
  }
  const cellMs = nowMs - (nowMs % CELL_MS);
  return circuits.map((circuit, index) =>
    PHASES.map((phase, number) => ({
      phase,
      drawnAmps: Math.round(drawn[index * 3 + number] ?? 0),
      allowedAmps: allowed[index * 3 + number] ?? 0,
      otherAmps: otherLoadsAt(circuit, number, cellMs, clock).at(-1) ?? 0,
      roomAmps: roomAt(circuit, number, cellMs, clock),
    })),
  );
}

/** Keeps each supply's highest draw, and gives the rows of a five minutes once they are over. */
export function loadRecorder(): {
  note(supplyId: number, phases: PhaseLoad[]): void;
  takeFinished(): Row<'supplyLoads'>[];
} {
  const open = new Map<string, Row<'supplyLoads'>>();
  const cellNow = (): number => Date.now() - (Date.now() % CELL_MS);
  return {
    note(supplyId, phases) {
      const key = `${supplyId} ${cellNow()}`;
      const before = open.get(key);
      const [l1 = 0, l2 = 0, l3 = 0] = phases.map(({ drawnAmps }, index) =>
        Math.max(drawnAmps, [before?.l1, before?.l2, before?.l3][index] ?? 0),
      );
      open.set(key, {
        supplyId,
        l1,
        l2,
        l3,
        atMs: cellNow(),
        roomAmps: Math.min(...phases.map(({ roomAmps }) => roomAmps)),
      });
    },
    takeFinished() {
      const finished = [...open].filter(([, { atMs }]) => atMs < cellNow());
      for (const [key] of finished) open.delete(key);
      return finished.map(([, row]) => row);
    },
  };
}

/** Leaves out those of a supply that has been deleted meanwhile. */
export async function storeLoads(tx: Db, rows: Row<'supplyLoads'>[]): Promise<void> {
  const ids = new Set((await tx.selectFrom('supplies').select('id').execute()).map(({ id }) => id));
  await upsertRows(
    tx,
    'supplyLoads',
    ['supplyId', 'atMs'],
    rows.filter(({ supplyId }) => ids.has(supplyId)),
  );
}
