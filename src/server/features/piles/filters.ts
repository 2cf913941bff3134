import type { Expression, SqlBool } from 'kysely';
import { sql } from 'kysely';
import { addDays, DAY_MS, dayOf } from '../../../calendar/business-time';
import type { PileFilter } from '../../../contract/piles/pile-choice';
import type { PileStatus, TariffProblem } from '../../../contract/piles/piles';
import { EXPIRING_WITHIN_DAYS, FAULTED_WITHIN_DAYS } from '../../../contract/piles/piles';
import type { View } from '../../kernel/view';
import { placeFilters } from '../../kernel/visibility';
import { allOf, equals, hasValue } from '../../platform/db/conditions';
import { finds } from '../../platform/db/search';
import { inDivision } from '../regions/divisions';
import { hasOtherRegionsTariff } from '../tariffs/regions';

/** The same as comparing `liveStatus`, in a form that an index serves. */
function hasStatus(status: PileStatus): Expression<SqlBool> {
  return status === 'offline'
    ? sql`piles."linkId" is null`
    : sql`(piles."linkId" is not null and piles.status = ${status})`;
}

/** A retired pile needs no tariff. */
export const tariffProblem = sql<TariffProblem | null>`case when piles."retiredAtMs" is not null then null
  when piles."tariffId" is null then 'none' when ${hasOtherRegionsTariff} then 'otherRegion' end`;

export const isInService = sql<SqlBool>`piles."retiredAtMs" is null`;

/** Alarms from before firmware was noted on them count for whatever the pile has now. */
export function hasFaultedLately(): Expression<SqlBool> {
  return sql`piles.id in (select "pileId" from alarms join piles as own on own.id = "pileId" where alarms.kind = 'fault'
    and alarms."lastAtMs" >= ${Date.now() - FAULTED_WITHIN_DAYS * DAY_MS}
    and (alarms.firmware is null or alarms.firmware = own.firmware))`;
}

/** Every department of a firm, as `id`, beside that firm's `firmId`. */
export const FIRMS_DEPARTMENTS = sql`(
  with recursive below (id, "firmId") as (
    select "departmentId", id from firms
    union all select departments.id, below."firmId" from departments join below on departments."parentId" = below.id
  ) select * from below)`;

const LACKING: Record<NonNullable<PileFilter['lacks']>, Expression<SqlBool>> = {
  model: sql`piles.model is null`,
  firmware: sql`piles.firmware is null`,
  client: sql`piles."clientId" is null`,
  firm: sql`coalesce(piles."departmentId", 0) not in (select id from ${FIRMS_DEPARTMENTS} as own)`,
  city: sql`(piles."regionCode" is null or piles."regionCode" like '%0000')`,
};

function fleetFilters(zone: string, input: PileFilter): Expression<SqlBool> {
  const { offlineDays, offlineUnderDays, neverConnected, expiring, faultedLately, firmId } = input;
  const daysAgo = (days: number): number => Date.now() - days * DAY_MS;
  const isOffline = hasStatus('offline');
  const ofPilesInService = [
    offlineDays !== undefined && sql<SqlBool>`${isOffline} and piles."lastSeenAtMs" <= ${daysAgo(offlineDays)}`,
    offlineUnderDays !== undefined &&
      sql<SqlBool>`${isOffline} and piles."lastSeenAtMs" > ${daysAgo(offlineUnderDays)}`,
    neverConnected !== undefined && hasValue('piles.lastSeenAtMs', !neverConnected),
    // This follows from the above, and lets the index of offline piles apply.
    neverConnected && hasValue('piles.linkId', false),
    expiring &&
      sql<SqlBool>`${sql.ref(`piles.${expiring}ExpiresOn`)} <= ${addDays(dayOf(Date.now(), zone), EXPIRING_WITHIN_DAYS)}`,
    faultedLately !== undefined && (faultedLately ? hasFaultedLately() : sql<SqlBool>`not ${hasFaultedLately()}`),
  ];
  return allOf(
    equals('piles.model', input.model),
    equals('piles.firmware', input.firmware),
    firmId && sql`piles."departmentId" in (select id from ${FIRMS_DEPARTMENTS} as own where "firmId" = ${firmId})`,
    input.lacks && LACKING[input.lacks],
    ofPilesInService.some(Boolean) && allOf(isInService, ...ofPilesInService),
  );
}

export function pileFilters({ db, zone }: Pick<View, 'db' | 'zone'>, input: PileFilter): Expression<SqlBool> {
  return allOf(
    input.code && finds(db, 'piles', ['code'], input.code),
    input.status && hasStatus(input.status),
    input.standing && hasValue('piles.retiredAtMs', input.standing === 'retired'),
    input.standing && input.standing !== 'retired' && hasStatus(input.standing),
    hasValue('piles.linkId', input.online),
    hasValue('piles.retiredAtMs', input.retired),
    placeFilters('piles', input),
    equals('piles.protocol', input.protocol),
    equals('piles.ownerId', input.ownerId),
    input.ownerName &&
      sql`piles."ownerId" in (select id from owners where ${finds(db, 'owners', ['name'], input.ownerName)})`,
    equals('piles.tariffId', input.tariffId),
    input.tariffProblem && sql`${tariffProblem} = ${input.tariffProblem}`,
    input.regionCode && inDivision('piles.regionCode', input.regionCode),
    fleetFilters(zone, input),
  );
}
