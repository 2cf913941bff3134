import { sql } from 'kysely';
import { addDays, dayOf } from '../../../calendar/business-time';
import type { Terms } from '../../../contract/clients/terms';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/work-orders/dispatching';
import { MAX_AT_ONCE } from '../../../contract/work-orders/dispatching';
import { refuseClients } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { Refusal } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { allOf, among } from '../../platform/db/conditions';
import { clientTerms } from '../clients/terms';
import { firmsWithLoad, serves } from '../firms/queries';
import { cancelWorkOrder, dispatchWorkOrder, notifyInstaller } from './dispatching';
import { workOrderFilters } from './filters';
import { showWorkOrder, visibleWorkOrders } from './queries';
import { findOpen } from './store';

/** Of the firms that serve a region and can take work, the one with the least. It counts what it has proposed. */
async function firmChooser(view: View) {
  const firms = await firmsWithLoad(view).orderBy('firms.id').execute();
  const loads = firms.map(({ departmentId, openWorkOrders }) => ({ departmentId, openWorkOrders }));
  const able = firms.filter(({ takesWork, electricians, certified }) => takesWork && (certified || !electricians));
  function choose(regionCode: string | null): number | null {
    const [least] = able
      .filter((firm) => regionCode && serves(firm, regionCode))
      .sort((a, b) => a.openWorkOrders - b.openWorkOrders);
    if (least) least.openWorkOrders++;
    return least?.departmentId ?? null;
  }
  return { loads, choose };
}

export async function proposeDispatch(
  view: View,
  { ids, filter }: Given<typeof api.proposeDispatch>,
): Promise<OutputOf<typeof api.proposeDispatch>> {
  const { db, actor, zone } = view;
  refuseClients(actor);
  const waiting = visibleWorkOrders(db, actor)
    .where('stage', '=', 'dispatch')
    .where(allOf(ids && among('workOrders.id', ids), workOrderFilters(filter ?? {}, view)));
  const { total } = await waiting.clearSelect().select(sql<number>`count(*)`.as('total')).executeTakeFirstOrThrow();
  const { loads, choose } = await firmChooser(view);
  const termsByClient = new Map<number | null, Terms>();
  const list: api.Proposal[] = [];
  for (const order of await waiting.orderBy('workOrders.id').limit(MAX_AT_ONCE).execute()) {
    const terms = termsByClient.get(order.clientId) ?? (await clientTerms(db, order.clientId));
    termsByClient.set(order.clientId, terms);
    const days = terms.installDays + (order.kind === 'repair' ? 0 : terms.surveyDays);
    list.push({
      ...showWorkOrder(order),
      departmentId: choose(order.regionCode),
      deadline: addDays(dayOf(Date.now(), zone), days),
    });
  }
  return { list, total, loads };
}

/** Among many, a refusal must say which work order it is about. */
async function naming(id: number, work: Promise<void>): Promise<void> {
  await work.catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    const { zh, en } = Object.values(error.extra.fields ?? {})[0] ?? error.text;
    throw new Refusal(error.status, error.reason, { zh: `工单 ${id}：${zh}`, en: `Work order ${id}: ${en}` });
  });
}

async function dispatchWaiting(change: Change, item: Given<typeof api.dispatchMany>['items'][number]): Promise<void> {
  if ((await findOpen(change, item.id)).stage !== 'dispatch')
    throw new Refusal(409, 'stepNotAllowed', { zh: '已经派单了', en: 'It has been dispatched already' });
  await dispatchWorkOrder(change, item, { isQuiet: true });
}

export async function dispatchMany(change: Change, { items }: Given<typeof api.dispatchMany>): Promise<void> {
  for (const item of items) await naming(item.id, dispatchWaiting(change, item));
  for (const departmentId of new Set(items.map((item) => item.departmentId))) {
    const count = items.filter((item) => item.departmentId === departmentId).length;
    const text = { zh: `收到 ${count} 张新工单`, en: `New work orders for you: ${count}` };
    await notifyInstaller(change, { departmentId, assigneeId: null }, { text, link: '/service/workOrders?stage=open' });
  }
}

export async function cancelMany(change: Change, { ids, reason }: Given<typeof api.cancelMany>): Promise<void> {
  for (const id of new Set(ids)) await naming(id, cancelWorkOrder(change, { id, reason }));
}
