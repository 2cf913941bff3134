import { sql } from 'kysely';
import { sheetTime } from '../../../calendar/sheet-time';
import { NEW_PILE } from '../../../contract/imports/imports';
import type { Change } from '../../kernel/change';
import { fieldRefusal } from '../../kernel/refusal';
import { amongMany } from '../../platform/db/bulk-rows';
import type { Db, Row } from '../../platform/db/database';
import { ordersAround, storeImportedCharges } from '../orders/intake/imported';
import { type OverlapFlag, spanOf } from '../orders/intake/overlaps';
import { addImportedPile, checkCodeFits, checkDepartment, checkPileVisible } from './new-piles';
import { type KnownCharge, keyOf, matchRow, spanOfRow } from './order-matching';
import type { ImportContext, Plan, Planner, SliceImporter } from './plan';
import type { OrderRow } from './reading/orders';

interface Charge extends KnownCharge {
  /** Undefined until a new charge is stored. */
  order: Row<'orders'> | undefined;
  tag: string | null;
  overlap?: OverlapFlag | undefined;
}

/** A pile as the rows so far have left it. `pile` is undefined until a new one is registered. */
interface PileCharges {
  pile: Row<'piles'> | undefined;
  charges: Charge[];
}

/** What an import remembers of the slices that it has committed. */
interface Earlier {
  /** Each order's `rowKey`, by its id. Null stands for the order's own key, to save memory. */
  rowKeys: Map<number, string | null>;
  /** The orders that it added with no end. A later row that supplies one may take them out of review. */
  unendedIds: Set<number>;
}

/** The rows' piles by code in lower case, each with the orders that its rows may concern, in three statements. */
async function loadPiles(db: Db, lines: OrderRow[], { rowKeys }: Earlier): Promise<Map<string, PileCharges>> {
  const codes = [...new Set(lines.map(({ code }) => code.toLowerCase()))];
  const piles = await db
    .selectFrom('piles')
    .selectAll()
    .where(amongMany(db, sql`lower(code)`, codes))
    .execute();
  const ids = new Map(piles.map(({ id, code }) => [code.toLowerCase(), id]));
  const around = await ordersAround(
    db,
    lines.flatMap((line) => {
      const pileId = ids.get(line.code.toLowerCase());
      return pileId ? { pileId, startKey: keyOf(line), span: spanOfRow(line) } : [];
    }),
  );
  const chargeOf = (order: Row<'orders'>): Charge => {
    const { id, startKey, tag, settledWh } = order;
    const rowKey = rowKeys.has(id) ? (rowKeys.get(id) ?? startKey) : undefined;
    return { order, startKey, tag, rowKey, isSettled: settledWh !== null, ...spanOf(order) };
  };
  return new Map(
    piles.map((pile) => [pile.code.toLowerCase(), { pile, charges: around.get(pile.id)?.map(chargeOf) ?? [] }]),
  );
}

/** Checks that a missing pile may be registered, and returns the step that does so. */
function planNewPile(context: ImportContext, code: string, added: PileCharges): Plan['store'] {
  const { createPiles, protocol = NEW_PILE.protocol, ratedKw = NEW_PILE.ratedKw } = context.options;
  if (!createPiles) {
    throw fieldRefusal('code', 'unknownRecord', {
      zh: '此桩还没有登记：请先导入充电桩，或选择自动登记缺少的桩',
      en: 'This pile is not registered: import the piles first, or choose to register missing ones',
    });
  }
  const { departmentId } = context.actor;
  checkCodeFits(code, protocol);
  checkDepartment(context, departmentId);
  return async (change) => {
    const values = { code, protocol, ratedW: Math.round(ratedKw * 1000), departmentId };
    const { pile, key } = await addImportedPile(change, values);
    added.pile = pile;
    return { key, pileAdded: true };
  };
}

/** Plans rows against what was loaded and what the rows before them did, and then stores all their charges at once. */
function orderPlanner(context: ImportContext, piles: Map<string, PileCharges>, earlier: Earlier): Planner<OrderRow> {
  const toStore = new Map<Charge, PileCharges>();
  const added = new Set<Charge>();

  async function plan(line: OrderRow): Promise<Plan> {
    const found = piles.get(line.code.toLowerCase());
    const place = found ?? { pile: undefined, charges: [] };
    if (place.pile) checkPileVisible(context, place.pile);
    const store = found ? undefined : planNewPile(context, line.code, place);
    piles.set(line.code.toLowerCase(), place);

    const match = matchRow(place.charges, line, context.zone);
    const notes = match.note ? [{ field: '', text: match.note }] : [];
    const rowKey = keyOf(line);
    if (match.kind === 'new') {
      const own = { order: undefined, startKey: rowKey, rowKey, tag: line.tag ?? null, isSettled: false };
      const charge = { overlap: match.overlap, ...own, ...spanOfRow(line) };
      place.charges.push(charge);
      toStore.set(charge, place);
      added.add(charge);
      return { outcome: 'added', notes, store };
    }
    if (match.kind === 'completes') {
      Object.assign(match.known, { endMs: line.endMs, energyWh: line.energyWh, overlap: match.overlap, rowKey });
      toStore.set(match.known, place);
      return { outcome: 'updated', notes };
    }
    if (match.kind === 'same') match.known.rowKey ??= rowKey;
    return { outcome: 'unchanged', notes };
  }

  async function store(change: Change): Promise<{ inReview: number }> {
    const orders = await storeImportedCharges(
      change,
      [...toStore].map(([charge, { pile }]) => ({ pile: pile as Row<'piles'>, overlap: undefined, ...charge })),
    );
    let inReview = 0;
    for (const [index, charge] of [...toStore.keys()].entries()) {
      const order = orders[index] as Row<'orders'>;
      if (added.has(charge) && order.status === 'review') inReview++;
      if (earlier.unendedIds.has(order.id) && order.status !== 'review') inReview--;
      charge.order = order;
    }
    return { inReview };
  }

  function remember(): void {
    for (const charge of [...piles.values()].flatMap(({ charges }) => charges)) {
      const { order, rowKey, startKey, endMs } = charge;
      if (!order || rowKey === undefined) continue;
      earlier.rowKeys.set(order.id, rowKey === startKey ? null : rowKey);
      if (added.has(charge) && endMs === null) earlier.unendedIds.add(order.id);
    }
  }
  return { plan, store, remember };
}

export const orderImporter: SliceImporter<OrderRow> = {
  begin(context) {
    const earlier: Earlier = { rowKeys: new Map(), unendedIds: new Set() };
    return async (db, lines) => orderPlanner(context, await loadPiles(db, lines, earlier), earlier);
  },
  show: ({ code, sourceId, startMs, endMs, energyWh, connector = 1, tag }, zone) => ({
    code,
    sourceId,
    startedAt: sheetTime(startMs, zone),
    endedAt: endMs === null ? undefined : sheetTime(endMs, zone),
    energyKwh: energyWh / 1000,
    connector,
    tag,
  }),
};
