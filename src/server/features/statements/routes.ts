import { type Expression, type SqlBool, sql } from 'kysely';
import { addMonths, monthOf, monthStartMs } from '../../../calendar/months';
import { closeMonth, getStatement, getStatementMonth, listStatements } from '../../../contract/statements/statements';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import { inScope, seesEverything } from '../../kernel/actor';
import { isoOf, paginate } from '../../kernel/lists';
import { maskPhone } from '../../kernel/masking';
import { findInScope } from '../../kernel/records';
import { found, Refusal } from '../../kernel/refusal';
import { allOf, anyOf } from '../../platform/db/conditions';
import { ownerMatches } from '../owners/queries';
import { beginClosing, freezeNextLot } from './closing';
import { closingsOf, entriesOf } from './entries';
import { countWaiting, statementOf } from './statement';
import { groupsOf, totalsOf } from './sums';

const lastMonth = (zone: string): string => addMonths(monthOf(Date.now(), zone), -1);

/** Someone who was registered after a month has a statement for it only if earlier charges are theirs. */
function wasCustomerBy(month: string, zone: string): Expression<SqlBool> {
  const endMs = monthStartMs(addMonths(month, 1), zone);
  const charged = (whose: Expression<SqlBool>): Expression<SqlBool> =>
    sql`exists (select 1 from orders where ${whose} and "startedAtMs" < ${endMs})`;
  return anyOf(
    sql`owners."createdAtMs" < ${endMs}`,
    charged(sql`orders."ownerId" = owners.id`),
    charged(sql`orders."payerId" = owners.id and "shareId" is not null`),
    sql`exists (select 1 from "statementEntries" where "ownerId" = owners.id and month = ${month})`,
  );
}

export const statementRoutes: Route[] = [
  handlerRoute(listStatements, async ({ db, zone }, { input, actor }) => {
    const { keyword, month = lastMonth(zone) } = input;
    const owners = db
      .selectFrom('owners')
      .select(['id', 'name', 'phone'])
      .where(
        allOf(inScope(actor, 'owners.departmentId'), wasCustomerBy(month, zone), keyword && ownerMatches(db, keyword)),
      );
    const { list, total } = await paginate(owners, input, {
      sorting: { ownerName: 'name' },
      newestFirst: ['id'],
      show: ({ id, name, phone }) => ({ id, month, ownerName: name, phone: phone && maskPhone(phone) }),
    });
    const entries = groupsOf(
      await entriesOf(
        db,
        zone,
        list.map(({ id }) => id),
        month,
      ),
      ({ ownerId }) => ownerId,
    );
    return { total, list: list.map((owner) => ({ ...owner, ...totalsOf(entries.get(owner.id) ?? [], month) })) };
  }),

  handlerRoute(getStatement, async ({ db, zone }, { input: { ownerId, carId, month = lastMonth(zone) }, actor }) =>
    statementOf(db, zone, found(await findInScope(db, actor, 'owners', ownerId)), month, carId),
  ),

  handlerRoute(getStatementMonth, async ({ db, zone }, { input: { month = lastMonth(zone) }, actor }) => {
    const closing = (await closingsOf(db)).find((closed) => closed.month >= month);
    const whileOpen = month > lastMonth(zone) ? 'running' : 'open';
    const onceClosed = closing?.reachedOwnerId === null ? 'closed' : 'closing';
    return {
      month,
      state: closing ? onceClosed : whileOpen,
      closedAt: isoOf(closing?.closedAtMs ?? null),
      closedBy: closing?.closedBy ?? null,
      waitingCount: await countWaiting(db, zone, month, inScope(actor, 'departmentId')),
    } as const;
  }),

  handlerRoute(
    closeMonth,
    async ({ zone, commit, hints }, { input: { month }, actor, change }) => {
      if (!seesEverything(actor)) {
        throw new Refusal(403, 'needsWholeScope', {
          zh: '关账影响所有部门，只限本部门的账号不能操作',
          en: 'Closing affects every department, so an account that is limited to one cannot do it',
        });
      }
      await change(({ tx, audit }) => {
        audit({ subject: month });
        return beginClosing(tx, zone, month, actor.name, Date.now());
      });
      while (await commit((tx) => freezeNextLot(tx, zone), { chore: 'closing' }));
      hints.publish('statement');
      return null;
    },
    { message: { zh: '已关账', en: 'Closed' } },
  ),
];
