import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { addDays } from '../src/calendar/business-time';
import {
  getRepricing,
  previewReprice,
  type Repricing,
  type RepricingStatus,
  reprice,
} from '../src/contract/corrections/repricing';
import { getImport, IMPORTS } from '../src/contract/imports/imports';
import { editTariff } from '../src/contract/tariffs/tariffs';
import { MESSAGES_KEPT } from '../src/server/features/connections/message-log';
import type { Db } from '../src/server/platform/db/database';
import { upload } from '../src/server/testing/test-files';
import { closeAll, readingPiles } from './piles';
import { detail, figure, percentile, timed, verdict } from './report';
import { scaled } from './scale';
import { codeOf, fleetOf, seededStore, TODAY } from './seed';
import { type Product, startProduct } from './servers';
import { underLoad } from './steady-load';

const PILES = scaled(1000);
const ROWS = scaled(100_000);
const READING_EVERY_MS = 1000;
const QUIET_MS = scaled(30_000, READING_EVERY_MS);

const p99 = (waitsMs: number[]): number => percentile(waitsMs, 99);

function history(): string {
  const rows = Array.from({ length: ROWS }, (_, row) => {
    const day = addDays(TODAY, -2 - Math.floor(row / PILES));
    return `${row},${codeOf(1 + (row % PILES))},${day} 18:00,${day} 23:30,${10 + (row % 20)}`;
  });
  return ['原订单号,桩编号,开始时间,结束时间,电量(kWh)', ...rows].join('\n');
}

/** Fills the piles' message logs first. A full log costs more to keep, and would otherwise fill up during a job. */
async function fillMessageLogs(db: Db): Promise<void> {
  await sql`
    insert into "pileMessages" ("pileId", "atMs", direction, action, request, reply)
    with recursive lines (n) as (select 1 union all select n + 1 from lines where n < ${MESSAGES_KEPT})
    select id, ${sql.lit(Date.now())}, 'in', 'MeterValues', ${sql.lit('x'.repeat(300))}, '{}'
    from lines cross join piles order by n, id`.execute(db);
}

async function importOrders(product: Product, file: FormData): Promise<void> {
  const { id } = await product.call(IMPORTS.order.start, file as never);
  for (;;) {
    await sleep(1000);
    const { status, added } = await product.call(getImport, { id });
    if (status === 'running') continue;
    if (added !== ROWS) throw new Error(`The import added ${added} of ${ROWS} rows`);
    return;
  }
}

async function exportOrders({ url, token }: Product): Promise<void> {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(`${url}/api/order/getList/export?imported=true`, { headers });
  let lines = 0;
  for await (const chunk of response.body ?? []) for (const byte of chunk) if (byte === 10) lines++;
  if (lines !== ROWS + 1) throw new Error(`The export has ${lines} lines`);
}

/** Moves the imported orders to another tariff, as the console does: a preview, and then its confirmation. */
async function repriceOrders(product: Product): Promise<void> {
  const periods = [{ band: 'flat', from: '00:00', to: '24:00', price: '0.61' } as const];
  const { id: toTariffId } = await product.call(editTariff, { name: 'Another', periods });
  const request = { from: '2000-01-01', to: addDays(TODAY, -2), reason: 'Benchmark', tariffId: 1, toTariffId };
  const { id } = await product.call(previewReprice, request);
  async function reached(status: RepricingStatus): Promise<Repricing> {
    for (; ; await sleep(1000)) {
      const repricing = await product.call(getRepricing, { id });
      if (repricing.status === status) return repricing;
    }
  }
  await reached('previewed');
  await product.call(reprice, { ...request, previewId: id });
  const { done } = await reached('done');
  if (done !== ROWS) throw new Error(`The repricing changed ${done} of ${ROWS} orders`);
}

export async function bulk(postgresUrl: string | undefined): Promise<void> {
  const fleet = fleetOf(PILES);
  const store = await seededStore(postgresUrl, fleet);
  await fillMessageLogs(store.db);
  const product = await startProduct(store.location);
  const piles = await readingPiles(product, fleet);
  const file = upload(history());
  const waitsDuring = (work: () => Promise<unknown>): Promise<number[]> => underLoad(piles, READING_EVERY_MS, work);
  const quietWaits = (): Promise<number[]> => waitsDuring(() => sleep(QUIET_MS));
  // The first spell only warms the server up.
  await quietWaits();

  let before = await quietWaits();
  const jobs = {
    import: () => importOrders(product, file),
    export: () => exportOrders(product),
    repricing: () => repriceOrders(product),
  };
  for (const [name, job] of Object.entries(jobs)) {
    let tookMs = 0;
    const during = await waitsDuring(async () => {
      tookMs = await timed(job);
    });
    const after = await quietWaits();
    const spells = [before, during, after].map((waits) => figure(p99(waits))).join(', ');
    const quietMs = p99([...before, ...after]);
    detail(`p99 before, during and after: ${spells} ms; ${figure(quietMs)} in both quiet spells together`);
    detail(`the ${name} took ${figure(tookMs / 1000)} s`);
    verdict(`Piles' p99 wait during a ${figure(ROWS)}-row ${name}, against that without`, p99(during) / quietMs, {
      atMost: 3,
    });
    before = after;
  }

  closeAll(piles);
  await product.stop();
  await store.remove();
}
