import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import { dayOf } from '../../../calendar/business-time';
import type * as api from '../../../contract/firms/firms';
import { mayCall } from '../../../contract/kernel/access';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Actor } from '../../kernel/actor';
import type { Page } from '../../kernel/lists';
import { paginate } from '../../kernel/lists';
import { referred } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { allOf, among, contains, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { divisionName, divisionsAround } from '../regions/divisions';

export type NamedFirm = Row<'firms'> & { name: string };

/** Whoever asks. */
export function allFirms(db: Db) {
  return db
    .selectFrom('firms')
    .innerJoin('departments', 'departments.id', 'firms.departmentId')
    .selectAll('firms')
    .select('departments.name');
}

export function visibleFirms(db: Db, actor: Actor) {
  return allFirms(db).where(mayRead.firms(actor));
}

export function findFirm(db: Db, actor: Actor, id: number): Promise<NamedFirm | undefined> {
  return visibleFirms(db, actor).where('firms.id', '=', id).executeTakeFirst();
}

/** The firm that a field names, or a refusal at that field. */
export async function chosenFirm(db: Db, actor: Actor, id: number): Promise<NamedFirm> {
  return referred('firmId', await findFirm(db, actor, id));
}

/** The name of the firm whose id is in a column, or null. */
export function firmNameOf(column: string): RawBuilder<string | null> {
  return sql`(select named.name from firms as firm join departments as named on named.id = firm."departmentId"
    where firm.id = ${sql.ref(column)})`;
}

/** The firms with what decides whether they can take more work. */
export function firmsWithLoad({ db, actor, zone }: Pick<View, 'db' | 'actor' | 'zone'>) {
  const count = (table: string, where = sql`true`): RawBuilder<number> =>
    sql`(select count(*) from ${sql.table(table)} where "firmId" = firms.id and ${where})`;
  return visibleFirms(db, actor).select([
    count('workOrders', sql`"endedAtMs" is null`).as('openWorkOrders'),
    count('devices', sql`state = 'inStock'`).as('devicesInStock'),
    count('electricians').as('electricians'),
    count('electricians', sql`"validUntil" >= ${dayOf(Date.now(), zone)}`).as('certified'),
  ]);
}

/** Whether a firm's territory holds all of a region. */
export function serves({ territory }: Row<'firms'>, regionCode: string): boolean {
  const around = divisionsAround(regionCode);
  return (JSON.parse(territory) as string[]).some((code) => around.includes(code));
}

export async function listFirms(view: View, input: Given<typeof api.listFirms>): Promise<Page<api.Firm>> {
  const { id, name, regionCode } = input;
  const touches = (firm: Row<'firms'>, code: string): boolean =>
    serves(firm, code) || (JSON.parse(firm.territory) as string[]).some((own) => divisionsAround(own).includes(code));
  const inRegion = regionCode && (await allFirms(view.db).execute()).filter((firm) => touches(firm, regionCode));
  const filters = allOf(
    equals('firms.id', id),
    name && contains('departments.name', name),
    inRegion &&
      among(
        'firms.id',
        inRegion.map((firm) => firm.id),
      ),
  );
  return paginate(firmsWithLoad(view).where(filters), input, {
    sorting: { name: 'departments.name', openWorkOrders: 'openWorkOrders' },
    newestFirst: ['firms.id'],
    show(row) {
      const territory: string[] = JSON.parse(row.territory);
      return {
        ...row,
        territory,
        territoryNames: territory.map(divisionName),
        contacts: JSON.parse(row.contacts),
        takesWork: !!row.takesWork,
        rateCard: mayCall(view.actor, 'read:firmPay') ? JSON.parse(row.rateCard) : null,
      };
    },
  });
}

export async function listFirmChoices({ db, actor }: View): Promise<OutputOf<typeof api.listFirmChoices>> {
  const firms = await visibleFirms(db, actor).orderBy('firms.id').execute();
  return { list: firms.map((firm) => ({ ...firm, takesWork: !!firm.takesWork })), total: firms.length };
}
