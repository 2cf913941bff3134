import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expectAccessible } from '../support/axe.ts';
import { button, card, finish, openSection, rowsOf } from '../support/charging.ts';
import { test as base, expect } from '../support/fixtures.ts';

const CLI = join(import.meta.dirname, '../../dist/server/cli.js');

const test = base.extend<{ simulate(flags: Record<string, string>, ...switches: string[]): ChildProcess }>({
  simulate: async ({ product: _ }, use) => {
    const children: ChildProcess[] = [];
    await use((flags, ...switches) => {
      const args = Object.entries(flags).flatMap(([name, value]) => [`--${name}`, value]);
      const child = spawn(process.execPath, [CLI, 'simulate', ...args, ...switches], { stdio: 'ignore' });
      children.push(child);
      return child;
    });
    for (const child of children) child.kill();
  },
});

test.use({ serve: { env: { YKC_PORT: '0' } } });

async function send(page: Page, action: string, fields: Record<string, string> = {}): Promise<void> {
  await button(card(page, '远程维护'), action).click();
  for (const [label, value] of Object.entries(fields)) await page.getByRole('dialog').getByLabel(label).fill(value);
  await finish(page, '发送指令');
}

test('an unknown OCPP 2.0.1 pile is registered in one click, and then maintained', async ({ page, api, simulate }) => {
  const { ocppUrl } = await api('/pile/getAccess');
  const pile = { protocol: 'ocpp2.0.1', code: 'KNOCK-1', key: 'typed-by-the-installer', url: ocppUrl };
  const refused = once(simulate(pile, '--idle'), 'exit');
  await page.goto('/#/charging/unknownPiles');
  await refused;
  const row = rowsOf(card(page, '未登记的桩'));
  await expect(row).toHaveText([/KNOCK-1.*OCPP 2\.0\.1.*沿用桩内的密钥/]);
  await button(row, '登记').click();
  await expect(page.getByRole('heading', { name: 'KNOCK-1' })).toBeVisible();
  simulate(pile, '--idle');
  await expect(card(page, '实时状态')).toContainText('空闲');

  await openSection(page, '维护');
  const maintenance = card(page, '远程维护');
  await expect(button(maintenance, '校时')).toHaveCount(0);
  await send(page, '读取参数');
  const setting = rowsOf(card(page, '桩内参数')).filter({ hasText: 'EVConnectionTimeOut' });
  await button(setting, '修改').click();
  await page.getByRole('dialog').getByLabel('值', { exact: true }).fill('45');
  await finish(page, '发送指令');
  await expect(setting).toContainText('45');

  await button(maintenance, '升级固件').click();
  await page.getByLabel('固件地址').fill('box.bin');
  await button(page.getByRole('dialog'), '发送指令').click();
  await expect(page.getByRole('dialog')).toContainText('须为 http(s)');
  await page.getByLabel('固件地址').fill('https://files.test/box-2.1.0.bin');
  await finish(page, '发送指令');
  await expect(maintenance).toContainText(/固件升级.*已完成/);
  await expectAccessible(page);

  await page.goto('/#/charging/piles?code=KNOCK-1');
  await button(page, '批量操作').click();
  await page.getByRole('menuitem', { name: '收集诊断日志' }).click();
  await page.getByLabel('上传地址').fill('ftp://me:secret@files.test/logs/');
  await page.getByRole('dialog').locator('.ant-btn-primary').click();
  await expect(page).toHaveURL(/bulkJobs\/\d+/);
  await page.goto('/#/operations/transfers?pileCode=KNOCK-1');
  await expect(rowsOf(card(page, '固件与诊断'))).toHaveText([
    /诊断日志已完成.*ftp:\/\/\*{4}@/,
    /固件升级已完成.*2\.1\.0/,
  ]);
});

test("a YKC pile's page offers what YKC can do, and says what it cannot", async ({ page, api, simulate }) => {
  const periods = [
    { band: 'deepValley', from: '00:00', to: '06:00', price: '0.2' },
    { band: 'flat', from: '06:00', to: '24:00', price: '0.5' },
  ];
  const code = '00420100000001';
  const tariff = await api('/tariff/doEdit', { name: '含深谷', periods });
  const { id } = await api('/pile/doEdit', { code, protocol: 'ykc', ratedKw: 7, tariffId: tariff.id });
  const { ykc } = await api('/pile/getAccess');
  simulate({ protocol: 'ykc', code, url: `tcp://${ykc.host}:${ykc.port}`, energy: '10', ago: '120', interval: '900' });

  await page.goto(`/#/charging/piles/${id}?tab=maintenance`);
  const maintenance = card(page, '远程维护');
  await expect(maintenance).toContainText('深谷会并入谷');
  await expect(maintenance.getByRole('button')).toHaveText([
    '重启',
    '要求上报',
    '升级固件',
    '锁定与功率上限',
    '校时',
    '下发电价',
  ]);
  await button(page, '接入信息').click();
  await expect(page.getByRole('dialog')).toContainText(new RegExp(`${ykc.port}.*没有密钥.*已连接`));
  await page.keyboard.press('Escape');

  await expect.poll(async () => (await api(`/order/getList?pileCode=${code}`)).list[0]?.status).toBe('finished');
  await send(page, '锁定与功率上限', { '功率上限 (%)': '50' });
  await expect(maintenance).toContainText(/50.*锁定与功率上限 · 不锁定 · 功率上限 50% · 已接受/);

  await page.goto(`/#/charging/orders/${(await api(`/order/getList?pileCode=${code}`)).list[0].id}`);
  await expect(page.getByText(/桩上显示的金额为 [\d.]+ 元/)).toBeVisible();
  await page.goto(`/#/charging/tariffs/${tariff.id}`);
  await expect(page.getByRole('alert').filter({ hasText: '深谷会并入谷' })).toBeVisible();
});
