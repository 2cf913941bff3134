import { readFile } from 'node:fs/promises';
import type { Locator } from '@playwright/test';
import { expectAccessible } from '../support/axe.ts';
import { button, card, chinaDay, choose, finish, test } from '../support/charging.ts';
import { expect } from '../support/fixtures.ts';

function period(within: Locator, number: number, part: string): Locator {
  return within
    .getByRole('group', { name: `时段 ${number}` })
    .first()
    .getByLabel(part);
}

test('a tariff is drawn, tried, saved, changed for a later day, and that change withdrawn', async ({ page, api }) => {
  const form = page.locator('form:visible').first();
  const total = card(page, '试算一次充电').locator('tfoot td').last();
  const stored = async () => (await api('/tariff/getList?name=两段电价')).list[0];
  await page.goto('/#/charging/tariffs');
  await button(page, '添加电价方案').click();
  await form.getByLabel('名称', { exact: true }).fill('两段电价');

  await test.step('gaps and overlaps show as they are typed', async () => {
    await period(form, 1, '开始').fill('7:00');
    await period(form, 1, '结束').fill('23:00');
    await expect(form.getByTitle('00:00-07:00 空缺')).toBeVisible();
    await button(form, '添加时段 00:00-07:00').click();
    await choose(period(form, 2, '类型'), '深谷');
    await period(form, 2, '开始').fill('22:00');
    await expect(form.getByTitle('22:00-23:00 重叠')).toBeVisible();
    await expect(form.getByRole('alert')).toHaveText('22:00-23:00 被多个时段覆盖');
    await period(form, 2, '开始').fill('23:00');
    await expect(form.getByRole('alert')).toHaveCount(0);
    await period(form, 1, '电价').fill('0.6');
    await button(form, '保存').click();
    await expect(period(form, 2, '电价')).toHaveAccessibleDescription('不能为空');
    await period(form, 2, '电价').fill('0.43');
  });

  await test.step('the calculator follows unsaved prices and seasons, across a tab switch', async () => {
    await expect(total).toHaveText('22.23');
    await button(form, '添加季节').click();
    const season = form.getByRole('group', { name: '季节 1' });
    await season.getByLabel('季节名称').fill('冬季');
    await season.getByLabel('首日').fill('12-15');
    await season.getByLabel('末日').fill('01-31');
    await period(season, 1, '服务费').fill('0.1');
    await page.goBack();
    await expect(card(page, '电价方案')).toBeVisible();
    await page.goForward();
    await expect(season.getByLabel('季节名称')).toHaveValue('冬季');
    const dayField = card(page, '试算一次充电').getByLabel('日期');
    for (const [day, amount] of [
      ['2026-06-01', '22.23'],
      ['2026-01-10', '24.68'],
    ] as const) {
      // The picker can drop what is typed in the instant that its tab comes back.
      await expect(async () => {
        await dayField.click();
        await dayField.fill(day);
        await dayField.press('Enter');
        await expect(total).toHaveText(amount, { timeout: 5000 });
      }).toPass();
    }
    await expectAccessible(page);
    await button(form, '保存').click();
    await expect(page).toHaveURL(/tariffs\/\d+$/);
    expect(await stored()).toMatchObject({
      periods: [
        { band: 'flat', from: '07:00', to: '23:00' },
        { band: 'deepValley', from: '23:00', to: '07:00', price: '0.43' },
      ],
      seasons: [
        { name: '冬季', from: '12-15', to: '01-31', periods: [{ serviceFee: expect.stringMatching(/^0\.10?$/) }, {}] },
      ],
    });
  });

  await test.step('versions', async () => {
    const versions = card(page, '版本记录');
    await expect(versions).toContainText('第 1 版生效中');
    await period(form, 2, '电价').fill('0.33');
    await form.getByLabel('新价格的生效日期').fill(chinaDay(5));
    await page.keyboard.press('Tab');
    await button(form, '保存').click();
    await expect(versions).toContainText(`第 2 版待生效${chinaDay(5)} 00:00 起`);
    await expect(period(form, 2, '电价')).toHaveValue('0.43');

    await button(versions, '撤回这一版').click();
    await finish(page, '撤回');
    await expect(versions).not.toContainText('第 2 版');
    await period(form, 2, '电价').fill('0.35');
    await button(form, '保存').click();
    await expect(versions).toContainText(/生效中.*第 1 版已失效/);
    expect((await stored()).periods[1].price).toBe('0.35');
  });
});

