import { areaList } from '@vant/area-data';
import { sql } from 'kysely';
import { addDays, DAY_MS, dayOf, instantAt } from '../src/calendar/business-time';
import { foldCounters } from '../src/server/features/orders/fold-counters';
import { MEASURES } from '../src/server/features/orders/measures';
import { hashPileKey } from '../src/server/features/piles/keys';
import { inChunks } from '../src/server/platform/db/chunks';
import type { Db } from '../src/server/platform/db/database';
import { openDatabase, type StoreLocation } from '../src/server/platform/db/open';
import { createLog } from '../src/server/platform/monitoring/log';
import { readSettings } from '../src/server/platform/settings';
import type { Identity, Protocol } from '../src/server/testing/light-piles/pile';
import { emptyStore, TEST_PASSWORD } from '../src/server/testing/test-server';
import { prepareStore } from '../src/server/wiring/first-start';

const KEY = 'a-key-for-the-benchmark';
const ZONE = 'Asia/Shanghai';
export const TODAY = dayOf(Date.now(), ZONE);
const DAYS = 365;

export const codeOf = (number: number): string => `HP${String(number).padStart(8, '0')}`;

/** The card of a pile's owner, in hex so that a YKC pile can read it. */
export const cardOf = (code: string): string => `D1${code.slice(-8)}`;

/** Piles numbered from 1, which speak these protocols in turn. */
export function fleetOf(count: number, protocols: readonly Protocol[] = ['ocpp1.6']): Identity[] {
  return Array.from({ length: count }, (_, index) => {
    const protocol = protocols[index % protocols.length] as Protocol;
    const code = codeOf(index + 1);
    return { protocol, code: protocol === 'ykc' ? code.replace('HP', '420100') : code, key: KEY };
  });
}

const SURNAMES = '王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹';
const GIVEN = '伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华建国志文辉玲鹏飞宇浩凯健俊帆婷雪琳晨欣怡';

/** Names of three characters, each shared by one or two owners in 100,000. */
export function nameOf(number: number): string {
  const rest = Math.floor(number / SURNAMES.length);
  return `${SURNAMES[number % SURNAMES.length]}${GIVEN[rest % GIVEN.length]}${GIVEN[Math.floor(rest / GIVEN.length) % GIVEN.length]}`;
}

const digits = (number: number, length: number): string => String(number).padStart(length, '0');

/** What a caller can read out, all of it different from pile to pile. */
export function labelsOf(number: number): Record<'plate' | 'vin' | 'serialNumber' | 'iccid' | 'orderCode', string> {
  return {
    plate: `鄂A${'DF'[Math.floor(number / 100_000) % 2]}${digits(number % 100_000, 5)}`,
    vin: `LZZBENCH0S1${digits(number, 6)}`,
    serialNumber: `SN-2025-${digits(number, 6)}`,
    iccid: `8986042010250${digits(number, 7)}`,
    orderCode: `AZ${digits(number, 8)}`,
  };
}

const DISTRICTS = Object.keys(areaList.county_list);
export const regionOf = (number: number): string => DISTRICTS[(number * 7) % DISTRICTS.length] ?? '';

export interface Store {
  location: StoreLocation;
  db: Db;
  remove(): Promise<void>;
}

/**
 * A new store whose piles each have an owner with a card, and whose first `pilesWithOrders` piles share the orders.
 * It is filled directly, because the API would take an hour.
 */
export async function seededStore(
  postgresUrl: string | undefined,
  fleet: Identity[],
  orders = 0,
  pilesWithOrders = fleet.length,
): Promise<Store> {
  const { location, remove } = await emptyStore(postgresUrl ?? '');
  const settings = readSettings({ ...location, adminPassword: TEST_PASSWORD });
  const db = await openDatabase(settings, createLog(settings));
  await prepareStore(db, settings);
  await db.transaction().execute(async (tx) => {
    await addPiles(tx, fleet);
    if (!orders) return;
    await addOrders(tx, pilesWithOrders, orders);
    await addInstallations(tx, fleet.length);
  });
  if (postgresUrl && orders) {
    // As the leader would have done long ago.
    await db.transaction().execute(foldCounters);
    // PostgreSQL does this by itself within a minute.
    await sql`vacuum analyze`.execute(db);
  }
  return { location, db, remove: () => db.destroy().then(remove) };
}

