import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import type { Db } from '../src/server/platform/db/database';
import { POWER_W } from '../src/server/testing/light-piles/pile';
import { CHARGE_WH, READINGS_PER_CHARGE } from './piles';

const PATIENCE_MS = 60_000;

/** Waits for work that the product does in the background, and fails the run if it never comes right. */
export async function eventually<Value>(what: string, look: () => Promise<Value>, expected: Value): Promise<void> {
  const untilMs = performance.now() + PATIENCE_MS;
  for (let found = await look(); !isDeepStrictEqual(found, expected); found = await look()) {
    if (performance.now() > untilMs) {
      throw new Error(`${what}: expected ${JSON.stringify(expected)}, but found ${JSON.stringify(found)}`);
    }
    await sleep(250);
  }
}

/** Meter values that came with a start or a stop have no power, or no energy yet, and are not counted. */
export function expectReadings(db: Db, count: number): Promise<void> {
  const query = sql`select count(*) as count from readings where "powerW" = ${POWER_W} and "milliWh" > 0`;
  return eventually('Stored readings', async () => (await query.execute(db)).rows, [{ count }]);
}

/** There must be one order for each charge and no other, finished, with its energy, its bill and its readings. */
export async function expectCharges(db: Db, count: number): Promise<void> {
  const query = sql`
    select count(*) as orders, count(case when status = 'finished' and "energyWh" = ${CHARGE_WH} and "amountFen" > 0
      and "amountFen" = (select sum("electricityFen" + "serviceFen") from "billLines" where "orderId" = orders.id)
      then 1 end) as billed
    from orders`;
  await eventually('Stored orders', async () => (await query.execute(db)).rows, [{ orders: count, billed: count }]);
  await expectReadings(db, count * READINGS_PER_CHARGE);
}
