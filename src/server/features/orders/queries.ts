import { type Expression, type SqlBool, sql } from 'kysely';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Language } from '../../../contract/kernel/text';
import type * as api from '../../../contract/orders/orders';
import type { Order } from '../../../contract/orders/orders';
import type { Actor } from '../../kernel/actor';
import { ordersWithinDays } from '../../kernel/dated';
import { isoOf } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import { mayRead, placeFilters } from '../../kernel/visibility';
import { bit } from '../../platform/db/columns';
import { allOf, among, equals, hasValue, sameText } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { finds } from '../../platform/db/search';
import { livePowerW } from '../piles/charging';
import { inDivision, provincesOf } from '../regions/divisions';
import { flagNotesOf } from './flag-notes';
import { flagsIn } from './pricing/figures';

export type NamedOrder = Row<'orders'> & Pick<Order, 'pileCode' | 'ownerName' | 'guestName' | 'livePowerW'>;

/** The names come from subqueries, not joins, so that counting and summing touch only the orders. */
export function visibleOrders(db: Db, actor: Actor) {
  return db
    .selectFrom('orders')
    .selectAll('orders')
    .select((eb) => [
      eb
        .selectFrom('piles')
        .select('code')
        .whereRef('piles.id', '=', 'orders.pileId')
        .$asScalar()
        .$notNull()
        .as('pileCode'),
      eb.selectFrom('owners').select('name').whereRef('owners.id', '=', 'orders.ownerId').as('ownerName'),
      eb
        .selectFrom('owners')
        .select('name')
        .whereRef('owners.id', '=', 'orders.payerId')
        .where('orders.shareId', 'is not', null)
        .as('guestName'),
      livePowerW.as('livePowerW'),
    ])
    .where(mayRead.orders(actor));
}

export type OrderFilter = Partial<Given<typeof api.listOrders>>;

export function isProvince(regionCode: string): boolean {
  return regionCode.endsWith('0000');
}

/** As the protocols name them. A pile that gives no reason ended normally. */
const BAD_ENDS = [
  ...['EmergencyStop', 'PowerLoss', 'DeAuthorized', 'Reboot', 'SoftReset', 'HardReset', 'ImmediateReset'],
  ...['GroundFault', 'OvercurrentFault', 'PowerQuality', 'Timeout', 'Other'],
];

export const isOver = sql<SqlBool>`(orders."endedBy" is not null and orders.imported = 0)`;

export const endedBadly = sql<SqlBool>`(orders."endedBy" != 'pile' or coalesce(${among('orders.stopReason', BAD_ENDS)}
  or orders."stopReason" like 'StartFailed%' or orders."stopReason" like 'Aborted%', false))`;
export const wentWell = sql<SqlBool>`(orders.status = 'finished' and orders."energyWh" > 0 and not ${endedBadly})`;

export function orderFilters(db: Db, input: OrderFilter): Expression<SqlBool> {
  const { pileCode, ownerName, flagged, region, regionCode } = input;
  const inProvinces = (codes: string[]) => sql<SqlBool>`substr(orders."regionCode", 1, 2) in (${sql.join(codes)})`;
  return allOf(
    pileCode && sql`orders."pileId" = (select id from piles where ${sameText('code', pileCode)})`,
    ownerName && sql`orders."ownerId" in (select id from owners where ${finds(db, 'owners', ['name'], ownerName)})`,
    placeFilters('orders', input),
    equals('orders.pileId', input.pileId),
    equals('orders.ownerId', input.ownerId),
    input.partyId &&
      sql`(orders."ownerId" = ${input.partyId} or (orders."payerId" = ${input.partyId} and orders."shareId" is not null))`,
    equals('orders.status', input.status),
    equals('orders.imported', bit(input.imported)),
    flagged !== undefined && (flagged ? sql`orders.flags != '[]'` : sql`orders.flags = '[]'`),
    input.wentWell !== undefined && allOf(isOver, input.wentWell ? wentWell : sql`not ${wentWell}`),
    region && inProvinces(provincesOf(region)),
    regionCode &&
      (isProvince(regionCode) ? inProvinces([regionCode.slice(0, 2)]) : inDivision('orders.regionCode', regionCode)),
    input.hasRegion !== undefined && hasValue('orders.regionCode', input.hasRegion),
    ordersWithinDays(input),
  );
}

export function showOrder(row: NamedOrder, language: Language): Order {
  const flags = flagsIn(row.flags);
  return {
    ...row,
    guestId: row.shareId === null ? null : row.payerId,
    flagNotes: flagNotesOf(flags, row.flagFigures, language),
    startedAt: isoOf(row.startedAtMs),
    endedAt: isoOf(row.endedAtMs),
    electricityFen: row.amountFen === null ? null : row.amountFen - row.serviceFen - row.surchargeFen,
    flags,
    estimated: !!row.estimated,
    imported: !!row.imported,
    serviceFen: row.amountFen === null ? null : row.serviceFen,
    surchargeFen: row.amountFen === null ? null : row.surchargeFen,
  };
}

export function meterWh(milliWh: number | null): number | null {
  return milliWh === null ? null : milliWh / 1000;
}

export async function findOrder(db: Db, actor: Actor, id: number): Promise<NamedOrder> {
  return found(await visibleOrders(db, actor).where('id', '=', id).executeTakeFirst());
}
