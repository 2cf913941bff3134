import type { Expression, SqlBool } from 'kysely';
import { sql } from 'kysely';
import { addMonths, monthOf, monthStartMs } from '../../../calendar/months';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/statements/statements';
import type { Statement } from '../../../contract/statements/statements';
import { isoOf, paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { groupsOf } from '../../platform/db/bulk-rows';
import { allOf, anyOf } from '../../platform/db/conditions';
import { findOwner, ownerMatches, visibleOwners } from '../owners/queries';
import { closingsOf, entriesOf } from './entries';
import { countWaiting, statementOf } from './statement';
import { totalsOf } from './sums';

export const lastMonth = (zone: string): string => addMonths(monthOf(Date.now(), zone), -1);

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

export async function listStatements(
  { db, actor, zone }: View,
  input: Given<typeof api.listStatements>,
): Promise<OutputOf<typeof api.listStatements>> {
  const { keyword, month = lastMonth(zone) } = input;
  const owners = visibleOwners(db, actor).where(
    allOf(wasCustomerBy(month, zone), keyword && ownerMatches(db, keyword)),
  );
  const { list, total } = await paginate(owners, input, {
    sorting: { ownerName: 'name' },
    newestFirst: ['id'],
    show: ({ id, name, phone }) => ({ id, month, ownerName: name, phone }),
  });
  const ownerIds = list.map(({ id }) => id);
  const entries = groupsOf(await entriesOf(db, zone, ownerIds, month), ({ ownerId }) => ownerId);
  return { total, list: list.map((owner) => ({ ...owner, ...totalsOf(entries.get(owner.id) ?? [], month) })) };
}

export async function getStatement(
  { db, actor, zone }: View,
  { ownerId, carId, month = lastMonth(zone) }: Given<typeof api.getStatement>,
): Promise<Statement> {
  return statementOf(db, zone, found(await findOwner(db, actor, ownerId)), month, carId);
}

export async function getStatementMonth(
  { db, actor, zone }: View,
  month = lastMonth(zone),
): Promise<OutputOf<typeof api.getStatementMonth>> {
  const closing = (await closingsOf(db)).find((closed) => closed.month >= month);
  const whileOpen = month > lastMonth(zone) ? 'running' : 'open';
  const onceClosed = closing?.reachedOwnerId === null ? 'closed' : 'closing';
  return {
    month,
    state: closing ? onceClosed : whileOpen,
    closedAt: isoOf(closing?.closedAtMs ?? null),
    closedBy: closing?.closedBy ?? null,
    waitingCount: await countWaiting(db, zone, month, mayRead.orders(actor)),
  };
}
