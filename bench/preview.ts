import { setTimeout as sleep } from 'node:timers/promises';
import { addDays } from '../src/calendar/business-time';
import { IMPORTS } from '../src/contract/imports/imports';
import { upload, workbook } from '../src/server/testing/test-files';
import { detail, figure, median, timed, verdict } from './report';
import { scaled, TURNS } from './scale';
import { codeOf, fleetOf, seededStore, TODAY } from './seed';
import { type Product, startProduct } from './servers';

const PILES = scaled(1000);
const ROWS = scaled(199_000);

function history(): Promise<Buffer> {
  const days = Array.from({ length: Math.ceil(ROWS / PILES) }, (_, index) => addDays(TODAY, -2 - index));
  const rows = Array.from({ length: ROWS }, (_, row) => {
    const times = ['18:00', '23:30'].map((clock) => new Date(`${days[Math.floor(row / PILES)]}T${clock}Z`));
    return [`A${row}`, codeOf(1 + (row % PILES)), ...times, 10 + (row % 2000) / 100];
  });
  return workbook({ 订单: [['原订单号', '桩编号', '开始时间', '结束时间', '电量(kWh)'], ...rows] });
}

async function peakMbDuring(product: Product, work: Promise<unknown>): Promise<number> {
  const ended = work.then(() => true);
  let peakMb = 0;
  while (!(await Promise.race([ended, sleep(100)]))) peakMb = Math.max(peakMb, product.peakMb());
  return Math.max(peakMb, product.peakMb());
}

/** Every turn has a new process, so that it does not inherit the last one's peak. */
export async function preview(postgresUrl: string | undefined): Promise<void> {
  const store = await seededStore(postgresUrl, fleetOf(PILES));
  const file = upload(await history(), {}, 'orders.xlsx');
  const peaksMb: number[] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    const product = await startProduct(store.location);
    const beforeMb = product.residentMb();
    const previewing = timed(async () => {
      const { total, unreadable } = await product.call(IMPORTS.order.preview, file as never);
      if (total !== ROWS || unreadable) throw new Error(`The preview has ${total} rows, ${unreadable} unreadable`);
    });
    const peakMb = await peakMbDuring(product, previewing);
    peaksMb.push(peakMb);
    detail(`${figure(peakMb)} MB, from ${figure(beforeMb)} before; it took ${figure((await previewing) / 1000)} s`);
    await product.stop();
  }
  verdict(`Most MB resident to preview an xlsx of ${figure(ROWS)} rows`, median(peaksMb), { atMost: 400 });
  await store.remove();
}
