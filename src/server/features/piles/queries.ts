import { type Expression, type SqlBool, sql } from 'kysely';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/piles/piles';
import { PILE_STATUSES, type Pile, type PileStatus, type TariffProblem } from '../../../contract/piles/piles';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { placeFilters } from '../../kernel/visibility';
import { allOf, equals, hasValue, sameText } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { finds } from '../../platform/db/search';
import { divisionName, inDivision } from '../regions/divisions';
import { hasOtherRegionsTariff } from '../tariffs/regions';
import { livePowerW } from './charging';
import { connectorsOf } from './connectors';
import { visiblePiles } from './find';

/** An offline pile's last reported status no longer holds. */
const liveStatus = sql<PileStatus>`case when piles."linkId" is null then 'offline' else piles.status end`;

/** The same as comparing `liveStatus`, in a form that an index serves. */
function hasStatus(status: PileStatus): Expression<SqlBool> {
  return status === 'offline'
    ? sql`piles."linkId" is null`
    : sql`(piles."linkId" is not null and piles.status = ${status})`;
}

/** For sorting from the most to the least pressing. */
const statusRank = sql`case ${liveStatus} ${sql.join(
  PILE_STATUSES.map((status, rank) => sql`when ${sql.lit(status)} then ${sql.lit(rank)}`),
  sql` `,
)} end`;

/** A retired pile needs no tariff. */
const tariffProblem = sql<TariffProblem | null>`case when piles."retiredAtMs" is not null then null
  when piles."tariffId" is null then 'none' when ${hasOtherRegionsTariff} then 'otherRegion' end`;

/** The names come from subqueries, not joins, so that counting touches only the piles. */
function pilesToShow({ db, actor }: View) {
  return visiblePiles(db, actor).select((eb) => [
    eb.selectFrom('owners').select('name').whereRef('owners.id', '=', 'piles.ownerId').as('ownerName'),
    eb.selectFrom('tariffs').select('name').whereRef('tariffs.id', '=', 'piles.tariffId').as('tariffName'),
    eb
      .selectFrom('orders')
      .select(sql<number | null>`sum(${livePowerW})`.as('powerW'))
      .whereRef('orders.pileId', '=', 'piles.id')
      .where('endedBy', 'is', null)
      .as('powerW'),
    tariffProblem.as('tariffProblem'),
  ]);
}

export function pileFilters(db: Db, input: Partial<Given<typeof api.listPiles>>): Expression<SqlBool> {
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
  );
}

function showPile(row: Row<'piles'> & Pick<Pile, 'ownerName' | 'tariffName' | 'tariffProblem' | 'powerW'>): Pile {
  const online = row.linkId !== null;
  return {
    ...row,
    online,
    status: online ? row.status : 'offline',
    standing: row.retiredAtMs !== null ? 'retired' : online ? row.status : 'offline',
    ratedKw: row.ratedW / 1000,
    regionName: row.regionCode && divisionName(row.regionCode),
    plugAndCharge: !!row.plugAndCharge,
    clockIsUtc: !!row.clockIsUtc,
    lastSeenAt: isoOf(row.lastSeenAtMs),
    retiredAt: isoOf(row.retiredAtMs),
    createdAt: isoOf(row.createdAtMs),
  };
}

export function listPiles(view: View, input: Given<typeof api.listPiles>): Promise<Page<Pile>> {
  return paginate(pilesToShow(view).where(pileFilters(view.db, input)), input, {
    sorting: {
      code: 'code',
      status: statusRank,
      standing: sql`case when piles."retiredAtMs" is null then ${statusRank} else ${sql.lit(PILE_STATUSES.length)} end`,
      ratedKw: 'ratedW',
      installedOn: 'installedOn',
      lastSeenAt: 'lastSeenAtMs',
      createdAt: 'piles.createdAtMs',
    },
    newestFirst: input.code ? [sameText('code', input.code), 'piles.id'] : ['piles.id'],
    show: showPile,
  });
}

export async function getPile(view: View, id: number): Promise<OutputOf<typeof api.getPile>> {
  const pile = found(await pilesToShow(view).where('piles.id', '=', id).executeTakeFirst());
  const connectors = (await connectorsOf(view.db, id)).map((row) => ({ ...row, reportedAt: isoOf(row.reportedAtMs) }));
  return { ...showPile(pile), connectors };
}
