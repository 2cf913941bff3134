import { expectAccessible } from '../support/axe.ts';
import { card, choose, EVENING, productDay, rowsOf, test } from '../support/charging.ts';
import { expect } from '../support/fixtures.ts';

test.use({ serve: { fresh: true } });

test('every figure of the dashboard and the workbench leads to the list behind it', async ({
  page,
  api,
  addCharger,
}) => {
  const wuhan = await addCharger('WUHAN-1', { regionCode: '420106' });
  const shenzhen = await addCharger('SHENZHEN-1', { regionCode: '440305' });
  await wuhan.stop(await wuhan.start(EVENING.from), EVENING.to, 42_000);
  const doubted = await shenzhen.start(EVENING.from);
  await shenzhen.stop(doubted, EVENING.to, 900_000);

  await page.goto('/#/workbench');
  await expect(card(page, '故障的充电桩')).toContainText('没有待办');
  await wuhan.report('Faulted', 'GroundFailure');
  await wuhan.stop(987_654, EVENING.to, 5000);
  // This client implements no command, so it refuses.
  await api('/pile/command', { code: 'SHENZHEN-1', action: 'start' });
  await api('/register', { username: 'newcomer', phone: '13900001234', password: 'a-long-password' });
  const queues = {
    故障的充电桩: 'WUHAN-1',
    待确认的告警: 'WUHAN-1',
    待核定的订单: 'SHENZHEN-1',
    未匹配的结束记录: 'WUHAN-1',
    '近 7 天失败的指令': 'SHENZHEN-1',
    待审批的注册: 'newcomer',
  };
  for (const [title, name] of Object.entries(queues)) {
    await expect(card(page, title)).toContainText(name);
    await card(page, title).getByRole('link', { name: '全部 1 条' }).click();
    await expect(rowsOf(page.getByRole('region'))).toHaveText([new RegExp(name)]);
    await page.goBack();
  }
  await expectAccessible(page);

  await page.goto('/#/dashboard');
  const cost = page.getByRole('link', { name: /^费用/ });
  await expect(cost).toContainText('25.59');
  await expect(page.getByRole('link', { name: /^谷/ })).toContainText('41.7%¥7.53');
  await expect(page.getByRole('img', { name: /最高在 00:00/ })).toBeVisible();
  await expect(page.getByRole('link', { name: /^Wallbox/ })).toContainText('1 次');
  await api('/order/settle', { id: doubted, reason: '核对了电表', energyWh: 42_000 });
  await expect(cost).toContainText('51.18');
  await expectAccessible(page);

  await choose(page.getByRole('combobox', { name: '地区' }), '华南');
  await expect(page).toHaveURL(new RegExp(`from=${productDay(-29)}.*region=south`));
  await expect(cost).toContainText('25.59');
  await page.getByRole('link', { name: /^广东省/ }).click();
  await expect(rowsOf(card(page, '充电订单'))).toHaveText([/SHENZHEN-1.*25\.59/]);
});
