import { sql } from 'kysely';
import { MINUTE_MS } from '../src/calendar/business-time';
import { listOrders, type OrderStatus } from '../src/contract/orders/orders';
import type { Db } from '../src/server/platform/db/database';
import { dialLightPile } from '../src/server/testing/light-piles/dial';
import { type Identity, POWER_W } from '../src/server/testing/light-piles/pile';
import { scaled } from './scale';
import { cardOf } from './seed';
import type { Product } from './servers';
import { eventually } from './stored';

/** One a minute for a year. */
export const LONG_CHARGE_READINGS = scaled(525_000);
const WH_PER_MINUTE = POWER_W / 60;
/** Few enough that the product, which writes to the same store, is not locked out for long. */
const ROWS_AT_ONCE = 25_000;

/**
 * Starts an OCPP 1.6 charge a year ago, and puts its readings straight into their table. Returns the work to watch:
 * one more reading and then the stop, each followed until the order shows it.
 */
export async function prepareLongCharge(product: Product, db: Db, identity: Identity): Promise<() => Promise<void>> {
  const pile = dialLightPile(product, identity);
  const startMs = Date.now() - (LONG_CHARGE_READINGS + 10) * MINUTE_MS;
  const charge = { number: 1, tag: cardOf(identity.code), startMs, startWh: 0 };
  await pile.boot();
  await pile.start(charge);
  const orderNow = async () => (await product.call(listOrders, { pileCode: identity.code })).list[0];
  const id = (await orderNow())?.id;

  for (let first = 1; first <= LONG_CHARGE_READINGS; first += ROWS_AT_ONCE) {
    const last = Math.min(first + ROWS_AT_ONCE - 1, LONG_CHARGE_READINGS);
    const atMs = `${startMs} + n * ${MINUTE_MS}`;
    const rows = `
      with recursive minutes (n) as (select cast(${first} as bigint) union all select n + 1 from minutes where n < ${last})
      select ${id}, ${atMs}, n * ${WH_PER_MINUTE * 1000}, ${POWER_W}, ${atMs} from minutes`;
    await sql`insert into readings ("orderId", "reportedAtMs", "milliWh", "powerW", "arrivedAtMs") ${sql.raw(rows)}`.execute(
      db,
    );
  }

  async function send(message: 'read' | 'stop', sequence: number, status: OrderStatus): Promise<void> {
    const energyWh = sequence * WH_PER_MINUTE;
    await pile[message](charge, { sequence, atMs: startMs + sequence * MINUTE_MS, energyWh });
    const look = () => orderNow().then((order) => [order?.status, order?.energyWh]);
    await eventually('The long charge', look, [status, energyWh]);
  }
  return async () => {
    await send('read', LONG_CHARGE_READINGS + 1, 'charging');
    await send('stop', LONG_CHARGE_READINGS + 2, 'finished');
    pile.close();
  };
}
