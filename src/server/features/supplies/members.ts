import { sql } from 'kysely';
import { HOUR_MS } from '../../../calendar/business-time';
import type { SupplyCause } from '../../../contract/alarms/faults';
import { PHASES } from '../../../contract/supplies/supplies';
import { fullAmpsOf, phasesOf } from '../../../power-profile/amps';
import { drawnAmps, type Memory, NO_MEMORY, type Socket } from '../../../power-profile/supply/cars';
import type { Wired } from '../../../power-profile/supply/circuits';
import {
  ampsAt,
  type Holding,
  holds,
  type Limit,
  mayHaveForgotten,
  mayHold,
  NOTHING_HELD,
  withoutPastLeases,
} from '../../../power-profile/supply/limits';
import { amongMany, groupsOf } from '../../platform/db/bulk-rows';
import type { Db } from '../../platform/db/database';
import { awaitsStart } from '../commands/abilities';
import { livePowerW } from '../piles/charging';
import { isFreed } from '../power/queries';

// The piles on supplies, as they stand in the store.

const RETRY_MS = { afterSilence: 30_000, afterRefusal: HOUR_MS };

/** What is stored of a pile between rounds. */
export interface Planning {
  /** Without the write that is under way. */
  holding: Holding;
  sent?: Limit | undefined;
  memory: Memory;
  seenBoots: number;
  /** The latest write, if it failed. */
  failure?: { of: 'fallback' | 'lease'; wasRefused: boolean; retryAtMs: number } | undefined;
  hasNoTurn?: boolean;
  /** Room is set aside for its server plan to start it. */
  mayStart?: boolean;
  alarms: SupplyCause[];
}

function memberRows(db: Db) {
  return db
    .selectFrom('supplyPiles')
    .innerJoin('piles', 'piles.id', 'supplyPiles.pileId')
    .leftJoin('commands', 'commands.id', 'supplyPiles.commandId')
    .leftJoin('schedules', 'schedules.pileId', 'piles.id')
    .leftJoin('serverPlans', 'serverPlans.pileId', 'piles.id')
    .selectAll('supplyPiles')
    .select([
      'piles.id',
      'code',
      'protocol',
      'ratedW',
      'tariffId',
      'linkId',
      'piles.status',
      'piles.departmentId',
      'piles.clientId',
    ])
    .select(['commands.status as answer', 'schedules.commandId as scheduleStamp'])
    .select(sql<string | null>`coalesce("serverPlans".plan, "heldPlan")`.as('plan'))
    .select(sql<number>`(select count(*) from connectors where "pileId" = piles.id and number > 0)`.as('connectors'))
    .orderBy('piles.id');
}

function openCharges(db: Db, pileIds: number[]) {
  // Of the reading that the order's power is from: those that have yet to be priced do not count.
  const readAtMs = sql<
    number | null
  >`(select case when "arrivedAtMs" < "reportedAtMs" then "arrivedAtMs" else "reportedAtMs" end
    from readings where "orderId" = orders.id and (coalesce("staleSinceMs", 0) = 0 or "arrivedAtMs" < "staleSinceMs")
    order by "reportedAtMs" desc limit 1)`;
  return db
    .selectFrom('orders')
    .leftJoin('connectors', (join) =>
      join.onRef('connectors.pileId', '=', 'orders.pileId').onRef('connectors.number', '=', 'orders.connector'),
    )
    .select([
      'orders.id',
      'orders.pileId',
      'startedAtMs',
      'energyWh',
      'shareId',
      'flags',
      'pileRef',
      'notedFlags',
      'startMethod',
    ])
    .select(['connectors.status as plugStatus', livePowerW.as('powerW'), isFreed.as('isFreed')])
    .select([readAtMs.as('readAtMs'), 'orders.powerW as lastPowerW'])
    .where(amongMany(db, 'orders.pileId', pileIds))
    .where('endedBy', 'is', null)
    .orderBy('orders.id')
    .execute();
}

