import { sql } from 'kysely';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/piles/piles';
import { PILE_STATUSES, type Pile, type PileStatus } from '../../../contract/piles/piles';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { sameText } from '../../platform/db/conditions';
import type { Row } from '../../platform/db/database';
import { divisionName } from '../regions/divisions';
import { livePowerW } from './charging';
import { connectorsOf } from './connectors';
import { pileFilters, tariffProblem } from './filters';
import { visiblePiles } from './find';

/** An offline pile's last reported status no longer holds. */
export const liveStatus = sql<PileStatus>`case when piles."linkId" is null then 'offline' else piles.status end`;

/** For sorting from the most to the least pressing. */
const statusRank = sql`case ${liveStatus} ${sql.join(
  PILE_STATUSES.map((status, rank) => sql`when ${sql.lit(status)} then ${sql.lit(rank)}`),
  sql` `,
)} end`;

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
  return paginate(pilesToShow(view).where(pileFilters(view, input)), input, {
    sorting: {
      code: 'code',
      status: statusRank,
      standing: sql`case when piles."retiredAtMs" is null then ${statusRank} else ${sql.lit(PILE_STATUSES.length)} end`,
      ratedKw: 'ratedW',
      installedOn: 'installedOn',
      lastSeenAt: 'lastSeenAtMs',
      createdAt: 'piles.createdAtMs',
      model: 'model',
      firmware: 'firmware',
      simExpiresOn: 'simExpiresOn',
      meterExpiresOn: 'meterExpiresOn',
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
