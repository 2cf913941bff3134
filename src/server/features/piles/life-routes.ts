import { retirePile, swapPile, transferPile } from '../../../contract/piles/pile-life';
import { getPileTimeline } from '../../../contract/reports/pile-timeline';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import { withoutIdNumbers } from '../../kernel/masking';
import { findInScope } from '../../kernel/records';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import type { Db } from '../../platform/db/database';
import { timelineOf } from '../reports/pile-timeline';
import { latestWarranties, warrantyHistory } from '../work-orders/warranties';
import { checkInService, chosenOwner, closeAlarmsOf, namedPile } from './find';
import { lastMeterWh } from './handover';
import { swapDevice } from './swap';
import { changeHolder } from './transfer';

const TOUCHED = { touches: ['order', 'share', 'schedule', 'command', 'alarm'] };

const instantOf = (iso: string | undefined): number | undefined => (iso === undefined ? undefined : Date.parse(iso));

async function checkNoOpenWork(tx: Db, pileId: number): Promise<void> {
  const open = tx.selectFrom('workOrders').select('id').where('pileId', '=', pileId).where('endedAtMs', 'is', null);
  const work = await open.executeTakeFirst();
  if (!work) return;
  throw new Refusal(409, 'workOrderOpen', {
    zh: `此桩还有未结束的工单 ${work.id}，请先完成或取消`,
    en: `Work order ${work.id} is still open for this pile. Finish or cancel it first`,
  });
}

export const pileLifeRoutes: Route[] = [
  handlerRoute(
    transferPile,
    async ({ zone, fleet }, { input: { code, toOwnerId, effectiveAt, closingWh, reason }, actor, change }) => {
      const pileId = await change(async ({ tx, audit }) => {
        const pile = await namedPile(tx, actor, 'code', code);
        await chosenOwner(tx, actor, 'toOwnerId', toOwnerId);
        if (pile.ownerId === toOwnerId) {
          throw fieldRefusal(
            'toOwnerId',
            'sameOwner',
            { zh: '此桩已属于这位车主', en: 'This owner already has the pile' },
            409,
          );
        }
        const record = { closingWh, reason: reason && withoutIdNumbers(reason), fromMs: instantOf(effectiveAt) };
        await changeHolder(tx, zone, pile, { ...record, ownerId: toOwnerId, by: actor.name });
        const changes = { ownerId: { from: pile.ownerId, to: toOwnerId } };
        audit({ subject: pile.code, detail: { changes, effectiveAt } });
        return pile.id;
      });
      fleet.wake(pileId);
      return null;
    },
    { ...TOUCHED, message: { zh: '已过户', en: 'Transferred' } },
  ),

  handlerRoute(
    retirePile,
    async ({ zone, fleet }, { input: { code, effectiveAt, closingWh, reason }, actor, change }) => {
      const pileId = await change(async ({ tx, audit }) => {
        const pile = await namedPile(tx, actor, 'code', code);
        checkInService(pile);
        await checkNoOpenWork(tx, pile.id);
        const record = { closingWh, reason: withoutIdNumbers(reason), fromMs: instantOf(effectiveAt) };
        await changeHolder(tx, zone, pile, { ...record, ownerId: null, isRetirement: true, by: actor.name });
        await closeAlarmsOf(tx, pile.id, actor.name);
        audit({ subject: pile.code, detail: { reason: record.reason, effectiveAt } });
        return pile.id;
      });
      fleet.wake(pileId);
      return null;
    },
    { ...TOUCHED, message: { zh: '已退役', en: 'Retired' } },
  ),

  handlerRoute(
    swapPile,
    async ({ zone, fleet }, { input: { code, ...swap }, actor, change }) => {
      const { pileId, password } = await change(async ({ tx, audit }) => {
        const pile = await namedPile(tx, actor, 'code', code);
        audit({ subject: pile.code, detail: swap });
        return { pileId: pile.id, ...(await swapDevice(tx, zone, pile, swap, { by: actor.name })) };
      });
      await fleet.recheck([pileId]);
      return { password };
    },
    TOUCHED,
  ),

  handlerRoute(getPileTimeline, async ({ db, zone }, call) => {
    const pile = found(await findInScope(db, call.actor, 'piles', call.input.id));
    const warranties = await warrantyHistory(db, zone, pile);
    return {
      ...(await timelineOf(db, call, pile.id, warranties)),
      warranties: latestWarranties(warranties),
      meterWh: await lastMeterWh(db, pile.id),
    };
  }),
];
