import { expectAccessible } from '../support/axe.ts';
import { button, card, chinaDay, choose, EVENING, fact, finish, rowsOf, test } from '../support/charging.ts';
import { expect } from '../support/fixtures.ts';
import { ADMIN_PASSWORD } from '../support/product.ts';
import { tab } from '../support/shell.ts';

test.use({ serve: { fresh: true }, signedIn: false });

test('from the first sign-in to a priced order', async ({ page, connect, product }) => {
  const dialog = page.getByRole('dialog');
  const goHome = () => tab(page, '首页').click();
  const nextStep = page.locator('li[aria-current=step]');

  await page.goto('/');
  await page.getByLabel('用户名').fill('admin');
  await page.getByLabel('密码', { exact: true }).fill(ADMIN_PASSWORD);
  await button(page, '登录').click();
  await expect(page.getByRole('heading', { name: /好，admin/ })).toBeVisible();
  await expect(page.getByText(/^版本 \d+\.\d+\.\d+ · 构建于 \d{4}-\d\d-\d\d \d\d:\d\d$/)).toBeVisible();
  await expect(nextStep).toContainText('添加车主');

  await test.step('add an owner, a card and a pile', async () => {
    await button(page, '前往车主').click();
    await expect(card(page, '车主')).toContainText('还没有车主');
    await button(page, '添加车主').click();
    await dialog.getByLabel('姓名').fill('张三');
    await dialog.getByLabel('手机号').fill('+86 139 0000 0001');
    await finish(page);
    await page.getByRole('link', { name: '张三' }).click();
    await expect(fact(page, '手机号')).toHaveText('139****0001查看');

    await button(page, '添加充电卡').click();
    await dialog.getByLabel('卡号').fill('a1b2c3d4');
    await finish(page);
    await expect(rowsOf(card(page, '充电卡'))).toHaveText([/A1B2C3D4.*可用/]);

    await goHome();
    await expect(nextStep).toContainText('登记充电桩');
    await button(page, '前往充电桩').click();
    await button(page, '添加充电桩').click();
    await expect(dialog).toContainText('湖北居民充电桩（示例）');
    await dialog.getByLabel('桩编号').fill('HB001');
    await choose(dialog.getByLabel('车主'), '张三');
    await button(dialog, '保存').click();
  });

  const shown = async (label: string) =>
    (await dialog.getByRole('row', { name: label }).locator('td').innerText()).trim();
  const [address, key] = [await shown('服务器地址'), await shown('密钥')];
  expect([address, await shown('用户名')]).toEqual([`ws://127.0.0.1:${product.port}/ocpp/HB001`, 'HB001']);
  await expect(dialog).toContainText(/HOST=0\.0\.0\.0.*PUBLIC_URL.*正在等待充电桩连接/);
  const charger = await connect(address, key);
  await expect(dialog).toContainText('充电桩已连接');
  await finish(page, '查看充电桩');

  await test.step('watch the charge', async () => {
    const orderId = await charger.start(EVENING.from, 'A1B2C3D4');
    await charger.report('Charging');
    await charger.read(orderId, `${chinaDay(-3)}T21:00:00+08:00`, 10_500);
    await expect(fact(page, '已充电量 (kWh)')).toHaveText('10.500');
    await expect(fact(page, '当前费用 (元)')).toHaveText('7.84');
    await charger.stop(orderId, EVENING.to, 42_000);
    await expect(rowsOf(card(page, '最近订单'))).toHaveText([/张三已完成.*19:30.*6 小时42\.00025\.59刷卡/]);
    await card(page, '最近订单')
      .getByRole('link', { name: String(orderId), exact: true })
      .click();
  });

  await test.step('read the bill', async () => {
    await expect(fact(page, '金额 (元)')).toHaveText('25.59');
    await expect(fact(page, '结束时间')).toHaveText(`${chinaDay(-2)} 01:30:00`);
    const bill = card(page, '费用明细');
    await expect(rowsOf(bill).getByRole('cell')).toHaveText([
      ...['尖', '14.000', '0.78', '10.92'],
      ...['峰', '10.500', '0.68', '7.14'],
      ...['谷', '17.500', '0.43', '7.53'],
    ]);
    await expect(bill.locator('tfoot td')).toHaveText(['合计', '42.000', '', '25.59']);
    await expect(bill).toContainText('湖北居民充电桩（示例）第 1 版');
    await expect(
      page.getByRole('img', { name: '功率曲线与电价时段，最高 7.0 kW' }).locator('canvas').first(),
    ).toBeVisible();
    await expectAccessible(page);
  });

  await test.step('the home page now has figures', async () => {
    await charger.report('Faulted', 'GroundFailure');
    await goHome();
    await expect(page.getByRole('link', { name: /^在线充电桩/ })).toHaveText(/1共 1 台/);
    await expect(page.getByRole('link', { name: /^今日费用/ })).toContainText('0.00');
    const trend = page.getByRole('img', { name: /14 天的每日电量与费用.*42\.000 kWh、25\.59 元/ });
    const canvas = await trend.locator('canvas').first().elementHandle();
    await expect(nextStep).toHaveCount(0);

    await page.getByRole('link', { name: /^故障 1/ }).click();
    await expect(page).toHaveURL(/piles\?standing=faulted$/);
    await expect(rowsOf(card(page, '充电桩'))).toHaveText([/HB001故障/]);

    // The chart outlives a tab switch, and follows its box.
    await goHome();
    await page.setViewportSize({ width: 1100, height: 900 });
    const spareWidth = () => trend.evaluate((box, drawn) => box.clientWidth - (drawn?.clientWidth ?? 0), canvas);
    await expect.poll(spareWidth).toBe(0);
  });
});
