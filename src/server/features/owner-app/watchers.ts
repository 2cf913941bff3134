import { setTimeout as rest } from 'node:timers/promises';
import type { Expression, SqlBool } from 'kysely';
import { sql } from 'kysely';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../calendar/business-time';
import { ALARM_CAUSES } from '../../../contract/alarms/faults';
import type { SchedulePlan } from '../../../contract/commands/schedule-plan';
import type { Text } from '../../../contract/kernel/text';
import type { NoticeKind } from '../../../contract/owner-app/account';
import { openSinceMs } from '../../../power-profile/profile';
import { fenToYuan } from '../../../pricing/money';
import type { Core } from '../../kernel/app';
import { groupsOf } from '../../platform/db/bulk-rows';
import type { Row } from '../../platform/db/database';
import { NO_PILES } from '../../platform/db/group-commit';
import { endedBadly } from '../orders/queries';
import { latestOrderOf } from '../piles/charging';
import { pileOf } from '../piles/find';
import { ownProfileOf } from '../power/server-plans';
import { findingsIn } from '../service-desk/diagnosis';
import { titleOfFinding } from '../service-desk/finding-words';
import { factsOf } from '../service-desk/pile-facts';
import { tellOwner } from './notices';

// Finds what owners should hear of. None of it runs in the path of the piles' messages.

/** A car gets this long to wake up. After the longer time, the news would come too late to help. */
const [PLAN_GRACE_MS, PLAN_STALE_MS] = [15 * MINUTE_MS, 2 * HOUR_MS];

const BRIEF_FAULT_TOLD_MS = 10 * MINUTE_MS;

const kwhText = (energyWh: number): string => (energyWh / 1000).toFixed(1);

export const isOfAppUser = sql<SqlBool>`exists (select 1 from "appUsers" where "appUsers"."ownerId" = coalesce(orders."driverId", orders."payerId"))`;

export async function tellOfEndedCharge({ db, commit }: Core, order: Row<'orders'>): Promise<void> {
  const { id, energyWh, amountFen, startMethod } = order;
  const ownerId = order.driverId ?? order.payerId ?? 0;
  const user = await db.selectFrom('appUsers').select('sinceMs').where('ownerId', '=', ownerId).executeTakeFirst();
  const isOld = !user || (order.endedAtMs ?? 0) < Math.max(user.sinceMs, Date.now() - DAY_MS);
  // Some piles open an order whenever a plug goes in, or a card is shown that is then refused.
  if (isOld || (!energyWh && (startMethod === 'plug' || order.flags.includes('cardRefused')))) return;
  const [kwh, yuan, link] = [kwhText(energyWh), fenToYuan(amountFen ?? 0), `/bills/${id}`];
  const isBroken = !!(await db
    .selectFrom('orders')
    .select('id')
    .where('id', '=', id)
    .where(endedBadly)
    .executeTakeFirst());
  const cost = amountFen === null || order.driverId ? { zh: '', en: '' } : { zh: `，${yuan} 元`, en: `, ¥${yuan}` };
  const text = isBroken
    ? { zh: `充电中断，已充 ${kwh} 度`, en: `Charge cut short at ${kwh} kWh` }
    : { zh: `充电结束：${kwh} 度${cost.zh}`, en: `Charged ${kwh} kWh${cost.en}` };
  await commit(async (tx) => {
    await tellOwner(tx, ownerId, { kind: isBroken ? 'interrupted' : 'finished', about: `order ${id}`, text, link });
    if (order.shareId === null || !amountFen || order.paidFen) return;
    const due = { zh: `请向桩主支付 ${yuan} 元`, en: `Pay your host ¥${yuan}` };
    await tellOwner(tx, ownerId, { kind: 'money', about: `due ${id}`, text: due, link: '/sharing' });
  }, NO_PILES);
}

async function tellOfAlarms(
  { db, commit }: Core,
  kind: NoticeKind,
  which: Expression<SqlBool>,
  words: (cause: Text, code: string) => Text,
): Promise<void> {
  const alarms = db
    .selectFrom('alarms')
    .innerJoin('piles', 'piles.id', 'alarms.pileId')
    .innerJoin('appUsers', 'appUsers.ownerId', 'piles.ownerId')
    .select(['alarms.id', 'cause', 'code', 'appUsers.ownerId'])
    .where(which)
    .where('mutedNotices', 'not like', `%"${kind}"%`)
    .where(
      sql<SqlBool>`not exists (select 1 from "ownerNotices" as told where told."ownerId" = piles."ownerId" and about = 'alarm ' || alarms.id)`,
    )
    .limit(200);
  // One that has already cleared may still have stopped a charge.
  const brief = alarms
    .where('alarms.endedAtMs', 'is not', null)
    .where('lastAtMs', '>', Date.now() - BRIEF_FAULT_TOLD_MS);
  const untold = [...(await alarms.where('alarms.endedAtMs', 'is', null).execute()), ...(await brief.execute())];
  for (const { id, cause, code, ownerId } of untold) {
    const text = words(ALARM_CAUSES[cause].name, code);
    await commit((tx) => tellOwner(tx, ownerId, { kind, about: `alarm ${id}`, text, link: '/' }), NO_PILES);
  }
}

