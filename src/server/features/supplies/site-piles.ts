import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import { addDays, dayOf, instantAt, MINUTE_MS } from '../../../calendar/business-time';
import { minuteOf } from '../../../calendar/time-of-day';
import { canDo } from '../../../contract/commands/commands';
import type { SchedulePlan } from '../../../contract/commands/schedule-plan';
import type { PowerProfile } from '../../../power-profile/profile';
import { openSinceMs } from '../../../power-profile/profile';
import type { Charge, Stay } from '../../../power-profile/supply/cars';
import type { Reach, SitePile } from '../../../power-profile/supply/site';
import type { Db } from '../../platform/db/database';
import { profileOf } from '../power/profile';
import { plannedStartOf } from '../power/server-plans';
import type { Member, OpenCharge } from './members';

// Puts a stored pile into the planner's terms.

const PAST_STAYS = 60;
/** A schedule's hours also change with its tariff, which nothing here hears of. */
const HOURS_KEPT_MS = 5 * MINUTE_MS;

/** Oldest first. */
export async function staysOf(db: Db, pileId: number, most: number): Promise<Stay[]> {
  const stays = await db
    .selectFrom('orders')
    .select(['startedAtMs as fromMs', 'endedAtMs as toMs', 'energyWh'])
    .where('pileId', '=', pileId)
    .where(sql<SqlBool>`status || '' = 'finished' and "energyWh" > 0`)
    .$narrowType<{ toMs: number }>()
    .orderBy('startedAtMs', 'desc')
    .limit(most)
    .execute();
  return stays.reverse();
}

export function hoursOf(db: Db, zone: string, { row }: Member): Promise<PowerProfile> | undefined {
  return row.plan ? profileOf(db, zone, row, JSON.parse(row.plan)) : undefined;
}

/** The first ready-by time after the charge began, if that falls on one of the plan's days. A guest's charge has none. */
function goalOf(zone: string, { row }: Member, { startedAtMs, shareId }: OpenCharge): Charge['goal'] {
  const plan: SchedulePlan | undefined = row.plan && JSON.parse(row.plan);
  if (plan?.kind !== 'target' || shareId !== null) return undefined;
  const first = dayOf(startedAtMs, zone);
  const day = instantAt(first, minuteOf(plan.readyBy), zone) > startedAtMs ? first : addDays(first, 1);
  const isPlanned = plan.weekdays.includes(new Date(day).getUTCDay() || 7);
  return isPlanned
    ? { energyWh: plan.energyKwh * 1000, readyAtMs: instantAt(day, minuteOf(plan.readyBy), zone) }
    : undefined;
}

function reachOf({ row, planning: { sent, failure } }: Member, nowMs: number): Reach {
  if (row.linkId === null || !canDo(row, 'setLimit')) return 'away';
  if (sent) return 'busy';
  if (!failure || failure.retryAtMs <= nowMs) return 'ready';
  return failure.of === 'lease' && failure.wasRefused ? 'noLeases' : 'away';
}

/** A pile that has merely restarted keeps its turn. One that has never held a fallback, and may not soon, has none. */
export function isFixed({ row, planning: { holding, failure } }: Member): boolean {
  const hasFailed = failure?.of === 'fallback' && holding.fallbacks.includes(null);
  return !canDo(row, 'setLimit') || hasFailed || (!holding.isCleared && row.linkId === null);
}

/** Remembers what is slow to read and slow to change. */
export function sitePileReader(db: Db, zone: string): (member: Member) => Promise<SitePile> {
  const schedules = new Map<number, { key: string; untilMs: number; hours: PowerProfile | undefined }>();
  const pasts = new Map<number, { orderId: number; past: Stay[] }>();

  async function hoursNow(member: Member): Promise<PowerProfile | undefined> {
    const { id, plan, scheduleStamp, tariffId } = member.row;
    if (!plan) return undefined;
    const [key, known] = [`${plan} ${scheduleStamp} ${tariffId}`, schedules.get(id)];
    if (known?.key === key && known.untilMs > Date.now()) return known.hours;
    const hours = await hoursOf(db, zone, member);
    schedules.set(id, { key, hours, untilMs: Date.now() + HOURS_KEPT_MS * (1 + Math.random()) });
    return hours;
  }

  async function chargeNow(member: Member): Promise<Charge | undefined> {
    const { row, charges, guns } = member;
    const [order] = charges;
    if (!order) return void pasts.delete(row.id);
    if (pasts.get(row.id)?.orderId !== order.id)
      pasts.set(row.id, { orderId: order.id, past: await staysOf(db, row.id, PAST_STAYS) });
    return {
      ...order,
      // With several connectors, one car's draw says nothing of what the pile needs.
      powerW: guns > 1 ? null : order.powerW,
      readAtMs: order.plugStatus === 'paused' ? Date.now() : (order.readAtMs ?? 0),
      wasFull: !member.planning.holding.isCleared && !row.plan && order.lastPowerW === 0 && order.energyWh > 0,
      isFreed: charges.some(({ isFreed }) => isFreed),
      goal: goalOf(zone, member, order),
      past: pasts.get(row.id)?.past ?? [],
    };
  }

  async function awaitsServer({ row }: Member, hours: PowerProfile | undefined): Promise<boolean> {
    // `hours` holds the guests' too, so it only rules a start out, which spares most rounds the queries.
    if (!row.plan || !hours || canDo(row, 'setLimit') || !row.linkId || !openSinceMs(hours, Date.now())) return false;
    return !!(await plannedStartOf(db, zone, row, JSON.parse(row.plan)));
  }

  return async (member) => {
    const { row, planning, charges, circuitId, phase, phases, maxAmps, guns, holding } = member;
    const hours = await hoursNow(member);
    return {
      circuitId,
      phase,
      phases,
      maxAmps,
      guns,
      holding,
      hours,
      id: row.id,
      memory: planning.memory,
      reach: reachOf(member, Date.now()),
      isFixed: isFixed(member),
      isClockWrong: charges.some(({ flags }) => flags.includes('clockWrong')),
      charge: await chargeNow(member),
      awaitsStart: await awaitsServer(member, hours),
      mayStart: !!planning.mayStart,
    };
  };
}
