import type { Locator, Page } from '@playwright/test';
import { RPCClient } from 'ocpp-rpc';
import { test as base, expect } from './fixtures.ts';

const DAY_MS = 86_400_000;

const LOADED_AT_MS = Date.now();

/** A day in China, counted from when the tests began, so that midnight cannot move it under them. */
export function chinaDay(offset: number, fromMs = LOADED_AT_MS): string {
  return new Date(fromMs + offset * DAY_MS).toLocaleDateString('sv-SE', { timeZone: 'Asia/Shanghai' });
}

/** A pattern for a day that the product has counted from its own today, which midnight may since have ended. */
export function productDay(offset: number): string {
  return `(${chinaDay(offset)}|${chinaDay(offset, Date.now())})`;
}

/** An evening a few days ago, from 19:30 to 01:30. At 7 kW it costs 25.59 on the Hubei example. */
export const EVENING = { from: `${chinaDay(-3)}T19:30:00+08:00`, to: `${chinaDay(-2)}T01:30:00+08:00` };

export interface Charger {
  client: RPCClient;
  /** Resolves to the order's id. */
  start(timestamp: string, idTag?: string): Promise<number>;
  read(orderId: number, timestamp: string, energyWh: number): Promise<unknown>;
  stop(orderId: number, timestamp: string, energyWh: number): Promise<unknown>;
  report(status: string, errorCode?: string): Promise<unknown>;
}

interface Fixtures {
  /** Connects ocpp-rpc, which refuses anything that breaks the OCPP 1.6 schemas, and boots it. */
  connect(address: string, key: string): Promise<Charger>;
  /** Registers a 7 kW pile on the Hubei example, and connects it. */
  addCharger(code: string, fields?: object): Promise<Charger & { id: number }>;
}

export const test = base.extend<Fixtures>({
  connect: async ({ product: _ }, use) => {
    const clients: RPCClient[] = [];
    await use(async (address, password) => {
      const cut = address.lastIndexOf('/');
      const where = { endpoint: address.slice(0, cut), identity: address.slice(cut + 1) };
      const client = new RPCClient({
        ...where,
        password,
        protocols: ['ocpp1.6'],
        strictMode: true,
        reconnect: false,
      } as never);
      clients.push(client);
      await client.connect();
      await client.call('BootNotification', { chargePointVendor: 'Test', chargePointModel: 'Wallbox' });
      return {
        client,
        async start(timestamp, idTag = '') {
          const reply = await client.call('StartTransaction', { connectorId: 1, idTag, meterStart: 1000, timestamp });
          expect(reply).toMatchObject({ idTagInfo: { status: 'Accepted' } });
          return (reply as { transactionId: number }).transactionId;
        },
        read(transactionId, timestamp, energyWh) {
          const power = { measurand: 'Power.Active.Import', unit: 'W', value: '7000' };
          const meterValue = [{ timestamp, sampledValue: [{ value: String(1000 + energyWh) }, power] }];
          return client.call('MeterValues', { connectorId: 1, transactionId, meterValue });
        },
        stop: (transactionId, timestamp, energyWh) =>
          client.call('StopTransaction', { transactionId, timestamp, meterStop: 1000 + energyWh }),
        report: (status, errorCode = 'NoError') =>
          client.call('StatusNotification', { connectorId: 1, status, errorCode }),
      };
    });
    await Promise.all(clients.map((client) => client.close({ force: true })));
  },

  addCharger: ({ api, connect }, use) =>
    use(async (code, fields) => {
      const tariffId = (await api('/tariff/getList?name=湖北')).list[0].id;
      const { id, password } = await api('/pile/doEdit', {
        code,
        protocol: 'ocpp1.6',
        ratedKw: 7,
        tariffId,
        ...fields,
      });
      const { ocppUrl } = await api('/pile/getAccess');
      return { id, ...(await connect(`${ocppUrl}/${code}`, password)) };
    }),
});

export function card(page: Page, name: string): Locator {
  return page.getByRole('region', { name, exact: true });
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole('button', { name, exact: true });
}

/** Shows one of the sections in the lower part of a record's page. */
export async function openSection(page: Page, name: string): Promise<void> {
  await page.getByRole('main').getByRole('tab', { name, exact: true }).click();
}

export function rowsOf(table: Locator): Locator {
  return table.locator('tr[data-row-key]');
}

/** The value under a label of a record's facts. */
export function fact(page: Page, label: string): Locator {
  return page.locator(`dt:text-is("${label}") + dd`).filter({ visible: true });
}

export async function choose(select: Locator, option: string): Promise<void> {
  await select.click();
  await select.page().locator('.ant-select-item-option:visible', { hasText: option }).click();
}

/** Presses a dialog's button, and waits for the dialog to go. */
export async function finish(page: Page, name = '保存'): Promise<void> {
  await button(page.getByRole('dialog'), name).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}
