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
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import { inScope } from '../../kernel/actor';
import { effectiveNow } from '../../kernel/dated';
import { isoOf, paginate } from '../../kernel/lists';
import { maskPhonesIn } from '../../kernel/masking';
import { deleteRecord, type Use } from '../../kernel/records';
import { found } from '../../kernel/refusal';
import { allOf, contains, equals } from '../../platform/db/conditions';
import { orderFilters } from '../orders/queries';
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
  handlerRoute(listShares, ({ db, zone }, { input, actor }) => {
    const { status, pileId, pileCode, ownerId, name } = input;
    const filters = allOf(
      status && sql`${shareStatus()} = ${status}`,
      equals('shares.pileId', pileId),
      pileCode && contains('piles.code', pileCode),
      ownerId && sql`${ownerId} in (shares."ownerId", shares."guestId")`,
      name && eitherIsNamed(name),
    );
    return paginate(visibleShares(db, actor).where(filters), input, {
      newestFirst: ['shares.id'],
      show: (row) => showShare(row, zone),
    });
  }),

  handlerRoute(
    editShare,
    async ({ zone, fleet }, { input, actor, change }) => {
      const share = await change((edit) => saveShare(edit, actor, zone, input));
      fleet.wake(share.pileId);
      return share;
    },
    TOUCHED,
  ),

  handlerRoute(
    endShare,
    async ({ fleet }, { input: { id }, actor, change }) => {
      const pileId = await change(async ({ tx, audit }) => {
        const share = found(await findShare(tx, actor, id));
        checkNotEnded(share);
        await tx
          .updateTable('shares')
          .set({ endedAtMs: effectiveNow(), version: share.version + 1 })
          .where('id', '=', id)
          .execute();
        await resendSchedule(tx, share.pileId);
        audit({ subject: share.pileCode, detail: { id } });
        return share.pileId;
      });
      fleet.wake(pileId);
      return null;
    },
    TOUCHED,
  ),

  handlerRoute(
    deleteShares,
    async ({ fleet }, { input, actor, change }) => {
      const pileIds = await change(async (edit) => {
        const touched: number[] = [];
        for (const id of new Set(input.ids)) {
          const { pileId, pileCode } = found(await findShare(edit.tx, actor, id));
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

  handlerRoute(listGuestOrders, async ({ db }, { input, actor }) => {
    const { id, shareId, state, pileCode, name, from, to } = input;
    const orders = visibleGuestOrders(db, actor).where(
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

  handlerRoute(listSharePayments, ({ db }, { input, actor }) => {
    const payments = db
      .selectFrom('sharePayments')
      .innerJoin('orders', 'orders.id', 'sharePayments.orderId')
      .selectAll('sharePayments')
      .where(
        allOf(inScope(actor, 'orders.departmentId'), equals('orderId', input.orderId), equals('kind', input.kind)),
      );
    return paginate(payments, input, {
      newestFirst: ['atMs', 'sharePayments.id'],
      show: (row) => ({ ...row, note: row.note && maskPhonesIn(row.note), by: row.createdBy, at: isoOf(row.atMs) }),
    });
  }),

  handlerRoute(recordPayments, ({ zone }, { input, actor, change }) =>
    change((edit) => recordMoney(edit, { actor, zone }, 'payment', input.ids, input.note)),
  ),

  handlerRoute(recordPayouts, ({ zone }, { input, actor, change }) =>
    change((edit) => recordMoney(edit, { actor, zone }, 'payout', input.ids, input.note)),
  ),

  handlerRoute(
    recordRefund,
    ({ zone }, { input, actor, change }) =>
      change((edit) => recordMoney(edit, { actor, zone }, 'refund', [input.id], input.reason)),
    { touches: ['order'] },
  ),
];
