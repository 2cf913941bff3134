import { sql } from 'kysely';
import { addDays, dayOf } from '../../../calendar/business-time';
import { mayCall } from '../../../contract/kernel/access';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/reports/fleet-health';
import { CHARGES_JUDGED_DAYS } from '../../../contract/reports/fleet-health';
import type { WorkOrderFilter } from '../../../contract/work-orders/work-orders';
import { ordersWithinDays } from '../../kernel/dated';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { allOf, anyOf, countWhere } from '../../platform/db/conditions';
import { isOver, wentWell } from '../orders/queries';
import { listRefusedStarts } from '../orders/refused-starts';
import { hasFaultedLately, isInService } from '../piles/filters';
import { visiblePiles } from '../piles/find';
import { workOrderFilters } from '../work-orders/filters';
import { onlineTrend } from './online-samples';

type Health = OutputOf<typeof api.getFleetHealth>;

const FAULT_RATES_SHOWN = 8;
const FIRST_PAGE = { pageNo: 1, pageSize: 1 };

async function pileHealth(view: View, from: string): Promise<Health['piles']> {
  const byKind = visiblePiles(view.db, view.actor)
    .clearSelect()
    .select(['model', 'firmware', sql<number>`count(*)`.as('piles')])
    .where(isInService)
    // A list can be asked for piles that lack one of the two, but not both.
    .where(anyOf(sql`model is not null`, sql`firmware is not null`))
    .groupBy(['model', 'firmware']);
  const all = await byKind.execute();
  const kinds = (await byKind.where(hasFaultedLately()).execute()).map(({ model, firmware, piles: faulted }) => {
    const piles = all.find((kind) => kind.model === model && kind.firmware === firmware)?.piles ?? faulted;
    return { model, firmware, piles, faulted };
  });
  return {
    onlineTrend: await onlineTrend(view),
    faultRates: kinds
      .sort((a, b) => b.faulted / b.piles - a.faulted / a.piles || b.piles - a.piles)
      .slice(0, FAULT_RATES_SHOWN),
    refusedStarts: (await listRefusedStarts(view, { ...FIRST_PAGE, from })).total,
  };
}

function chargeHealth({ db, actor }: View, from: string): Promise<Health['charges']> {
  return db
    .selectFrom('orders')
    .select([sql<number>`count(*)`.as('total'), countWhere(wentWell).as('wentWell')])
    .where(allOf(mayRead.orders(actor), ordersWithinDays({ from }), isOver))
    .executeTakeFirstOrThrow();
}

/** Counted by the list's own filters, so that each figure is the length of the list behind it. */
function workHealth(view: View): Promise<Health['work']> {
  const count = (filter: WorkOrderFilter) => countWhere(workOrderFilters(filter, view));
  return view.db
    .selectFrom('workOrders')
    .select([
      count({ kind: 'install' }).as('installations'),
      count({ kind: 'install', stage: 'dispatch' }).as('toDispatch'),
      count({ urgency: 'overdue' }).as('overdue'),
    ])
    .where(allOf(mayRead.workOrders(view.actor), workOrderFilters({ stage: 'open' }, view)))
    .executeTakeFirstOrThrow();
}

export async function getFleetHealth(view: View): Promise<Health> {
  const { actor, zone } = view;
  const from = addDays(dayOf(Date.now(), zone), 1 - CHARGES_JUDGED_DAYS);
  return {
    from,
    piles: mayCall(actor, 'read:pile') ? await pileHealth(view, from) : null,
    charges: mayCall(actor, 'read:order') ? await chargeHealth(view, from) : null,
    work: mayCall(actor, 'read:workOrder') ? await workHealth(view) : null,
  };
}
