import { sheetTime } from '../../../calendar/sheet-time';
import { NEW_PILE } from '../../../contract/imports/imports';
import type { Change } from '../../kernel/change';
import { fieldRefusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { addImportedOrder, endImportedOrder, findByStart } from '../orders/intake/imported';
import { addImportedPile, checkCodeFits, checkDepartment, pileNamed } from './new-piles';
import type { ImportContext, Plan, RowImporter, StoredRow } from './plan';
import type { OrderRow } from './reading/orders';

type Order = Row<'orders'>;

const BY_ID = 'id|';

/** What an imported order is known by on its pile: its source's id, or else its content. */
function keyOf({ sourceId, startMs, endMs, energyWh, duplicateIndex }: OrderRow): string {
  return sourceId ? BY_ID + sourceId : ['row', startMs, endMs, energyWh, duplicateIndex].join('|');
}

function isSameCharge(order: Order, { startMs, endMs, energyWh }: OrderRow): boolean {
  const [orderEndMs, orderWh] = order.imported
    ? [order.stopReportedAtMs, (order.stopMilliWh ?? 0) / 1000]
    : [order.endedAtMs, order.energyWh];
  return order.startedAtMs === startMs && orderEndMs === endMs && orderWh === energyWh;
}

async function importOrder(change: Change, pile: Row<'piles'>, line: OrderRow): Promise<StoredRow> {
  return { inReview: (await addImportedOrder(change, pile, keyOf(line), line)).status === 'review' };
}

function planWithNewPile(context: ImportContext, line: OrderRow): Plan {
  const { createPiles, protocol = NEW_PILE.protocol, ratedKw = NEW_PILE.ratedKw } = context.options;
  if (!createPiles) {
    throw fieldRefusal('code', 'unknownRecord', {
      zh: '此桩还没有登记：请先导入充电桩，或选择自动登记缺少的桩',
      en: 'This pile is not registered: import the piles first, or choose to register missing ones',
    });
  }
  const { departmentId } = context.actor;
  checkCodeFits(line.code, protocol);
  checkDepartment(context, departmentId);
  return {
    outcome: 'added',
    async store(change) {
      const values = { code: line.code, protocol, ratedW: Math.round(ratedKw * 1000), departmentId };
      const { pile, key } = await addImportedPile(change, values);
      return { ...(await importOrder(change, pile, line)), key, pileAdded: true };
    },
  };
}

/** A later export may have the end of a charge that was still running in an earlier one. Nothing else is rewritten. */
function planRepeat(order: Order, line: OrderRow): Plan {
  if (isSameCharge(order, line)) return { outcome: 'unchanged' };
  const isSameStart = order.startedAtMs === line.startMs;
  if (isSameStart && line.endMs === null && order.stopReportedAtMs !== null) return { outcome: 'unchanged' };
  if (isSameStart && order.stopReportedAtMs === null && order.settledWh === null) {
    return { outcome: 'updated', store: (change) => endImportedOrder(change, order, line).then(() => ({})) };
  }
  throw fieldRefusal('sourceId', 'importedDifferently', {
    zh: `已导入为订单 #${order.id}，但时间或电量与此行不同`,
    en: `Was imported as order #${order.id}, with other times or energy than this row has`,
  });
}

async function planOrder(db: Db, context: ImportContext, line: OrderRow): Promise<Plan> {
  const pile = await pileNamed(db, context, line.code);
  if (!pile) return planWithNewPile(context, line);

  const known = await findByStart(db, pile.id, keyOf(line));
  if (known) return planRepeat(known, line);

  // The same charge may have come from the pile itself, or from a file whose ids were not mapped the same way.
  const sameStart = await db
    .selectFrom('orders')
    .selectAll()
    .where('pileId', '=', pile.id)
    .where('startedAtMs', '=', line.startMs)
    .execute();
  const alike = sameStart.filter((order) => isSameCharge(order, line));
  const rivals = line.sourceId ? alike.filter(({ startKey }) => !startKey.startsWith(BY_ID)) : alike;
  if (rivals.length > line.duplicateIndex) return { outcome: 'unchanged' };
  return { outcome: 'added', store: (change) => importOrder(change, pile, line) };
}

export const orderImporter: RowImporter<OrderRow> = {
  plan: planOrder,
  show: ({ code, sourceId, startMs, endMs, energyWh, connector, tag }, zone) => ({
    code,
    sourceId,
    startedAt: sheetTime(startMs, zone),
    endedAt: endMs === null ? undefined : sheetTime(endMs, zone),
    energyKwh: energyWh / 1000,
    connector,
    tag,
  }),
};
