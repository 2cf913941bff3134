import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../calendar/business-time';
import { nextOpeningMs } from '../../../power-profile/profile';
import { anyOf } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { openIncidents } from '../alarms/incidents/store';
import { connectorsIn } from '../alarms/store';
import { awaitsStart } from '../commands/abilities';
import { refusedConnectionOf, upkeepOf } from '../commands/maintenance/upkeep';
import { refusalNow } from '../orders/refused-starts';
import { livePowerW } from '../piles/charging';
import { connectorsOf } from '../piles/connectors';
import { profileOf } from '../power/profile';
import { freedOrderIds } from '../power/queries';
import { scheduleOf } from '../power/schedules';
import { ownProfileOf, serverPlanOf } from '../power/server-plans';
import { membershipOf } from '../supplies/membership';
import { openRepairIdOf } from '../work-orders/store';
import type { ConnectorFacts, PileFacts } from './why-not-charging';

type Pile = Row<'piles'>;

/** An owner often calls in the morning about the night before. */
const REFUSAL_MATTERS_MS = DAY_MS;
/** After this, a pile that has not come back from an update is simply offline. */
const UPDATE_TAKES_MS = 30 * MINUTE_MS;
const REJECTION_MATTERS_MS = 30 * MINUTE_MS;
/** Once it is mended, they are told for this long to try again. */
const MENDED_MATTERS_MS = 2 * HOUR_MS;

const wasAllowed = sql<SqlBool>`orders."notedFlags" not like '%"card%'`;

async function hasChargedSince(db: Db, pileId: number, atMs: number): Promise<boolean> {
  const later = db
    .selectFrom('orders')
    .select('id')
    .where('pileId', '=', pileId)
    .where('startedAtMs', '>=', atMs - 1000);
  return !!(await later
    .where(wasAllowed)
    .where(anyOf(sql`"energyWh" > 0`, sql`"startMethod" != 'plug'`))
    .limit(1)
    .executeTakeFirst());
}

async function refusedStartOf(db: Db, zone: string, pile: Pile): Promise<PileFacts['refusedStart']> {
  const nowMs = Date.now();
  const latest = await db
    .selectFrom('refusedStarts')
    .selectAll()
    .where('pileId', '=', pile.id)
    .where('atMs', '>', nowMs - REFUSAL_MATTERS_MS)
    .orderBy('atMs', 'desc')
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
  if (!latest || latest.isOvertaken || latest.ownerId !== pile.ownerId) return undefined;
  if (await hasChargedSince(db, pile.id, latest.atMs)) return undefined;
  const { tag, atMs, reason } = latest;
  const reasonNow = tag === null && reason !== 'cardNeeded' ? reason : (await refusalNow(db, zone, pile, tag))?.reason;
  return reasonNow || nowMs - atMs < MENDED_MATTERS_MS ? { tag, atMs, reasonNow } : undefined;
}

async function rejectedStartOf(db: Db, pileId: number): Promise<PileFacts['rejectedStart']> {
  const latest = await db
    .selectFrom('commands')
    .select(['action', 'status', 'detail as said', 'createdAtMs as atMs'])
    .where('pileId', '=', pileId)
    .where('action', 'in', ['start', 'chargeNow', 'reset'])
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
  if (latest?.status !== 'rejected' || latest.action === 'reset') return undefined;
  const isPast = Date.now() - latest.atMs > REJECTION_MATTERS_MS || (await hasChargedSince(db, pileId, latest.atMs));
  return isPast ? undefined : { atMs: latest.atMs, said: latest.said };
}

/** The pile says that it is installing, or it has dropped since it began to fetch an image. */
async function updatingSinceMsOf(db: Db, { id, linkId }: Pile): Promise<number | undefined> {
  const transfer = await db
    .selectFrom('pileTransfers')
    .select('updatedAtMs')
    .where('pileId', '=', id)
    .where('kind', '=', 'firmware')
    .where('stage', 'in', linkId ? ['installing'] : ['transferring', 'installing'])
    .where('updatedAtMs', '>', Date.now() - UPDATE_TAKES_MS)
    .executeTakeFirst();
  return transfer?.updatedAtMs;
}

