import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Text } from '../../../contract/kernel/text';
import { PileFilter } from '../../../contract/piles/pile-choice';
import type * as api from '../../../contract/piles/pile-groups';
import type { PileGroup, PileGrouping } from '../../../contract/piles/pile-groups';
import { refuseClients } from '../../kernel/actor';
import type { Page } from '../../kernel/lists';
import { pageFrom } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { countWhere } from '../../platform/db/conditions';
import { visibleFirms } from '../firms/queries';
import { divisionName } from '../regions/divisions';
import { FIRMS_DEPARTMENTS, pileFilters } from './filters';
import { visiblePiles } from './find';

type Named = Pick<PileGroup, 'name' | 'filter'>;

interface Grouping {
  /** As text, and null where it is not known. */
  key: RawBuilder<string | null>;
  describe(key: string): Named;
}

const UNKNOWN: Text = { zh: '未知', en: 'Not known' };
const NONE: Text = { zh: '无', en: 'None' };

/** In the order in which they are listed. */
const ABSENCES: { name: Text; filter: PileGroup['filter'] }[] = [
  { name: { zh: '在线', en: 'Online' }, filter: { online: 'true', retired: 'false' } },
  { name: { zh: '离线不足 1 天', en: 'Offline under a day' }, filter: { offlineUnderDays: '1' } },
  { name: { zh: '离线 1 至 7 天', en: 'Offline 1 to 7 days' }, filter: { offlineDays: '1', offlineUnderDays: '7' } },
  { name: { zh: '离线 7 至 30 天', en: 'Offline 7 to 30 days' }, filter: { offlineDays: '7', offlineUnderDays: '30' } },
  { name: { zh: '离线 30 天以上', en: 'Offline 30 days or more' }, filter: { offlineDays: '30' } },
  { name: { zh: '从未连接', en: 'Never connected' }, filter: { neverConnected: 'true' } },
  { name: { zh: '已退役', en: 'Retired' }, filter: { retired: 'true' } },
];

/** A pile with only a province has no city. */
export const cityCodeOfPile = sql<string | null>`case
  when piles."regionCode" not like '%0000' then substr(piles."regionCode", 1, 4) || '00' end`;

function byAbsence(view: View): Grouping {
  const cases = ABSENCES.map(
    ({ filter }, index) => sql`when ${pileFilters(view, PileFilter.parse(filter))} then ${sql.lit(String(index))}`,
  );
  return {
    key: sql`case ${sql.join(cases, sql` `)} end`,
    describe(key) {
      const { name, filter } = found(ABSENCES[Number(key)]);
      return { name: name[view.language], filter };
    },
  };
}

function byParty(name: 'clientId' | 'firmId', column: string, parties: { id: number; name: string }[]): Grouping {
  return {
    key: sql`cast(${sql.ref(column)} as text)`,
    describe: (key) => ({ name: parties.find(({ id }) => id === Number(key))?.name ?? key, filter: { [name]: key } }),
  };
}

async function groupingOf(view: View, by: PileGrouping): Promise<Grouping> {
  const { db, actor } = view;
  switch (by) {
    case 'offline':
      return byAbsence(view);
    case 'city':
      return { key: cityCodeOfPile, describe: (code) => ({ name: divisionName(code), filter: { regionCode: code } }) };
    case 'client':
      return byParty('clientId', 'piles.clientId', await db.selectFrom('clients').select(['id', 'name']).execute());
    case 'firm':
      refuseClients(actor);
      return byParty('firmId', 'firmOf.firmId', await visibleFirms(db, actor).execute());
    default:
      // Appending nothing keeps SQLite from fetching every pile through the index on models.
      return { key: sql`${sql.ref(`piles.${by}`)} || ''`, describe: (name) => ({ name, filter: { [by]: name } }) };
  }
}

/** The largest group comes first, except by days offline. */
export async function listPileGroups(view: View, input: Given<typeof api.listPileGroups>): Promise<Page<PileGroup>> {
  const { by } = input;
  const { key, describe } = await groupingOf(view, by);
  const firmOf = sql<{ id: number; firmId: number }>`${FIRMS_DEPARTMENTS}`.as('firmOf');
  const rows = await visiblePiles(view.db, view.actor)
    .$if(by === 'firm', (piles) => piles.leftJoin(firmOf, 'firmOf.id', 'piles.departmentId'))
    .clearSelect()
    .select([
      key.as('key'),
      sql<number>`count(*)`.as('piles'),
      countWhere(sql`"linkId" is not null`).as('online'),
      countWhere(sql`"linkId" is not null and status = 'faulted'`).as('faulted'),
    ])
    .where(pileFilters(view, input))
    .groupBy(sql`1`)
    .orderBy(by === 'offline' ? sql`1` : sql`2 desc, 1`)
    .execute();
  const unknown = { name: (by === 'client' || by === 'firm' ? NONE : UNKNOWN)[view.language], filter: { lacks: by } };
  return pageFrom(
    rows.map((row, index) => ({ id: index + 1, ...row, ...(row.key === null ? unknown : describe(row.key)) })),
    input,
  );
}