type MemberRow = Awaited<ReturnType<ReturnType<typeof memberRows>['execute']>>[number];
export type OpenCharge = Awaited<ReturnType<typeof openCharges>>[number];

export interface Member extends Wired, Omit<Socket, 'hours'> {
  row: MemberRow;
  guns: number;
  /** With the answer to its last write, and any restart since. */
  planning: Planning;
  /** With the write that is under way. */
  holding: Holding;
  charges: OpenCharge[];
}

function planningOf({ planning: stored, answer, boots }: MemberRow, nowMs: number): Planning {
  const planning: Planning = stored
    ? JSON.parse(stored)
    : { holding: NOTHING_HELD, memory: NO_MEMORY, seenBoots: boots, alarms: [] };
  const { sent } = planning;
  if (sent && (answer === 'queued' || answer === 'sent')) return planning;
  let { holding, failure } = planning;
  if (sent && answer === 'accepted') [holding, failure] = [holds(holding, sent), undefined];
  else if (sent && answer !== 'expired' && answer !== 'cancelled') {
    const wasRefused = answer === 'rejected';
    if (!wasRefused) holding = mayHold(holding, sent);
    failure = {
      of: 'lease' in sent ? 'lease' : 'fallback',
      wasRefused,
      retryAtMs: nowMs + RETRY_MS[wasRefused ? 'afterRefusal' : 'afterSilence'],
    };
  }
  if (boots !== planning.seenBoots)
    [holding, failure] = [mayHaveForgotten(holding), failure && { ...failure, retryAtMs: 0 }];
  return { ...planning, failure, sent: undefined, seenBoots: boots, holding: withoutPastLeases(holding, nowMs) };
}

/** An OCPP 1.6 pile that is held at 0 A may go on saying that it is preparing. */
function wantsPower(order: OpenCharge): boolean {
  const status = order.plugStatus ?? undefined;
  return order.pileRef === null ? status !== 'available' : !awaitsStart(order, status);
}

export async function membersOf(db: Db, supplies: { id: number }[]): Promise<Member[]> {
  const supplyIds = supplies.map(({ id }) => id);
  const rows = await memberRows(db)
    .where(amongMany(db, 'supplyPiles.supplyId', supplyIds))
    .execute();
  const open = rows.length
    ? await openCharges(
        db,
        rows.map(({ id }) => id),
      )
    : [];
  const charges = groupsOf(open.filter(wantsPower), ({ pileId }) => pileId);
  const nowMs = Date.now();
  return rows.map((row) => {
    const [planning, phases] = [planningOf(row, nowMs), phasesOf(row.ratedW)];
    const holding = planning.sent ? mayHold(planning.holding, planning.sent) : planning.holding;
    return {
      row,
      planning,
      phases,
      holding: row.boots === planning.seenBoots ? holding : mayHaveForgotten(holding),
      circuitId: row.supplyId,
      phase: row.phase && phases === 1 ? PHASES.indexOf(row.phase) : null,
      maxAmps: fullAmpsOf(row.ratedW),
      guns: Math.max(1, row.connectors),
      charges: charges.get(row.id) ?? [],
    };
  });
}

export function allowedAmpsOf({ holding, maxAmps, guns, planning, row }: Member, nowMs: number): number {
  return guns * (planning.memory.isUnruly || row.control === 'clockWrong' ? maxAmps : ampsAt(holding, maxAmps, nowMs));
}

/** A reading from before a limit fell would show a load that is gone, so a pile that obeys counts at no more than its limit. */
export function drawnAmpsOf(member: Member, nowMs: number): number | null {
  const { charges, guns, row } = member;
  if (row.linkId === null || charges.some(({ powerW }) => powerW === null)) return null;
  const allowed = allowedAmpsOf(member, nowMs);
  return Math.min(
    allowed,
    charges.reduce((sum, { powerW }) => sum + drawnAmps(powerW ?? 0, member, allowed / guns), 0),
  );
}
