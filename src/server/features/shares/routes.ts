import { sql } from 'kysely';
import {
  deleteShares,
  editShare,
  endShare,
  listGuestOrders,
  listSharePayments,
  listShares,
  recordPayments,
  recordPayouts,
  recordRefund,
} from '../../../contract/shares/shares';
import { type Route, route } from '../../http/route';
import { inScope, isoOf, paginate } from '../../kernel/lists';
import { maskPhonesIn } from '../../kernel/masking';
import { deleteRecord, type Use } from '../../kernel/records';
import { found } from '../../kernel/refusal';
import { allOf, contains, equals } from '../../platform/db/conditions';
import { orderFilters } from '../orders/queries';
import { effectiveNow } from '../piles/dated';
import { resendSchedule } from '../power/schedules';
import { checkNotEnded, saveShare } from './edit';
import { recordMoney } from './payments';
import {
  eitherIsNamed,
  findShare,
  paymentState,
  shareStatus,
  showGuestOrder,
  showShare,
  visibleGuestOrders,
  visibleShares,
} from './queries';

const USES: Use[] = [{ table: 'orders', column: 'shareId', what: { zh: '订单', en: 'orders' } }];
const TOUCHED = { touches: ['order', 'schedule', 'command'] };

const SPLIT_TOTALS = (['amountFen', 'ownerFen', 'platformFen'] as const).map((figure) =>
  sql<number>`coalesce(sum(${sql.ref(figure)}), 0)`.as(figure),
);

export const shareRoutes: Route[] = [
  route(listShares, ({ db, zone }, { input, caller }) => {
    const { status, pileId, pileCode, ownerId, name } = input;
    const filters = allOf(
      status && sql`${shareStatus()} = ${status}`,
      equals('shares.pileId', pileId),
      pileCode && contains('piles.code', pileCode),
      ownerId && sql`${ownerId} in (shares."ownerId", shares."guestId")`,
      name && eitherIsNamed(name),
    );
    return paginate(visibleShares(db, caller).where(filters), input, {
      newestFirst: ['shares.id'],
      show: (row) => showShare(row, zone),
    });
  }),

  route(
    editShare,
    async ({ zone, fleet }, { input, caller, change }) => {
      const share = await change((edit) => saveShare(edit, caller, zone, input));
      fleet.wake(share.pileId);
      return share;
    },
    TOUCHED,
  ),

  route(
    endShare,
    async ({ fleet }, { input: { id }, caller, change }) => {
      const pileId = await change(async ({ tx, note }) => {
        const share = found(await findShare(tx, caller, id));
        checkNotEnded(share);
        await tx
          .updateTable('shares')
          .set({ endedAtMs: effectiveNow(), version: share.version + 1 })
          .where('id', '=', id)
          .execute();
        await resendSchedule(tx, share.pileId);
        note({ subject: share.pileCode, detail: { id } });
        return share.pileId;
      });
      fleet.wake(pileId);
      return null;
    },
    TOUCHED,
  ),

  route(
    deleteShares,
    async ({ fleet }, { input, caller, change }) => {
      const pileIds = await change(async (edit) => {
        const touched: number[] = [];
        for (const id of new Set(input.ids)) {
          const { pileId, pileCode } = found(await findShare(edit.tx, caller, id));
          await deleteRecord(edit, 'shares', { id, name: pileCode, subject: pileCode }, USES);
          await resendSchedule(edit.tx, pileId);
          touched.push(pileId);
        }
        return touched;
      });
      for (const pileId of pileIds) fleet.wake(pileId);
      return null;
    },
    TOUCHED,
  ),

  route(listGuestOrders, async ({ db }, { input, caller }) => {
    const { id, shareId, state, pileCode, name, from, to } = input;
    const orders = visibleGuestOrders(db, caller).where(
      allOf(
        equals('orders.id', id),
        equals('orders.shareId', shareId),
        state && sql`${paymentState} = ${state}`,
        pileCode && contains('piles.code', pileCode),
        name && eitherIsNamed(name),
        orderFilters(db, { from, to }),
      ),
    );
    const page = await paginate(orders, input, {
      sorting: { startedAt: 'startedAtMs', amountFen: 'amountFen' },
      newestFirst: ['startedAtMs', 'orders.id'],
      show: showGuestOrder,
    });
    const billed = orders.clearSelect().select(SPLIT_TOTALS).where('orders.status', '=', 'finished');
    return { ...page, totals: await billed.executeTakeFirstOrThrow() };
  }),

  route(listSharePayments, ({ db }, { input, caller }) => {
    const payments = db
      .selectFrom('sharePayments')
      .innerJoin('orders', 'orders.id', 'sharePayments.orderId')
      .selectAll('sharePayments')
      .where(
        allOf(inScope(caller, 'orders.departmentId'), equals('orderId', input.orderId), equals('kind', input.kind)),
      );
    return paginate(payments, input, {
      newestFirst: ['atMs', 'sharePayments.id'],
      show: (row) => ({ ...row, note: row.note && maskPhonesIn(row.note), by: row.createdBy, at: isoOf(row.atMs) }),
    });
  }),

  route(recordPayments, ({ zone }, { input, caller, change }) =>
    change((edit) => recordMoney(edit, { caller, zone }, 'payment', input.ids, input.note)),
  ),

  route(recordPayouts, ({ zone }, { input, caller, change }) =>
    change((edit) => recordMoney(edit, { caller, zone }, 'payout', input.ids, input.note)),
  ),

  route(
    recordRefund,
    ({ zone }, { input, caller, change }) =>
      change((edit) => recordMoney(edit, { caller, zone }, 'refund', [input.id], input.reason)),
    { touches: ['order'] },
  ),
];
