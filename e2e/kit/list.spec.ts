import { readFile } from 'node:fs/promises';
import { readSheet } from 'read-excel-file/node';
import { expectAccessible } from '../support/axe.ts';
import { button, card, choose, finish, rowsOf, test } from '../support/charging.ts';
import { expect } from '../support/fixtures.ts';

test.use({ serve: { fresh: true } });

const codeOf = (number: number) => String(number).padStart(14, '0');

test('a list pages, sorts and filters through the URL, and exports all that matches', async ({ page, api }) => {
  // One more than a page of the export.
  for (let first = 1; first <= 1001; first += 91) {
    const numbers = Array.from({ length: 91 }, (_, index) => first + index);
    await Promise.all(
      numbers.map((n) => api('/pile/doEdit', { code: codeOf(n), protocol: 'ocpp1.6', ratedKw: 7, name: `=车位${n}` })),
    );
  }
  await api('/pile/doEdit', { code: 'WH-1', protocol: 'ocpp1.6', ratedKw: 21.5, regionCode: '420106' });
  const piles = card(page, '充电桩');
  const firstCode = rowsOf(piles).first().getByRole('link').first();
  const codeFilter = piles.getByRole('textbox', { name: '桩编号' });

  await test.step('bad values in the address are ignored, and said to be', async () => {
    await page.goto('/#/charging/piles?pageNo=999&pageSize=x&status=nope&sortBy=key&constructor=1');
    await piles.waitFor();
    await expect(page).toHaveURL(/piles\?pageNo=51$/);
    await expect(rowsOf(piles)).toHaveCount(2);
    await page.goto('/#/charging/piles?status=nope&regionCode=420000');
    await expect(piles.getByRole('alert')).toHaveText('这些条件的值无效，已忽略：status');
    await expect(rowsOf(piles)).toHaveText([/WH-1.*21\.5.*武昌区/]);
    await expect(piles.getByTitle('湖北省')).toBeVisible();
    await button(piles, '清除筛选').click();
    await expect(piles).toContainText('共 1,002 条');
  });

  await test.step('filters, sorting, paging and columns survive a reload', async () => {
    await choose(piles.getByRole('combobox', { name: '状态' }), '故障');
    await expect(piles).toContainText('没有符合条件的记录');
    await button(piles, '清除筛选').click();
    await codeFilter.pressSequentially('0000');
    await expect(piles).toContainText('共 1,001 条');
    await piles.getByRole('columnheader', { name: '桩编号' }).click();
    await expect(firstCode).toHaveText(codeOf(1));
    await piles.getByRole('columnheader', { name: '桩编号' }).click();
    await expect(firstCode).toHaveText(codeOf(1001));
    await rowsOf(piles).first().getByRole('checkbox').check();
    await piles.getByTitle('2', { exact: true }).click();
    await expect(firstCode).toHaveText(codeOf(981));
    await rowsOf(piles).first().getByRole('checkbox').check();
    await expect(piles).toContainText('已选 2 项');
    await expect(page).toHaveURL(
      /piles\?code=0000&pageNo=2&sortBy=code&sortOrder=desc$|piles\?code=0000&sortBy=code&sortOrder=desc&pageNo=2$/,
    );

    await button(piles, '选择列').click();
    await page.getByRole('checkbox', { name: '名称' }).check();
    await page.getByRole('checkbox', { name: '最近通信' }).uncheck();
    await page.reload();
    await expect(firstCode).toHaveText(codeOf(981));
    await expect(codeFilter).toHaveValue('0000');
    await expect(piles.getByRole('columnheader', { name: /名称|最近通信/ })).toHaveText(['名称']);
    await expectAccessible(page);
  });

  await test.step('export', async () => {
    async function exported(kind: string) {
      await button(piles, '导出').click();
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('menuitem', { name: kind }).click(),
      ]);
      expect(download.suggestedFilename()).toMatch(new RegExp(`^充电桩-\\d{4}-\\d\\d-\\d\\d\\.${kind}$`));
      return readFile(await download.path());
    }
    const [head, ...rows] = await readSheet(await exported('xlsx'));
    expect(head).toEqual(['桩编号', '名称', '状态', '功率 (kW)', '额定功率 (kW)', '车主', '地区', '电价方案']);
    expect(rows.map(([code]) => code)).toEqual(Array.from({ length: 1001 }, (_, index) => codeOf(1001 - index)));
    expect(rows[0]?.slice(1, 5)).toEqual(['=车位1001', '离线', null, 7]);
    expect((await exported('csv')).toString().split('\r\n')[1001]).toBe(`"\t${codeOf(1)}",'=车位1,离线,,7,,,`);
  });

  await test.step('ticked rows are deleted together', async () => {
    for (const index of [0, 1]) await rowsOf(piles).nth(index).getByRole('checkbox').check();
    await button(piles, '删除所选').click();
    await expect(page.getByRole('dialog', { name: '温馨提示' })).toContainText(`“${codeOf(981)}”等 2 项`);
    await finish(page, '删除');
    await expect(firstCode).toHaveText(codeOf(979));
    await expect(button(piles, '删除所选')).toHaveCount(0);
  });

  await test.step('a failed load says so, and can be tried again', async () => {
    await page.route('**/api/pile/getList*', (route) =>
      route.fulfill({ status: 503, json: { code: 503, msg: '稍后再试' } }),
    );
    await codeFilter.fill('WH');
    await expect(piles.getByRole('alert')).toContainText('加载失败稍后再试');
    await page.unrouteAll();
    await button(piles, '重试').click();
    await expect(firstCode).toHaveText('WH-1');
  });

  await page.setViewportSize({ width: 390, height: 800 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await expect(button(rowsOf(piles).first(), '删除')).toBeInViewport({ ratio: 1 });
  await expect(rowsOf(piles).first()).not.toContainText('—', { useInnerText: true });
  await expect(piles.getByRole('combobox', { name: '状态' })).toHaveCount(0);
  await button(piles, '更多筛选').click();
  await expect(piles.getByRole('combobox', { name: '状态' })).toBeVisible();
});
