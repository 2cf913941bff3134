import { expectAccessible } from '../support/axe.ts';
import { button, card, chinaDay, choose, fact, finish, openSection, rowsOf, test } from '../support/charging.ts';
import { expect } from '../support/fixtures.ts';

const flat = (price: string) => [{ band: 'flat', from: '00:00', to: '24:00', price }];
const on = (day: string, time: string): string => `${day}T${time}:00+08:00`;

test('a wrong price is mended for a past week, and a closed month gets an adjustment', async ({
  page,
  api,
  addCharger,
}) => {
  const month = chinaDay(0).slice(0, 7);
  // The last week of last month, so that there is a month to close whatever the day.
  const dayBefore = (days: number): string => chinaDay(-days, Date.parse(on(`${month}-01`, '12:00')));
  const { id: tariffId } = await api('/tariff/doEdit', { name: '多了一个零', periods: flat('5.80') });
  const { id: ownerId } = await api('/owner/doEdit', { name: '许安然', phone: '13900001111' });
  const charger = await addCharger('MEND-1', { ownerId, tariffId });
  const orderIds: number[] = [];
  for (const day of [dayBefore(20), dayBefore(5), dayBefore(2)]) {
    const id = await charger.start(on(day, '10:00'));
    await charger.stop(id, on(day, '12:00'), 10_000);
    orderIds.push(id);
  }
  await api('/statement/close', { month: dayBefore(1).slice(0, 7) });
  const dialog = page.getByRole('dialog');

  await page.goto(`/#/charging/tariffs/${tariffId}`);
  await button(page, '更正价格').click();
  await dialog.getByRole('group', { name: '时段 1' }).getByLabel('电价').fill('0.58');
  await expect(dialog.getByRole('status')).toContainText('5.80 → 0.58');
  await dialog.getByLabel('开始日期').fill(dayBefore(7));
  await dialog.getByLabel('原因').fill('小数点错位');
  await button(dialog, '预览').click();
  await expect(fact(page, '差额 (元)')).toHaveText('-104.40');
  await expect(rowsOf(dialog)).toHaveText([/许安然58\.005\.80是/, /许安然58\.005\.80/]);
  await expectAccessible(page);
  expect((await api(`/order/getDetail?id=${orderIds[2]}`)).amountFen).toBe(5800);
  await button(dialog, '确认重新计价').click();
  await expect(rowsOf(dialog)).toHaveText([/已重算/, /已重算/]);
  await finish(page, '完成');
  await expect(card(page, '版本记录')).toContainText(/已更正.*5\.80 → 0\.58/);

  await page.goto(`/#/billing/statements?month=${month}`);
  await page.getByRole('link', { name: '许安然' }).click();
  await expect(card(page, '往月调整').locator('tbody tr')).toHaveText([/-52\.20/, /-52\.20/, /合计.*-104\.40/]);
  await page.goto(`/#/charging/orders/${orderIds[2]}`);
  await expect(rowsOf(card(page, '更正记录'))).toHaveText([/重新计价.*58\.00 → 5\.80.*小数点错位admin/]);
  expect((await api(`/order/getDetail?id=${orderIds[0]}`)).amountFen).toBe(5800);
});

test('numbers are sent as they were typed, and figures that moved are shown again', async ({
  page,
  api,
  addCharger,
}) => {
  const charger = await addCharger('MEND-2');
  const id = await charger.start(on(chinaDay(-1), '10:00'));
  await charger.stop(id, on(chinaDay(-1), '12:00'), 10_000);
  const dialog = page.getByRole('dialog');
  const energy = dialog.getByLabel('电量');

  await page.goto(`/#/charging/orders/${id}`);
  await button(page, '更正').click();
  await dialog.getByLabel('原因').fill('电表有误');
  for (const [typed, fault] of [
    ['3o', '须为数字'],
    ['1,234', '须为数字'],
    ['1.2345', '最多 3 位小数'],
    ['20000', '不能大于 10000'],
  ] as const) {
    await energy.fill(typed);
    await button(dialog, '预览').click();
    await expect(energy).toHaveAccessibleDescription(new RegExp(`^${fault}(?!0)`));
    await expect(energy).toHaveValue(typed);
  }
  await energy.fill('１，２');
  await button(dialog, '预览').click();
  await expect(dialog).toContainText('10.000 → 1.200');

  await api('/order/correct', { id, energyWh: 9000, reason: '同事先改了' });
  await button(dialog, '确认更正').click();
  await expect(dialog).toContainText(/预览之后数据有了变化.*9\.000 → 1\.200/);
  await finish(page, '确认更正');
  await expect(fact(page, '电量 (kWh)')).toHaveText('1.200');
  await expect(rowsOf(card(page, '更正记录'))).toHaveText([/电表有误/, /同事先改了/]);
});

test('a transfer takes the date that was typed, and can be undone', async ({ page, api, addCharger }) => {
  const seller = await api('/owner/doEdit', { name: '卖方甲', phone: '13900002222' });
  await api('/owner/doEdit', { name: '买方乙', phone: '13900003333' });
  const charger = await addCharger('MEND-3', { ownerId: seller.id });
  const id = await charger.start(on(chinaDay(-1), '10:00'));
  await charger.stop(id, on(chinaDay(-1), '12:00'), 10_000);
  const ownerOfOrder = async () => (await api(`/order/getDetail?id=${id}`)).ownerName;
  const dialog = page.getByRole('dialog');

  await page.goto(`/#/charging/piles/${charger.id}`);
  await button(page, '更多操作').click();
  await page.getByRole('menuitem', { name: '过户' }).click();
  await choose(dialog.getByLabel('新车主'), '买方乙');
  await dialog.getByLabel('原因').fill('卖房');
  await dialog.getByLabel('生效日期').pressSequentially(chinaDay(-2).replaceAll('-', '/'));
  await button(dialog, '预览').click();
  await expect(dialog).toContainText(`生效时间：${chinaDay(-2)} 00:00`);
  await expect(dialog).toContainText('卖方甲 → 买方乙');
  await finish(page, '过户');
  expect(await ownerOfOrder()).toBe('买方乙');

  await openSection(page, '履历');
  await button(page, '撤销').click();
  await dialog.getByLabel('原因').fill('过错了桩');
  await button(dialog, '预览').click();
  await finish(page, '确认撤销');
  expect(await ownerOfOrder()).toBe('卖方甲');
});
