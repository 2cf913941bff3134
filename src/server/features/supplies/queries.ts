import { sql } from 'kysely';
import { DAY_MS } from '../../../calendar/business-time';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/supplies/supplies';
import type { Phase } from '../../../contract/supplies/supplies';
import { PHASES, type Supply, type SupplyDetail, type SupplyPile } from '../../../contract/supplies/supplies';
import { bestPhase, METER_FRESH_MS } from '../../../power-profile/supply/circuits';
import type { Actor } from '../../kernel/actor';
import { maySee } from '../../kernel/actor';
import type { Page } from '../../kernel/lists';
import { isoOf, pageFrom, paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { underDepartment } from '../../kernel/visibility';
import { allOf, contains, equals } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { loadsOf } from './loads';
import type { Member } from './members';
import { allowedAmpsOf, drawnAmpsOf, membersOf } from './members';
import { isFixed } from './site-piles';
import type { SupplyRow } from './trees';
import { allSupplies, branchOf, circuitsOf, clockNow, comingCaps, findSupply, rootOf, visibleSupplies } from './trees';

/** A supply with all that hangs below it. */
export async function branchNow(db: Db, all: SupplyRow[], supply: SupplyRow) {
  const branch = branchOf(all, supply);
  return {
    branch,
    circuits: circuitsOf(branch, await comingCaps(db)),
    members: await membersOf(db, branch),
  };
}

const countsAtRating = (member: Member): boolean =>
  isFixed(member) || ['unruly', 'clockWrong'].includes(member.row.control);

async function showSupply({ db, zone }: View, all: SupplyRow[], supply: SupplyRow) {
  const { circuits, members } = await branchNow(db, all, supply);
  const loads = loadsOf(circuits, members, clockNow(zone));
  const [phases = []] = loads;
  const countOf = (...states: string[]): number => members.filter(({ row }) => states.includes(row.state)).length;
  return {
    ...supply,
    members,
    phases,
    parentName: all.find(({ id }) => id === supply.parentId)?.name ?? null,
    reserve: JSON.parse(supply.reserve) as Supply['reserve'],
    pileCount: members.length,
    chargingCount: countOf('charging', 'slowed'),
    queuedCount: countOf('queued'),
    loadAmps: Math.max(...phases.map(({ drawnAmps, otherAmps }) => drawnAmps + otherAmps)),
    isSafe: loads.every((own, index) =>
      own.every(
        ({ allowedAmps, roomAmps, otherAmps }) =>
          allowedAmps <= roomAmps && otherAmps <= (circuits[index]?.maxAmps ?? 0),
      ),
    ),
  };
}

export async function listSupplies(view: View, input: Given<typeof api.listSupplies>): Promise<Page<Supply>> {
  const { db, actor } = view;
  const all = await allSupplies(db);
  const filters = allOf(
    input.name && contains('name', input.name),
    equals('parentId', input.parentId),
    input.pileId && sql`id = (select "supplyId" from "supplyPiles" where "pileId" = ${input.pileId})`,
    input.departmentId && underDepartment('departmentId', input.departmentId),
  );
  return paginate(visibleSupplies(db, actor).where(filters), input, {
    sorting: { name: 'name', maxAmps: 'maxAmps' },
    newestFirst: [sql`coalesce("parentId", id)`, sql`-id`],
    show: (row) => showSupply(view, all, row),
  });
}

/** `coming` are piles that have been given a phase, and are not installed yet. */
export async function bestPhaseOn(
  db: Db,
  supply: SupplyRow,
  coming: { supplyId: number | null; phase: Phase | null }[] = [],
): Promise<Phase> {
  const all = await allSupplies(db);
  const { circuits, members } = await branchNow(db, all, rootOf(all, supply));
  const promised = coming.flatMap(({ supplyId, phase }) =>
    supplyId && phase && circuits.some(({ id }) => id === supplyId)
      ? { circuitId: supplyId, phase: PHASES.indexOf(phase), maxAmps: 32 }
      : [],
  );
  return PHASES[bestPhase(circuits, [...members, ...promised], supply.id)] ?? 'L1';
}

const byCode = (a: { code: string }, b: { code: string }): number => a.code.localeCompare(b.code);

const isVisibleTo = (actor: Actor, { row }: Member): boolean => maySee(actor, row.departmentId, row.clientId);

export async function getSupply(view: View, id: number): Promise<SupplyDetail> {
  const { db, actor } = view;
  const supply = found(await findSupply(db, actor, id));
  const { members, ...shown } = await showSupply(view, await allSupplies(db), supply);
  const meterAtMs: number | null = JSON.parse(supply.meter ?? '{}').atMs ?? null;
  const caps = (await comingCaps(db)).filter(({ supplyId }) => supplyId === id);
  return {
    ...shown,
    meterAt: isoOf(meterAtMs),
    isMeterFresh: Date.now() - (meterAtMs ?? 0) < METER_FRESH_MS,
    uncontrolledCount: members.filter(countsAtRating).length,
    turnlessCount: members.filter(({ planning }) => planning.hasNoTurn).length,
    bestPhase: await bestPhaseOn(db, supply),
    piles: members
      .filter((member) => member.circuitId === id && isVisibleTo(actor, member))
      .map(({ row }) => row)
      .sort(byCode),
    caps: caps.map((cap) => ({ ...cap, from: isoOf(cap.fromMs), to: isoOf(cap.toMs) })),
  };
}

const LISTED_FIRST: SupplyPile['state'][] = ['charging', 'slowed', 'queued', 'held', 'resting', 'idle'];

export async function listSupplyPiles(
  { db, actor }: View,
  input: Given<typeof api.listSupplyPiles>,
): Promise<Page<SupplyPile>> {
  const { branch, members } = await branchNow(
    db,
    await allSupplies(db),
    found(await findSupply(db, actor, input.supplyId)),
  );
  const nowMs = Date.now();
  const piles = members
    .filter((member) => isVisibleTo(actor, member))
    .map((member): SupplyPile => {
      const { row, phase } = member;
      const drawn = drawnAmpsOf(member, nowMs);
      return {
        ...row,
        phase: PHASES[phase ?? -1] ?? null,
        supplyName: branch.find(({ id }) => id === row.supplyId)?.name ?? '',
        allowedAmps: allowedAmpsOf(member, nowMs),
        drawnAmps: drawn && Math.round(drawn),
        readyAt: isoOf(row.readyAtMs),
      };
    })
    .filter(
      ({ code, state, control }) =>
        state === (input.state ?? state) &&
        control === (input.control ?? control) &&
        code.toLowerCase().includes(input.code?.toLowerCase() ?? ''),
    );
  return pageFrom(
    piles.sort(
      (a, b) =>
        LISTED_FIRST.indexOf(a.state) - LISTED_FIRST.indexOf(b.state) ||
        (a.place ?? 0) - (b.place ?? 0) ||
        byCode(a, b),
    ),
    input,
  );
}

export async function getSupplyLoads(
  { db, actor }: View,
  { supplyId, days }: Given<typeof api.getSupplyLoads>,
): Promise<OutputOf<typeof api.getSupplyLoads>> {
  found(await findSupply(db, actor, supplyId));
  const loads = db
    .selectFrom('supplyLoads')
    .selectAll()
    .where('supplyId', '=', supplyId)
    .where('atMs', '>', Date.now() - days * DAY_MS);
  return { list: (await loads.orderBy('atMs').execute()).map((row) => ({ ...row, at: isoOf(row.atMs) })) };
}
