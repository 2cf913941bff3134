import { sql } from 'kysely';
import type { Bill } from '../../../../pricing/bill';
import type { Db, Row } from '../../../platform/db/database';
import { precompiled } from '../../../platform/db/precompiled';
import type { Measure } from '../measures';
import { HOUR_MEASURES, MEASURES } from '../measures';

type Contribution = Partial<Record<Measure, number>>;
type Placed = Pick<Row<'orders'>, 'day' | 'departmentId' | 'regionCode' | 'rolledUp'>;

/** What a finished order adds to the daily totals. The order keeps this, so that exactly it can be taken out again. */
export function contributionOf(bill: Bill, whByHour: number[]): string {
  const contribution: Contribution = { orders: 1, amountFen: bill.amountFen };
  const add = (measure: Measure, amount: number): void => {
    if (amount) contribution[measure] = (contribution[measure] ?? 0) + amount;
  };
  for (const line of bill.lines) {
    add('energyWh', line.energyWh);
    add(`${line.band}Wh`, line.energyWh);
    add(`${line.band}Fen`, line.electricityFen + line.serviceFen);
  }
  for (const [hour, energyWh] of whByHour.entries()) add(`hour${hour}Wh`, energyWh);
  return JSON.stringify(contribution);
}

export function hoursIn(rolledUp: string | null): number[] {
  const contribution: Contribution = JSON.parse(rolledUp ?? '{}');
  return HOUR_MEASURES.map((measure) => contribution[measure] ?? 0);
}

/** Follows a change to an order in its own transaction, so that the totals never disagree with the orders. */
export async function rollUp(tx: Db, before: Placed, after: Placed): Promise<void> {
  await addContribution(tx, before, -1);
  await addContribution(tx, after, 1);
}

/** Moves orders to another department or region, with their contribution to the totals. */
export async function relocate(
  tx: Db,
  orders: (Placed & { id: number })[],
  place: Partial<Pick<Placed, 'departmentId' | 'regionCode'>>,
): Promise<void> {
  for (const order of orders) {
    await tx.updateTable('orders').set(place).where('id', '=', order.id).execute();
    await rollUp(tx, order, { ...order, ...place });
  }
}

const addToTotals = precompiled((db, totals: Row<'dailyTotals'>) =>
  db
    .insertInto('dailyTotals')
    .values(totals)
    .onConflict((conflict) =>
      conflict
        .columns(['day', 'departmentId', 'province'])
        .doUpdateSet(
          Object.fromEntries(
            MEASURES.map((name) => [name, sql<never>`"dailyTotals".${sql.ref(name)} + excluded.${sql.ref(name)}`]),
          ),
        ),
    ),
);

async function addContribution(
  tx: Db,
  { day, departmentId, regionCode, rolledUp }: Placed,
  sign: 1 | -1,
): Promise<void> {
  if (rolledUp === null) return;
  const contribution: Contribution = JSON.parse(rolledUp);
  const measures = Object.fromEntries(MEASURES.map((name) => [name, sign * (contribution[name] ?? 0)]));
  const place = { day, departmentId: departmentId ?? 0, province: regionCode?.slice(0, 2) ?? '' };
  await addToTotals(tx, { ...place, ...(measures as Record<Measure, number>) });
}
