import { readSheet } from 'read-excel-file/node';
import { expectAccessible } from '../support/axe.ts';
import { button, card, chinaDay, choose, fact, finish, rowsOf, test } from '../support/charging.ts';
import { expect } from '../support/fixtures.ts';

/** The latest year whose January and February have both ended. */
const YEAR = chinaDay(-62).slice(0, 4);
const on = (time: string): string => `${YEAR}-${time}:00+08:00`;

test("a company car's statement adds up, and after closing a late order changes only the next month", async ({
  page,
  api,
  addCharger,
}) => {
  const { id: ownerId } = await api('/owner/doEdit', { name: '宋嘉文', phone: '13900005555' });
  const { id: carId } = await api('/car/doEdit', { ownerId, vin: 'LGXCE4CB0P0000001', plate: '鄂AD12345' });
  await api('/card/doEdit', { tag: 'COMPANY1', ownerId, carId });
  const charger = await addCharger('LIFE003', { ownerId });
  const charge = async (from: string, to: string, energyWh: number, tag = 'COMPANY1') =>
    charger.stop(await charger.start(on(from), tag), on(to), energyWh);
  await charge('01-10T19:30', '01-11T01:30', 42_000);
  await charge('01-15T10:00', '01-15T11:00', 5000, '');
  await charge('01-31T23:00', '02-01T05:00', 30_000);

  await page.goto(`/#/billing/statements?month=${YEAR}-01&keyword=宋嘉文`);
  await expect(rowsOf(card(page, `月度账单 ${YEAR}-01`))).toHaveText([/宋嘉文.*77\.00041\.390\.0041\.39/]);
  await button(page, '关账').click();
  await finish(page, '关账');
  await charge('01-28T10:00', '01-28T12:00', 10_000);

  await page.getByRole('link', { name: '宋嘉文' }).click();
  await choose(page.getByRole('combobox', { name: '车辆' }), '鄂AD12345');
  await expect(fact(page, '费用合计 (元)')).toHaveText('38.49');
  await expect(card(page, '分时段汇总').locator('tbody tr')).toHaveText([
    '尖14.00010.92',
    '峰10.5007.14',
    '谷47.50020.43',
    '合计72.00038.49',
  ]);
  await expect(card(page, '充电明细').locator('tbody tr')).toHaveText([
    /01-10 19:30.*25\.59/,
    /01-31 23:00.*12\.90/,
    /合计.*38\.49/,
  ]);
  await expect(page.getByRole('article')).toContainText(/已于.*关账.*每次充电计入它开始时所在的月份/);
  await expectAccessible(page);

  const [file] = await Promise.all([page.waitForEvent('download'), button(page, '下载 Excel').click()]);
  expect(file.suggestedFilename()).toBe(`充电费用月度账单-宋嘉文-鄂AD12345-${YEAR}-01.xlsx`);
  const rows = (await readSheet(await file.path())).map((row) => row.filter((cell) => cell !== null));
  expect(rows).toEqual(
    expect.arrayContaining([
      ['车架号', 'LGXCE4CB0P0000001'],
      ['谷', 47.5, 20.43],
      ['合计', 72, 38.49],
    ]),
  );

  // The print dialog is the browser's own, so the test looks at what is handed to it.
  await page.evaluate(() => {
    new MutationObserver(() => {
      const frame = document.querySelector<HTMLIFrameElement>('#printWindow');
      frame?.addEventListener('load', () => {
        Object.assign(frame.contentWindow ?? {}, {
          print: () => Object.assign(window, { printed: frame.contentDocument?.body.textContent }),
        });
      });
    }).observe(document.body, { childList: true });
  });
  await button(page, '打印').click();
  await expect.poll(() => page.evaluate('window.printed')).toMatch(/^充电费用月度账单.*鄂AD12345.*38\.49/);

  await page.getByRole('textbox', { name: '月份' }).fill(`${YEAR}-02`);
  await page.keyboard.press('Enter');
  await expect(card(page, '往月调整').locator('tbody tr')).toHaveText([
    new RegExp(`01-28 10:00.*调整 ${YEAR}-01.*5\\.80`),
    /合计.*5\.80/,
  ]);
  await expect(fact(page, '充电次数')).toHaveText('0');
  await expect(fact(page, '费用合计 (元)')).toHaveText('5.80');
});

test("a neighbour's charge is split, paid and refunded, and the refund reversed", async ({ page, api, addCharger }) => {
  const host = await api('/owner/doEdit', { name: '高一宁', phone: '13900006666' });
  const guest = await api('/owner/doEdit', { name: '郑晓雨', phone: '13900007777' });
  await api('/card/doEdit', { tag: 'GUEST1', ownerId: guest.id });
  const charger = await addCharger('LIFE004', { ownerId: host.id });
  const day = chinaDay(-7 - new Date(chinaDay(0)).getUTCDay() + 1);
  const dialog = page.getByRole('dialog');

  await page.goto('/#/billing/shares');
  await button(page, '新增共享').click();
  await dialog.getByLabel('桩编号').fill('LIFE004');
  await choose(dialog.getByLabel('邻居'), '郑晓雨');
  await dialog.getByLabel('服务费').fill('0.40');
  await dialog.getByLabel('生效日期').fill(day);
  await page.keyboard.press('Tab');
  await finish(page);
  await expect(rowsOf(card(page, '邻里共享'))).toHaveText([new RegExp(`LIFE004.*共享中周一–周五 09:00–17:00.*${day}`)]);

  await charger.stop(await charger.start(`${day}T10:00:00+08:00`, 'GUEST1'), `${day}T13:00:00+08:00`, 20_000);
  await card(page, '邻里共享').getByRole('link', { name: '1', exact: true }).click();
  const row = rowsOf(card(page, '共享结算'));
  await expect(row).toHaveText([/待收款.*19\.6018\.80/]);
  await button(row, '登记收款').click();
  await finish(page, '登记收款');
  await row.getByRole('link').first().click();
  await button(card(page, '邻里共享'), '退款').click();
  await dialog.getByLabel('原因').fill('误刷卡');
  await finish(page, '退款');
  await expect(rowsOf(card(page, '收付款记录'))).toHaveText([
    /退款.*-19\.60-18\.80-0\.800\.00误刷卡/,
    /邻居付款.*19\.6018\.800\.80/,
  ]);
  await expect(fact(page, '桩主所得 (元)')).toHaveText('0.00');

  await button(rowsOf(card(page, '收付款记录')).first(), '冲销').click();
  await dialog.getByLabel('原因').fill('退错了订单');
  await button(dialog, '预览').click();
  await expect(dialog).toContainText('0.00 → 19.60');
  await finish(page, '确认冲销');
  await expect(fact(page, '桩主所得 (元)')).toHaveText('18.80');
});
