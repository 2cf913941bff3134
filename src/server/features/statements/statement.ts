import { type Expression, type SqlBool, sql } from 'kysely';
import { addMonths, monthStartMs } from '../../../calendar/months';
import type { Statement, StatementLine } from '../../../contract/statements/statements';
import { isoOf } from '../../kernel/lists';
import { referred } from '../../kernel/refusal';
import { groupsOf } from '../../platform/db/bulk-rows';
import { allOf, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { closingsFor, closingsOf, entriesOf } from './entries';
import { bandTotals, chargesIn, NO_SPLIT, splitOf, sumOf, totalsOf } from './sums';
import type { StatementEntry } from './tables';

/** How many of a month's orders stay out of statements, because they are in review or have not ended. */
export async function countWaiting(db: Db, zone: string, month: string, whose: Expression<SqlBool>): Promise<number> {
  const { count } = await db
    .selectFrom('orders')
    .select(sql<number>`count(*)`.as('count'))
    .where('status', 'in', ['charging', 'review'])
    .where('startedAtMs', '>=', monthStartMs(month, zone))
    .where('startedAtMs', '<', monthStartMs(addMonths(month, 1), zone))
    .where(whose)
    .executeTakeFirstOrThrow();
  return count;
}

async function countOmitted(db: Db, ownerId: number, month: string, carId: number | undefined): Promise<number> {
  const { count } = await db
    .selectFrom('statementOmissions')
    .select(sql<number>`count(*)`.as('count'))
    .where(allOf(equals('ownerId', ownerId), equals('month', month), equals('carId', carId)))
    .executeTakeFirstOrThrow();
  return count;
}

function linesOf(entries: StatementEntry[], month: string): StatementLine[] {
  const byStart = entries.toSorted((a, b) => a.startedAtMs - b.startedAtMs || a.orderId - b.orderId);
  const groups = groupsOf(byStart, ({ orderId, role, orderMonth }) => `${orderId} ${role} ${orderMonth}`);
  return [...groups.values()].flatMap((group) => {
    const [first] = group;
    const [bands, sum] = [bandTotals(group), sumOf(group)];
    // A correction that only moved a charge from one car to another leaves the owner's own statement as it was.
    if (!first || !(bands.length || Object.values(sum).some(Boolean))) return [];
    const { orderId, role, orderMonth, startedAtMs, pileCode, carName, refunded, trial } = first;
    return {
      ...sum,
      ...(role === 'host' ? NO_SPLIT : splitOf(sum)),
      orderId,
      role,
      bands,
      pileCode,
      carName,
      refunded: !!refunded,
      trial: !!trial,
      adjusts: orderMonth === month ? null : orderMonth,
      startedAt: isoOf(startedAtMs),
    };
  });
}

export async function statementOf(
  db: Db,
  zone: string,
  owner: Row<'owners'>,
  month: string,
  carId: number | undefined,
): Promise<Statement> {
  const cars = await db.selectFrom('cars').selectAll().where('ownerId', '=', owner.id).orderBy('id').execute();
  const car =
    carId === undefined
      ? null
      : referred(
          'carId',
          cars.find(({ id }) => id === carId),
        );
  const entries = (await entriesOf(db, zone, [owner.id], month)).filter((entry) => !car || entry.carId === car.id);
  const closing = closingsFor(await closingsOf(db), owner.id).find((closed) => closed.month >= month);
  const theirs = allOf(sql`${owner.id} in ("ownerId", "payerId")`, equals('carId', carId));
  return {
    ...totalsOf(entries, month),
    month,
    car,
    cars,
    ownerId: owner.id,
    ownerName: owner.name,
    phone: owner.phone,
    closedAt: isoOf(closing?.closedAtMs ?? null),
    waitingCount: closing
      ? await countOmitted(db, owner.id, month, carId)
      : await countWaiting(db, zone, month, theirs),
    bands: bandTotals(chargesIn(entries, month)),
    lines: linesOf(entries, month),
  };
}
