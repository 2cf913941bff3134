import { addDays } from '../src/calendar/business-time';
import type { Endpoint } from '../src/contract/kernel/endpoint';
import { listOrders } from '../src/contract/orders/orders';
import { listPileGroups } from '../src/contract/piles/pile-groups';
import { listPiles } from '../src/contract/piles/piles';
import { getDashboard } from '../src/contract/reports/dashboard';
import { getFleetHealth } from '../src/contract/reports/fleet-health';
import { getOverview } from '../src/contract/reports/overview';
import { search } from '../src/contract/reports/search';
import { getDiagnosis } from '../src/contract/service-desk/diagnosis';
import { detail, figure, percentile, timed, verdict } from './report';
import { scaled } from './scale';
import { cardOf, codeOf, fleetOf, labelsOf, nameOf, regionOf, seededStore, TODAY } from './seed';
import { startProduct } from './servers';

const [PILES, ORDERS] = [10 * scaled(10_000), 10 * scaled(100_000, 365)];
const REPEATS = scaled(40);

const lastDays = (days: number): object => ({ from: addDays(TODAY, -days), to: TODAY });
const province = (number: number): string => `${regionOf(number).slice(0, 2)}0000`;

/** Each call is given the number of a pile that both stores have, and a different one every time. */
const CALLS: Record<string, Record<string, [Endpoint, (number: number) => object]>> = {
  'Order list': {
    'first page': [listOrders, () => ({})],
    'page 4,000': [listOrders, () => ({ pageNo: 4000 })],
    'by pile': [listOrders, (number) => ({ pileCode: codeOf(number) })],
    'by pile and status': [listOrders, (number) => ({ pileCode: codeOf(number), status: 'finished' })],
    'by owner name': [listOrders, (number) => ({ ownerName: nameOf(number) })],
    finished: [listOrders, () => ({ status: 'finished' })],
    'in review': [listOrders, () => ({ status: 'review' })],
    flagged: [listOrders, () => ({ flagged: true })],
    'last 30 days': [listOrders, () => lastDays(30)],
    'by province': [listOrders, (number) => ({ regionCode: province(number) })],
    'by city': [listOrders, (number) => ({ regionCode: `${regionOf(number).slice(0, 4)}00` })],
    'dearest first': [listOrders, () => ({ sortBy: 'amountFen', sortOrder: 'desc' })],
  },
  'Pile list': {
    'first page': [listPiles, () => ({})],
    'by part of a code': [listPiles, (number) => ({ code: codeOf(number).slice(-5) })],
    'by whole code': [listPiles, (number) => ({ code: codeOf(number) })],
    'by owner name': [listPiles, (number) => ({ ownerName: nameOf(number) })],
    offline: [listPiles, () => ({ status: 'offline' })],
    faulted: [listPiles, () => ({ status: 'faulted' })],
    'by province': [listPiles, (number) => ({ regionCode: province(number) })],
    'by model and firmware': [listPiles, (number) => ({ model: `Model ${number % 7}`, firmware: '2.1.0' })],
    'never connected': [listPiles, () => ({ neverConnected: true })],
    'why not charging': [getDiagnosis, (pileId) => ({ pileId })],
    'in code order': [listPiles, () => ({ sortBy: 'code' })],
  },
  Search: {
    code: [search, (number) => ({ keyword: codeOf(number) })],
    name: [search, (number) => ({ keyword: nameOf(number) })],
    'two characters': [search, (number) => ({ keyword: nameOf(number).slice(1) })],
    plate: [search, (number) => ({ keyword: labelsOf(number).plate })],
    "a VIN's last six": [search, (number) => ({ keyword: labelsOf(number).vin.slice(-6) })],
    card: [search, (number) => ({ keyword: cardOf(codeOf(number)) })],
    serial: [search, (number) => ({ keyword: labelsOf(number).serialNumber })],
    ICCID: [search, (number) => ({ keyword: labelsOf(number).iccid })],
    "maker's number": [search, (number) => ({ keyword: labelsOf(number).orderCode })],
    'end of a phone': [search, (number) => ({ keyword: codeOf(number).slice(-4) })],
  },
  Dashboard: {
    '30 days': [getDashboard, () => lastDays(30)],
    'a year': [getDashboard, () => lastDays(365)],
    'a province': [getDashboard, (number) => ({ ...lastDays(30), regionCode: province(number) })],
    'home page': [getOverview, () => ({})],
  },
  'Whole-fleet counts': {
    'grouped by model': [listPileGroups, () => ({ by: 'model' })],
    'grouped by city': [listPileGroups, () => ({ by: 'city' })],
    'fleet health': [getFleetHealth, () => ({})],
  },
};

export async function lists(postgresUrl: string | undefined): Promise<void> {
  const stores = [
    await seededStore(postgresUrl, fleetOf(PILES / 10), ORDERS / 10),
    await seededStore(postgresUrl, fleetOf(PILES), ORDERS),
  ];
  const products = await Promise.all(stores.map(({ location }) => startProduct(location)));

  for (const [group, calls] of Object.entries(CALLS)) {
    const all: [number[], number[]] = [[], []];
    for (const [name, [endpoint, inputFor]] of Object.entries(calls)) {
      const times: [number[], number[]] = [[], []];
      for (let repeat = 0; repeat <= REPEATS; repeat++) {
        for (const [size, product] of products.entries()) {
          const ms = await timed(() => product.call(endpoint, inputFor(1 + ((repeat * 7919) % (PILES / 10)))));
          // The first call only warms up.
          if (repeat) for (const list of [times, all]) list[size]?.push(ms);
        }
      }
      detail(`${name}: p95 ${figure(percentile(times[1], 95))} ms, ${figure(percentile(times[0], 95))} at a tenth`);
    }
    const [small, large] = [percentile(all[0], 95), percentile(all[1], 95)];
    verdict(`${group}, p95 in ms`, large, { atMost: 100 });
    verdict(`${group}, p95 against a tenth of the data`, large / small, { atMost: 3 });
  }

  await Promise.all(products.map((product) => product.stop()));
  await Promise.all(stores.map((store) => store.remove()));
}