async function supplyFactsOf(db: Db, pileId: number): Promise<Pick<PileFacts, 'queue' | 'slowed'>> {
  const { state, planning, place = null, readyAtMs = null } = (await membershipOf(db, pileId)) ?? {};
  const hasGivenWay = state === 'resting' && !JSON.parse(planning ?? '{}').memory?.toldAmps;
  return {
    queue: state === 'queued' || hasGivenWay ? { place, readyAtMs } : undefined,
    slowed: state === 'slowed' ? { readyAtMs } : undefined,
  };
}

async function opensAtMsOf(db: Db, zone: string, pile: Pile): Promise<number | undefined> {
  const { heldPlan, acceptedAtMs } = (await scheduleOf(db, pile.id)) ?? {};
  return heldPlan && acceptedAtMs
    ? nextOpeningMs(await profileOf(db, zone, pile, JSON.parse(heldPlan)), Date.now())
    : undefined;
}

async function connectorFactsOf(db: Db, pileId: number, alarms: Row<'alarms'>[]): Promise<Map<number, ConnectorFacts>> {
  const reported = await connectorsOf(db, pileId);
  const open = await db
    .selectFrom('orders')
    .selectAll()
    .select(livePowerW.as('livePowerW'))
    .where('pileId', '=', pileId)
    .where('endedBy', 'is', null)
    .execute();
  const freed = await freedOrderIds(db, pileId);
  const statusOf = (wanted: number) => reported.find(({ number }) => number === wanted)?.status;
  const numbers = reported.map(({ number }) => number).filter(Boolean);
  return new Map(
    (numbers.length ? numbers : [1]).map((number) => {
      const whole = statusOf(0);
      const status = whole === 'faulted' || whole === 'unavailable' ? whole : statusOf(number);
      const order = open.find((each) => (each.connector || number) === number && !awaitsStart(each, statusOf(number)));
      const alarm = alarms.find((each) => {
        const places = connectorsIn(each);
        return each.kind === 'fault' && (!places.length || places.includes(0) || places.includes(number));
      });
      const fault = alarm && { alarmId: alarm.id, cause: alarm.cause };
      // A pile may say that it is charging under an order that staff have ended.
      const unknownCharge = status === 'charging' ? { powerW: null, isFreedFromSchedule: false } : undefined;
      const charge = order
        ? { powerW: order.livePowerW, isFreedFromSchedule: freed.includes(order.id) }
        : unknownCharge;
      return [number, { status, fault, charge }];
    }),
  );
}

/** What `whyNotCharging` goes by. Starts that were refused under an earlier owner are left out. */
export async function factsOf(
  db: Db,
  zone: string,
  pile: Pile,
): Promise<{ pile: PileFacts; connectors: Map<number, ConnectorFacts> }> {
  const upkeep = await upkeepOf(db, pile.id);
  const alarms = await db
    .selectFrom('alarms')
    .selectAll()
    .where('pileId', '=', pile.id)
    .where('endedAtMs', 'is', null)
    .orderBy('severity')
    .execute();
  const serverPlan = await serverPlanOf(db, pile.id);
  const incidentIds = (await openIncidents(db)).map(({ id }) => id);
  return {
    pile: {
      isRetired: pile.retiredAtMs !== null,
      isOnline: pile.linkId !== null,
      lastSeenAtMs: pile.lastSeenAtMs,
      refusedConnection: refusedConnectionOf(pile, upkeep),
      incidentId: incidentIds.find((id) =>
        alarms.some((alarm) => alarm.cause === 'offline' && alarm.incidentId === id),
      ),
      isLocked: !!upkeep?.locked,
      refusedStart: await refusedStartOf(db, zone, pile),
      updatingSinceMs: await updatingSinceMsOf(db, pile),
      ...(await supplyFactsOf(db, pile.id)),
      repairId: await openRepairIdOf(db, pile.id),
      rejectedStart: await rejectedStartOf(db, pile.id),
      opensAtMs: await opensAtMsOf(db, zone, pile),
      startsAtMs: serverPlan && nextOpeningMs(await ownProfileOf(db, zone, pile, serverPlan), Date.now()),
    },
    connectors: await connectorFactsOf(db, pile.id, alarms),
  };
}
