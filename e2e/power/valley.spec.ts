import { dialOcpp16 } from '../../src/simulator/ocpp16/dial.ts';
import { startPile } from '../../src/simulator/pile.ts';
import { expectAccessible } from '../support/axe.ts';
import { button, card, chinaDay, EVENING, fact, finish, rowsOf, test } from '../support/charging.ts';
import { expect } from '../support/fixtures.ts';

const HOUR_MS = 3_600_000;
const CAR = { needWh: 42_000, powerW: 7000 };

test("the 25.59 order shows 18.06; one click schedules the pile, and the simulator's next charge keeps to the valley", async ({
  page,
  api,
  addCharger,
}) => {
  const owner = await api('/owner/doEdit', { name: '错峰车主', phone: '13900006001' });
  const charger = await addCharger('VALLEY-1', { ownerId: owner.id });
  const orderId = await charger.start(EVENING.from);
  await charger.stop(orderId, EVENING.to, CAR.needWh);
  await charger.client.close();

  await page.goto(`/#/charging/orders/${orderId}`);
  const saving = card(page, '错峰充电');
  await expect(saving).toContainText('本可以只花 18.06 元，省 7.53 元');
  await expect(fact(page, '插枪期间最低 (元)')).toHaveText('25.59');
  await expect(saving).toContainText('改到 23:00 开始，要充到 05:00；这次 01:30 就拔枪了');
  await button(saving, '设为谷段充电').click();
  await expect(saving).toContainText(/待生效.*上线后会自动下发/);

  const { password: key } = await api('/pile/resetKey', { id: charger.id });
  const { ocppUrl: url } = await api('/pile/getAccess');
  const uplink = dialOcpp16({ url, code: 'VALLEY-1', key, nameplate: { vendor: 'Homepile', model: 'Simulator' } });
  const pile = startPile({ meterWh: 43_000, sampleMs: HOUR_MS / 4, waitingCar: CAR }, uplink);
  try {
    await expect(saving).toContainText('已生效谷段充电 · 23:00–07:00');
    await pile.plugIn({ ...CAR, stayMs: 12 * HOUR_MS }, Date.parse(`${chinaDay(-2)}T19:30:00+08:00`));
    await expect
      .poll(async () => (await api('/order/getList?pileCode=VALLEY-1')).list)
      .toMatchObject([{ status: 'finished', energyWh: CAR.needWh, amountFen: 1806, flags: [] }, { amountFen: 2559 }]);

    await page.goto('/#/operations/savings?ownerName=错峰');
    await expect(rowsOf(card(page, '可以省钱的车主'))).toHaveText([/错峰车主0\.000\.007\.5343\.65已生效/]);
    await expectAccessible(page);

    await page.goto(`/#/charging/piles/${charger.id}`);
    const schedule = card(page, '充电计划');
    await button(schedule, '立即充电').click();
    await finish(page, '立即充电');
    await expect(schedule).toContainText('本次充电不受计划限制');
    await expect(fact(page, '功率 (kW)')).toHaveText('7.0');

    await button(schedule, '修改计划').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('radio', { name: '每周时段' }).check();
    for (const day of ['周六', '周日']) await dialog.getByRole('checkbox', { name: day }).uncheck();
    await dialog.getByRole('textbox', { name: '开始' }).fill('25:00');
    await button(dialog, '下发').click();
    await expect(dialog).toContainText('请按 23:00 的格式填写时间');
    await dialog.getByRole('textbox', { name: '开始' }).fill('22：30');
    await dialog.getByLabel('功率上限 (kW)').fill('3.5');
    await finish(page, '下发');
    await expect(schedule).toContainText('已生效每周时段 · 周一–周五 22:30–07:00 · 不超过 3.5 kW');
    await button(schedule, '取消计划').click();
    await finish(page, '取消计划');
    await expect(schedule).toContainText('没有充电计划');
  } finally {
    await pile.close();
  }
});

test('a bulk job for the filtered piles shows its progress and a result for each', async ({ page, addCharger }) => {
  for (const status of ['Accepted', 'Rejected']) {
    (await addCharger(`BULK-${status}`)).client.handle('SetChargingProfile', async () => ({ status }));
  }
  await (await addCharger('BULK-Away')).client.close();
  await addCharger('BULK-NoTariff', { tariffId: null });

  await page.goto('/#/charging/piles?code=BULK-');
  await button(page, '批量操作').click();
  await page.getByRole('menuitem', { name: '下发充电计划' }).click();
  await expect(page.getByRole('dialog')).toContainText('符合当前筛选的全部 4 台');
  await finish(page, '开始执行');
  const results = rowsOf(card(page, '每台桩的结果'));
  await expect(results).toHaveText([
    /NoTariff已跳过此桩没有电价方案/,
    /Away等待发送充电桩不在线/,
    /Rejected被拒绝/,
    /Accepted已接受/,
  ]);
  await expect(page.getByRole('progressbar', { name: '进度' })).toContainText('3 / 4');
  await expectAccessible(page);

  await button(page, '撤回未发出的').click();
  await finish(page, '确定');
  await expect(results.nth(1)).toContainText('已撤回');
  await expect(fact(page, '等待中')).toHaveText('0');
});