async function addPiles(tx: Db, fleet: Identity[]): Promise<void> {
  const createdAtMs = Date.now();
  const keyHash = hashPileKey(Buffer.from(KEY));
  for (const chunk of inChunks(fleet.map((identity, index) => ({ ...identity, number: index + 1 })))) {
    const owners = chunk.map(({ number }) => ({
      name: nameOf(number),
      phone: String(13_900_000_000 + number),
      createdAtMs,
    }));
    const piles = chunk.map(({ number, code, protocol }) => ({
      code,
      protocol,
      ratedW: 7000,
      ownerId: number,
      tariffId: 1,
      regionCode: regionOf(number),
      model: `Model ${number % 7}`,
      firmware: `2.${number % 3}.0`,
      serialNumber: labelsOf(number).serialNumber,
      iccid: labelsOf(number).iccid,
      keyHash: protocol === 'ykc' ? null : keyHash,
      createdAtMs,
    }));
    const cards = chunk.map(({ number, code }) => ({ tag: cardOf(code), ownerId: number, createdAtMs }));
    await tx.insertInto('owners').values(owners).execute();
    await tx.insertInto('piles').values(piles).execute();
    await tx.insertInto('cards').values(cards).execute();
  }
  await sql`insert into "cardHolders" (tag, "fromMs", "ownerId") select tag, 0, "ownerId" from cards`.execute(tx);
  await sql`insert into ownerships ("pileId", "fromMs", "ownerId") select id, 0, "ownerId" from piles`.execute(tx);
  await sql`insert into "pileTariffs" ("pileId", "fromMs", "tariffId") select id, 0, 1 from piles`.execute(tx);
}

/** A year of finished orders, with one in 500 in review and one in 50 flagged. They have no readings or lines. */
async function addOrders(tx: Db, piles: number, count: number): Promise<void> {
  for (let index = 0; index < DAYS; index++) {
    const day = addDays(TODAY, index - DAYS);
    const [first, next] = [index, index + 1].map((each) => Math.round((each * count) / DAYS)) as [number, number];
    const startMs = sql.raw(`(${instantAt(day, 0, ZONE)} + (n - ${first}) * ${Math.floor(DAY_MS / (next - first))})`);
    await sql`
      insert into orders ("pileId", connector, "startKey", "startMethod", "ownerId", "payerId", "regionCode", "ratedW",
        "startArrivedAtMs", "startedAtMs", "endedAtMs", "prunedAtMs", day, "endedBy", "notedFlags", status, flags,
        "energyWh", "amountFen")
      with recursive numbers (n) as (
        select cast(${first} as bigint) union all select n + 1 from numbers where n + 1 < ${next})
      select id, 1, cast(n as text), 'plug', "ownerId", "ownerId", "regionCode", 7000,
        ${startMs}, ${startMs}, ${startMs} + 18000000, 1, ${day}, 'pile', '[]',
        case when n % 500 = 0 then 'review' else 'finished' end,
        case when n % 50 = 0 then '["clockWrong"]' else '[]' end,
        5000 + n * 7919 % 30000, (5000 + n * 7919 % 30000) / 20
      from numbers cross join piles where piles.id = n * 7 % ${piles} + 1`.execute(tx);
  }
  const measures = MEASURES.map((name) =>
    name === 'orders' ? 'count(*)' : `sum("${name.endsWith('Fen') ? 'amountFen' : 'energyWh'}")`,
  );
  await sql`
    insert into "dailyTotals" (day, "departmentId", province, ${sql.join(MEASURES.map((name) => sql.ref(name)))})
    select day, 0, substr("regionCode", 1, 2), ${sql.raw(measures.join(', '))}
    from orders where status = 'finished' group by 1, 3`.execute(tx);
}

/** Gives each owner a car, and the finished work order by which their pile came. */
async function addInstallations(tx: Db, piles: number): Promise<void> {
  const createdAtMs = Date.now();
  for (const numbers of inChunks(Array.from({ length: piles }, (_, index) => index + 1))) {
    const cars = numbers.map((ownerId) => ({
      ownerId,
      vin: labelsOf(ownerId).vin,
      plate: labelsOf(ownerId).plate,
      createdAtMs,
    }));
    await tx.insertInto('cars').values(cars).execute();
    const done = { kind: 'install', stage: 'done', createdAtMs, endedAtMs: createdAtMs } as const;
    const orders = numbers.map((id) => ({
      ...done,
      ownerId: id,
      pileId: id,
      carId: id,
      orderCode: labelsOf(id).orderCode,
    }));
    await tx.insertInto('workOrders').values(orders).execute();
  }
}
