import { expectAccessible } from '../support/axe.ts';
import {
  button,
  card,
  chinaDay,
  choose,
  EVENING,
  fact,
  finish,
  openSection,
  rowsOf,
  test,
} from '../support/charging.ts';
import { expect } from '../support/fixtures.ts';

test('remote start and stop show what the pile really did', async ({ page, api, addCharger, connect }) => {
  const charger = await addCharger('REMOTE-1');
  await charger.report('Preparing');
  const now = card(page, '实时状态');
  let answer = 'Rejected';
  let idTag = '';
  charger.client.handle('RemoteStartTransaction', async ({ params }) => {
    idTag = String(params?.idTag);
    return { status: answer };
  });
  charger.client.handle('RemoteStopTransaction', async () => ({ status: 'Accepted' }));
  async function send(command: string) {
    await button(now, command).click();
    await finish(page, '发送指令');
  }

  await page.goto(`/#/charging/piles/${charger.id}`);
  await expect(button(now, '停止充电')).toBeDisabled();
  await send('启动充电');
  await expect(now).toContainText('充电桩拒绝了指令');
  answer = 'Accepted';
  await send('启动充电');
  await expect(now).toContainText('已接受指令，但还没有开始充电');
  const orderId = await charger.start(new Date(Date.now() - 3_600_000).toISOString(), idTag);
  await charger.report('Charging');
  await charger.read(orderId, new Date().toISOString(), 7000);
  await expect(now).toContainText('已按指令开始充电');
  await expect(fact(page, '功率 (kW)')).toHaveText('7.0');

  await send('停止充电');
  await expect(now).toContainText('尚未确认充电已结束');
  await expect(fact(page, '已充电量 (kWh)')).toHaveText('7.000');
  await charger.stop(orderId, new Date().toISOString(), 7000);
  await expect(now).toContainText('充电已停止');
  await openSection(page, '指令');
  await expect(rowsOf(card(page, '指令记录'))).toHaveText([/停止充电.*已接受/, /启动充电.*已接受/, /启动充电.*被拒绝/]);

  await charger.report('Faulted', 'GroundFailure');
  await expect(now).toContainText(/1 号枪故障.*GroundFailure/);
  await openSection(page, '报文');
  await expect(page).toHaveURL(/\?tab=messages$/);
  const messages = card(page, '报文日志');
  await messages.getByRole('textbox', { name: '报文类型' }).fill('BootNotification');
  await expect(rowsOf(messages)).toHaveCount(1);
  await rowsOf(messages).getByRole('button').click();
  await expect(messages.locator('pre')).toHaveText([/"chargePointModel": "Wallbox"/, /"status": "Accepted"/]);
  await messages.getByRole('textbox', { name: '报文类型' }).clear();
  charger.client.sendRaw(JSON.stringify([2, 'odd', 'StatusNotification', { connectorId: '1', status: 'Available' }]));
  await choose(messages.getByRole('combobox', { name: '协议偏差' }), '只看有偏差的');
  await expect(rowsOf(messages).first().getByRole('cell').last()).toContainText('connectorId');
  await expectAccessible(page);

  await button(page, '更多操作').click();
  await page.getByRole('menuitem', { name: '重置密钥' }).click();
  const dialog = page.getByRole('dialog');
  await button(dialog, '重置密钥').click();
  await expect(dialog).toContainText('正在等待充电桩连接');
  const key = await dialog.getByRole('row', { name: '密钥' }).locator('td').innerText();
  await connect(`${(await api('/pile/getAccess')).ocppUrl}/REMOTE-1`, key.trim());
  await expect(dialog).toContainText('充电桩已连接');
  await finish(page, '完成');

  await openSection(page, '告警');
  await expect(rowsOf(card(page, '告警'))).toHaveText([/漏电或接地故障/]);
  await openSection(page, '订单');
  await button(page, '在订单列表中筛选').click();
  await expect(card(page, '充电订单')).toContainText('充电桩: REMOTE-1');
  await expect(rowsOf(card(page, '充电订单'))).toHaveText([/REMOTE-1.*远程启动/]);
});

test('an operator settles, ends and dismisses what a pile left unclear', async ({ page, addCharger }) => {
  const charger = await addCharger('REVIEW-1', { tariffId: null });
  await charger.stop(await charger.start(EVENING.from), EVENING.to, 4_200_000);
  const openId = await charger.start(`${chinaDay(-1)}T08:00:00+08:00`);
  await charger.read(openId, `${chinaDay(-1)}T09:00:00+08:00`, 7000);
  await charger.stop(987_654, EVENING.from, 5);
  const dialog = page.getByRole('dialog');
  const orders = card(page, '充电订单');

  await page.goto(`/#/charging/orders?pileCode=REVIEW-1&from=${chinaDay(-3)}&to=${chinaDay(-3)}`);
  await expect(orders.getByPlaceholder('开始日期从')).toHaveValue(chinaDay(-3));
  await expect(rowsOf(orders)).toHaveText([/待核定/]);
  await expect(orders).toContainText('合计 0.000 kWh，0.00 元');
  await rowsOf(orders).getByRole('link').first().click();
  await expect(page.getByRole('alert')).toContainText('电量超过了此桩在这段时间内能够输出的上限');

  await button(page, '核定订单').click();
  await dialog.getByLabel('计费电量').fill('42');
  await dialog.getByLabel('原因').fill('单位有误');
  await button(dialog, '核定并计价').click();
  await expect(dialog.getByLabel('电价方案')).toHaveAccessibleDescription(/请选择/);
  await choose(dialog.getByLabel('电价方案'), '湖北');
  await finish(page, '核定并计价');
  await expect(fact(page, '金额 (元)')).toHaveText('25.59');
  await expect(page.getByText('分时电量为估算')).toBeVisible();
  await expect(page.getByText(/admin 于 .* 处理，原因：单位有误/)).toBeVisible();
  await page.goBack();
  await expect(orders).toContainText('合计 42.000 kWh，25.59 元');

  await page.goto(`/#/charging/orders/${openId}`);
  await button(page, '手动结束订单').click();
  await dialog.getByLabel('原因').fill('桩已拆除');
  await finish(page, '结束订单');
  await expect(fact(page, '结束时间')).toHaveText(`${chinaDay(-1)} 09:00:00`);

  await page.goto('/#/charging/unmatchedStops?pileCode=REVIEW-1');
  const stop = rowsOf(card(page, '未匹配记录'));
  await expect(stop).toContainText('待查看987654');
  await button(stop, '标为已查看').click();
  await expect(stop).toContainText('已查看987654');

  await page.goto('/#/charging/orders/99999999');
  await expect(page.getByRole('alert').filter({ hasText: '加载失败' })).toContainText('记录不存在');
});
