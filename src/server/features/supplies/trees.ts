import type { Supply } from '../../../contract/supplies/supplies';
import { offsetAt } from '../../../power-profile/profile';
import type { Circuit, Clock } from '../../../power-profile/supply/circuits';
import type { Actor } from '../../kernel/actor';
import { mayRead } from '../../kernel/visibility';
import type { Db, Row } from '../../platform/db/database';

export type SupplyRow = Row<'supplies'>;

/** A supply and all below it, itself first. */
export function branchOf(all: SupplyRow[], top: SupplyRow): SupplyRow[] {
  return [top, ...all.filter(({ parentId }) => parentId === top.id).flatMap((child) => branchOf(all, child))];
}

export function rootOf(all: SupplyRow[], supply: SupplyRow): SupplyRow {
  const parent = all.find(({ id }) => id === supply.parentId);
  return parent ? rootOf(all, parent) : supply;
}

export function allSupplies(db: Db): Promise<SupplyRow[]> {
  return db.selectFrom('supplies').selectAll().orderBy('id').execute();
}

export function visibleSupplies(db: Db, actor: Actor) {
  return db.selectFrom('supplies').selectAll('supplies').where(mayRead.supplies(actor));
}

export function findSupply(db: Db, actor: Actor, id: number): Promise<SupplyRow | undefined> {
  return visibleSupplies(db, actor).where('supplies.id', '=', id).executeTakeFirst();
}

export function comingCaps(db: Db): Promise<Row<'supplyCaps'>[]> {
  return db.selectFrom('supplyCaps').selectAll().where('toMs', '>', Date.now()).orderBy('fromMs').execute();
}

/** Where rows overlap, the higher holds. */
function reserveByHour(rows: Supply['reserve']): number[] {
  const covers = (hour: number, { fromHour, toHour }: Supply['reserve'][number]): boolean =>
    (hour - fromHour + 24) % 24 < ((toHour - fromHour + 24) % 24 || 24);
  return Array.from({ length: rows.length && 24 }, (_, hour) =>
    Math.max(0, ...rows.map((row) => (covers(hour, row) ? row.amps : 0))),
  );
}

/** The first is taken for the top. */
export function circuitsOf(branch: SupplyRow[], caps: Row<'supplyCaps'>[]): Circuit[] {
  return branch.map(({ id, parentId, maxAmps, reserve, meter }, index) => ({
    id,
    maxAmps,
    parentId: index ? parentId : null,
    reserve: reserveByHour(JSON.parse(reserve)),
    meter: meter ? JSON.parse(meter) : undefined,
    caps: caps.filter(({ supplyId }) => supplyId === id),
  }));
}

export function clockNow(zone: string): Clock {
  const nowMs = Date.now();
  return { nowMs, offsetMs: offsetAt(nowMs, zone) };
}