const twoBands = (peak: string, valley: string) => [
  { band: 'peak', from: '08:00', to: '22:00', price: peak },
  { band: 'valley', from: '22:00', to: '08:00', price: valley },
];

test("two people's prices are both kept, a scheduled version is changed, and the tariff is copied", async ({
  page,
  api,
}) => {
  const form = page.locator('form:visible').first();
  const name = '两人同改';
  const { id } = await api('/tariff/doEdit', { name, periods: twoBands('0.6', '0.3') });
  const prices = async (of = id) =>
    (await api(`/tariff/getDetail?id=${of}`)).versions.map(
      ({ periods }: { periods: { band: string; price: string }[] }) =>
        periods
          .map(({ price }) => price)
          .sort()
          .join(' '),
    );
  await page.goto(`/#/charging/tariffs/${id}`);
  await period(form, 2, '电价').fill('0.35');
  await api('/tariff/doEdit', { id, name, periods: twoBands('0.7', '0.3') });
  await api('/tariff/doEdit', { id, name, periods: twoBands('0.8', '0.3'), effectiveOn: chinaDay(9) });
  await button(form, '保存').click();
  await button(form, '载入最新内容').click();
  await expect(form.getByRole('status')).toContainText(/立即谷 0.3 → 0.35.*峰 0.7 → 0.8/);
  await button(form, '保存').click();
  await expect.poll(prices).toEqual(['0.35 0.8', '0.35 0.7', '0.3 0.7', '0.3 0.6']);

  await expect(card(page, '版本记录')).toContainText('第 4 版');
  await button(page, '修改这一版').click();
  await expect(period(form, 1, '电价')).toHaveValue('0.8');
  await period(form, 1, '电价').fill('0.9');
  await button(form, '保存').click();
  await expect.poll(prices).toEqual(['0.35 0.9', '0.35 0.7', '0.3 0.7', '0.3 0.6']);

  await page.goto(`/#/charging/tariffs?name=${name}`);
  await button(page, '复制').click();
  await expect(form.getByLabel('名称', { exact: true })).toHaveValue('两人同改 副本');
  await button(form, '保存').click();
  await expect(page).toHaveURL(/tariffs\/\d+$/);
  expect(await prices(page.url().split('/').at(-1))).toEqual(['0.35 0.7']);
});

test("piles on another region's tariff are found and changed, and prices come from the template", async ({
  page,
  api,
}) => {
  const dialog = page.getByRole('dialog');
  const tariffId = (await api('/tariff/getList?name=湖北')).list[0].id;
  const { id } = await api('/tariff/doEdit', {
    name: '广东居民',
    periods: twoBands('0.6', '0.3'),
    regionCodes: ['440000'],
  });
  await api('/pile/doEdit', { code: 'GZ-1', protocol: 'ocpp1.6', ratedKw: 7, regionCode: '440106', tariffId });
  await page.goto('/#/workbench');
  await card(page, '电价属于其他地区的桩').getByRole('link', { name: '全部 1 条' }).click();
  await button(page, '更换电价').click();
  await button(dialog, '预览').click();
  await expect(dialog).toContainText('湖北居民充电桩（示例） → 广东居民：1 台');
  await finish(page, '更换');
  expect((await api('/pile/getList?code=GZ-1')).list[0].tariffId).toBe(id);

  await page.goto('/#/charging/tariffs');
  await button(page, '导入电价').click();
  const saving = page.waitForEvent('download');
  await button(dialog, '下载 CSV 模板').click();
  const template = await readFile(await (await saving).path(), 'utf8');
  const buffer = Buffer.from(template.replace(/(广东居民.*)0\.3/, '$10.32'));
  await dialog.locator('input[type=file]').setInputFiles({ name: '电价.csv', mimeType: 'text/csv', buffer });
  await expect(dialog).toContainText(/1 行有调价.*0 行有错误.*谷 0.3 → 0.32/);
  await finish(page, '导入 1 行');
  expect((await api(`/tariff/getDetail?id=${id}`)).versions).toMatchObject([{ state: 'scheduled' }, {}]);
});
