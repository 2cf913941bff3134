import { button, card, fact, finish, openSection, rowsOf } from '../support/charging';
import { expect } from '../support/fixtures';
import { CAR, test } from '../support/simulated';

test.use({ serve: { fresh: true } });

const SLOW = { timeout: 40_000 };

test('a garage is set up, and its queue clears', async ({ page, api, simulate }) => {
  const piles = [];
  for (const code of ['G-1', 'G-2', 'G-3']) piles.push(await simulate(code, { plugAndCharge: true }));
  // Yesterday's charge is something to replay.
  await expect.poll(async () => (await api('/pile/getList?online=true')).total).toBe(3);
  await piles[0].plugIn({ ...CAR, stayMs: 60_000 }, Date.now() - 86_400_000);
  await expect.poll(async () => (await api('/order/getList?status=finished')).total).toBe(1);

  await page.goto('/#/operations/supplies');
  await button(page, '添加供电').click();
  await page.getByLabel('名称').last().fill('东区车库');
  await page.getByLabel('每相上限 (A)').last().fill('32');
  await page.getByLabel('直接接在这里的桩').fill('G-1 L1\ng-2,a\nG-3\tA相');
  await expect(page.getByRole('dialog')).toContainText('加入 3 台');
  await finish(page);
  const rows = rowsOf(card(page, '充电桩'));
  await expect(rows.filter({ hasText: '正常' })).toHaveCount(3, SLOW);

  const [queued, charging] = [rows.filter({ hasText: '排队中' }), rows.filter({ hasText: '充电中' })];
  // The first has its current before the others come, since any of three that come together may go first.
  expect(await piles[0].plugIn(CAR)).toBe(true);
  await expect(charging.getByRole('cell', { name: '32', exact: true }).first()).toBeVisible(SLOW);
  for (const pile of piles.slice(1)) expect(await pile.plugIn(CAR)).toBe(true);
  for (let waiting = 2; waiting >= 0; waiting--) {
    await expect(queued).toHaveCount(waiting, SLOW);
    await expect(fact(page, '排队中')).toHaveText(String(waiting));
    await expect(charging).toHaveCount(1, SLOW);
    await expect(card(page, '各相负荷')).toContainText('已分配 32 A');
    const code = await charging.getByRole('link').innerText();
    if (waiting) piles.find((pile) => pile.code === code).stopCharge('unplugged');
  }

  await test.step('a cap holds the last car back, until it is ended', async () => {
    await button(page, '临时限流').click();
    await page.getByLabel('所有桩合计每相最多 (A)').fill('0');
    await finish(page);
    await expect(queued).toHaveCount(1, SLOW);
    await button(page, '取消限流').click();
    await finish(page, '确定');
    await expect(charging).toHaveCount(1, SLOW);
  });

  await test.step('the replay is a page to print', async () => {
    await openSection(page, '还能装几台？');
    await button(page, '试算').click();
    await expect(page.getByText('东区车库 增容试算')).toBeVisible();
  });
});
