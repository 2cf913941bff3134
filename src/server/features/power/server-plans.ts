import { setTimeout as rest } from 'node:timers/promises';
import { MINUTE_MS } from '../../../calendar/business-time';
import { canDo } from '../../../contract/commands/commands';
import type { SchedulePlan } from '../../../contract/commands/schedule-plan';
import type { PowerProfile } from '../../../power-profile/profile';
import { openSinceMs, profileFor } from '../../../power-profile/profile';
import type { Actor } from '../../kernel/actor';
import { SYSTEM } from '../../kernel/actor';
import type { Core } from '../../kernel/app';
import type { Change } from '../../kernel/change';
import { Refusal } from '../../kernel/refusal';
import type { Job } from '../../platform/background';
import { repeat } from '../../platform/background';
import { upsertRows } from '../../platform/db/bulk-writes';
import type { Db, Row } from '../../platform/db/database';
import { START_AND_STOP } from '../commands/start-stop';
import { latestOrderOf, openOrdersOf } from '../piles/charging';
import { connectorsOf } from '../piles/connectors';
import { checkInService, pileOf } from '../piles/find';
import { hasRoomToStart } from './on-supply';
import { checkPlanFits, ownHours } from './profile';
import { saveSchedule } from './schedules';

// A YKC pile holds no schedule, so the server starts it when its hours open and stops it when they close. That takes a
// connection at both times. A charge that someone starts themselves is left alone.

/** Its commands are known by this name. */
const PLANNER: Actor = { ...SYSTEM, name: '充电计划 (plan)' };
const ROUND_MS = 15_000;
const MAX_STARTS = 3;
const RETRY_MS = 3 * MINUTE_MS;

export async function serverPlanOf(db: Db, pileId: number): Promise<SchedulePlan | undefined> {
  const row = await db.selectFrom('serverPlans').select('plan').where('pileId', '=', pileId).executeTakeFirst();
  return row && JSON.parse(row.plan);
}

export async function dropServerPlan({ tx }: Change, pileId: number): Promise<void> {
  await tx.deleteFrom('serverPlans').where('pileId', '=', pileId).execute();
}

export async function saveServerPlan(change: Change, pile: Row<'piles'>, plan: SchedulePlan): Promise<void> {
  checkInService(pile);
  await checkPlanFits(change, pile, plan);
  const row = { pileId: pile.id, plan: JSON.stringify(plan), updatedBy: change.actor.name, updatedAtMs: change.atMs };
  await upsertRows(change.tx, 'serverPlans', ['pileId'], [row]);
}

/** For a pile that has got a protocol with schedules. */
export async function moveServerPlanIntoPile(change: Change, pileId: number): Promise<void> {
  const plan = await serverPlanOf(change.tx, pileId);
  if (!plan || !canDo(await pileOf(change.tx, pileId), 'setSchedule')) return;
  await dropServerPlan(change, pileId);
  await saveSchedule(change, pileId, plan);
}

/** Only the owner's own hours: guests start their charges themselves. */
export async function ownProfileOf(
  db: Db,
  zone: string,
  pile: Pick<Row<'piles'>, 'id' | 'tariffId' | 'ratedW'>,
  plan: SchedulePlan,
): Promise<PowerProfile> {
  return profileFor((await ownHours(db, zone, pile, plan)).windows, null, zone, Date.now());
}

type PlannedPile = Pick<Row<'piles'>, 'id' | 'tariffId' | 'ratedW' | 'status'>;
type GivenCommand = Pick<Row<'commands'>, 'action' | 'orderId' | 'createdAtMs'>;

/** The plan's latest commands to a pile, newest first. */
function givenTo(db: Db, pileId: number): Promise<GivenCommand[]> {
  return db
    .selectFrom('commands')
    .select(['action', 'orderId', 'createdAtMs'])
    .where('pileId', '=', pileId)
    .where('createdBy', '=', PLANNER.name)
    .orderBy('id', 'desc')
    .limit(10)
    .execute();
}

function mayAskAgain([latest]: GivenCommand[], action: 'start' | 'stop'): boolean {
  return latest?.action !== action || Date.now() - latest.createdAtMs >= RETRY_MS;
}

/** The start that the plan still owes the car that is plugged in, if any. It is `onItsWay` until it may be tried again. */
export async function plannedStartOf(
  db: Db,
  zone: string,
  pile: PlannedPile,
  plan: SchedulePlan,
): Promise<'due' | 'onItsWay' | undefined> {
  if (pile.status !== 'pluggedIn') return undefined;
  const sinceMs = openSinceMs(await ownProfileOf(db, zone, pile, plan), Date.now());
  if (sinceMs === undefined || (await openOrdersOf(db, pile.id)).length) return undefined;
  // Once in each opening, so that a car which is full, or was stopped by hand, is not started over and over.
  const given = await givenTo(db, pile.id);
  const starts = given.filter(({ action, createdAtMs }) => action === 'start' && createdAtMs >= sinceMs);
  if (starts.some(({ orderId }) => orderId !== null)) return undefined;
  // The car that is still plugged in may be a guest's, which must not be charged at the owner's cost.
  const last = await latestOrderOf(db, pile.id);
  const pluggedInAtMs = Math.max(...(await connectorsOf(db, pile.id)).map(({ reportedAtMs }) => reportedAtMs));
  if (last?.shareId && pluggedInAtMs - (last.endedAtMs ?? 0) < RETRY_MS) return undefined;
  if (!mayAskAgain(given, 'start')) return 'onItsWay';
  return starts.length < MAX_STARTS ? 'due' : undefined;
}

async function dueCommand(
  { db, zone }: Core,
  pile: PlannedPile,
  plan: SchedulePlan,
): Promise<'start' | 'stop' | undefined> {
  const start = await plannedStartOf(db, zone, pile, plan);
  if (start) return start === 'due' && (await hasRoomToStart(db, pile.id)) ? 'start' : undefined;
  const open = await openOrdersOf(db, pile.id);
  if (!open.length || openSinceMs(await ownProfileOf(db, zone, pile, plan), Date.now()) !== undefined) return undefined;
  const given = await givenTo(db, pile.id);
  const isOurs = open.some(({ id }) => given.some(({ orderId }) => orderId === id));
  return isOurs && mayAskAgain(given, 'stop') ? 'stop' : undefined;
}

export async function runServerPlans(core: Core): Promise<void> {
  const piles = await core.db
    .selectFrom('serverPlans')
    .innerJoin('piles', 'piles.id', 'serverPlans.pileId')
    .selectAll('piles')
    .select('plan')
    .where('linkId', 'is not', null)
    .where('status', 'in', ['pluggedIn', 'charging', 'paused'])
    .execute();
  for (const pile of piles) {
    const action = await dueCommand(core, pile, JSON.parse(pile.plan));
    const asking =
      action && core.change(PLANNER, (change) => START_AND_STOP[action].queue(change, pile, { action } as never));
    // The pile may have started or stopped meanwhile.
    await asking?.catch((error) => (error instanceof Refusal ? undefined : Promise.reject(error)));
    await rest(1);
  }
}

export function startServerPlans(core: Core): Job {
  return repeat(core.log, 'running plans for piles that hold none', ROUND_MS, () => runServerPlans(core));
}