export function tellOfFaults(core: Core): Promise<void> {
  return tellOfAlarms(core, 'fault', sql`kind = 'fault' and cause != 'weakSignal'`, ({ zh, en }, code) => ({
    zh: `充电桩故障：${zh}（${code}）`,
    en: `Fault: ${en} (${code})`,
  }));
}

export function tellOfLatePlans(core: Core): Promise<void> {
  return tellOfAlarms(core, 'planMissed', sql`kind = 'supply' and cause = 'planUnmet'`, (_, code) => ({
    zh: `排队的车多，可能来不及充好（${code}）`,
    en: `It may be ready late: other cars share its supply (${code})`,
  }));
}

/** Why a plan whose hours opened at `sinceMs` has given the car nothing, if the owner would want to know. */
async function whyPlanMissed(
  { db, zone }: Core,
  pile: Row<'piles'>,
  plan: SchedulePlan,
  sinceMs: number,
): Promise<Text | undefined> {
  const latest = await latestOrderOf(db, pile.id);
  if (latest?.energyWh && (latest.endedAtMs ?? sinceMs) >= sinceMs - PLAN_STALE_MS) return undefined;
  const [[, finding] = []] = findingsIn(await factsOf(db, zone, pile));
  // The valley opens every night, and few cars need every one.
  const isUsual =
    finding?.name === 'charging' ||
    finding?.name === 'queued' ||
    (finding?.name === 'notPluggedIn' && plan.kind !== 'target');
  return finding && !isUsual ? titleOfFinding(finding, zone) : undefined;
}

/** Makes a round that looks at each opening of a plan once. */
export function missedPlanWatch(core: Core): () => Promise<void> {
  const { db, zone, commit } = core;
  const lookedAtMs = new Map<number, number>();
  return async () => {
    const piles = await db
      .selectFrom('piles')
      .innerJoin('appUsers', 'appUsers.ownerId', 'piles.ownerId')
      .leftJoin('schedules', 'schedules.pileId', 'piles.id')
      .leftJoin('serverPlans', 'serverPlans.pileId', 'piles.id')
      .select([
        'piles.id',
        'piles.tariffId',
        'ratedW',
        'appUsers.ownerId',
        sql<string>`coalesce("serverPlans".plan, "heldPlan")`.as('plan'),
      ])
      .select(sql<number>`coalesce("serverPlans"."updatedAtMs", schedules."updatedAtMs")`.as('setAtMs'))
      .where(sql<SqlBool>`coalesce("serverPlans".plan, "heldPlan") is not null`)
      .execute();
    for (const alike of groupsOf(piles, ({ plan, tariffId, ratedW }) => `${plan} ${tariffId} ${ratedW}`).values()) {
      const [first] = alike;
      const plan: SchedulePlan | undefined = first && JSON.parse(first.plan);
      if (!first || !plan || plan.kind === 'limit') continue;
      const sinceMs = openSinceMs(await ownProfileOf(db, zone, first, plan), Date.now());
      await rest(1);
      if (!sinceMs || Date.now() - sinceMs < PLAN_GRACE_MS || Date.now() - sinceMs > PLAN_STALE_MS) continue;
      for (const { id, ownerId } of alike.filter(
        ({ id, setAtMs }) => lookedAtMs.get(id) !== sinceMs && setAtMs < sinceMs,
      )) {
        lookedAtMs.set(id, sinceMs);
        const why = await whyPlanMissed(core, await pileOf(db, id), plan, sinceMs);
        const text = why && { zh: `计划充电没有开始：${why.zh}`, en: `Plan did not start. ${why.en}` };
        if (text)
          await commit(
            (tx) => tellOwner(tx, ownerId, { kind: 'planMissed', about: `plan ${id} ${sinceMs}`, text, link: '/' }),
            NO_PILES,
          );
        await rest(1);
      }
    }
  };
}
