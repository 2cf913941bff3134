import iconv from 'iconv-lite';
import { readSheet } from 'read-excel-file/node';
import writeXlsxFile from 'write-excel-file/node';
import { expectAccessible } from '../support/axe.ts';
import { button, card, choose, fact, rowsOf } from '../support/charging.ts';
import { expect, test } from '../support/fixtures.ts';
import { expectPartWay, slowUploads } from '../support/slow-line.ts';
import { chooseFile, downloaded } from './support.ts';

test.use({ serve: { fresh: true } });

const PILES = `三月安装清单

桩编号,协议,额定功率(kW),车主姓名,手机号,安装地址,安装日期
WH-1,OCPP 1.6J,7kW,张伟,139-1234-0001,武汉市洪山区珞喻路1号,2026年3月18日
00320100000001,云快充,3.5,李娜,13912340002,武汉市江岸区解放大道2号,03/04/2026
`;

const HISTORY = `session_ID;Garage_ID;User_ID;Start_plugin;Start_plugin_hour;End_plugout;El_kWh
1;G;G-1;21.12.2018 19:30;19;22.12.2018 01:30;42
2;G;G-1;21.12.2018 19:30;19;21.12.2018 19:40;0,3
3;G;G-2;02.01.2019 16:15;16;NA;15,56
4;G;G-2;25.01.2019 15:52;15;25.01.2019 15:52;0,01
`;

test('piles and their history come in from files, and nothing is doubled', async ({ page, api }) => {
  const result = card(page, '导入结果');
  const pane = page.locator('[data-pane]:visible');
  async function start(): Promise<void> {
    await button(page, '开始导入').click();
    await expect(result).toContainText('已完成');
  }

  await test.step('the template, and a file that is not one', async () => {
    await page.goto('/#/charging/piles');
    await button(card(page, '充电桩'), '导入').click();
    const [head] = await readSheet(await downloaded(button(page, 'Excel 模板')));
    expect(head?.slice(0, 7).join()).toBe('桩编号,协议,额定功率(kW),车主姓名,手机号,安装地址,安装日期');
    await chooseFile(page, 'old.xls', Buffer.from('d0cf11e0a1b11ae1', 'hex'));
    await expect(pane.getByRole('alert')).toContainText('旧版 .xls');
  });

  await test.step('a large file shows its progress, and gives way to the next choice', async () => {
    const speedUp = await slowUploads(page);
    await chooseFile(page, 'large.csv', `桩编号\n${'LARGE-0000000001\n'.repeat(180_000)}`);
    await expectPartWay(pane.getByRole('progressbar', { name: '进度' }));
    await expect(pane).toContainText('large.csv');
    await chooseFile(page, 'empty.csv', '\n');
    await speedUp();
    await expect(pane.getByRole('alert')).toContainText('文件是空的');
  });

  await test.step('the preview shows how rows were understood, and why one is not', async () => {
    await chooseFile(page, '清单.csv', iconv.encode(PILES, 'gb18030'));
    await expect(rowsOf(pane)).toHaveText([/4新增WH-1ocpp1.67张伟139\*{4}0001.*2026-03-18/, /5不导入00320100000001/]);
    await expect(pane).toContainText('第 5 行，“安装日期”列（03/04/2026）：日期有歧义');
    expect((await api('/pile/getList')).total).toBe(0);
    await expectAccessible(page);
    await start();
    await expect(fact(page, '新增')).toHaveText('1');
  });

  await test.step('keys download once; rejected rows download, and go back in once mended', async () => {
    expect((await downloaded(button(page, '下载密钥'))).toString()).toMatch(/^\uFEFF桩编号,密钥\r\nWH-1,\w{20}\r\n$/);
    await expect(button(page, '下载密钥')).toHaveCount(0);
    const rejected = await readSheet(await downloaded(button(page, '下载未导入的行')));
    expect(rejected[1]).toEqual(expect.arrayContaining(['00320100000001', expect.stringContaining('歧义')]));

    const mended = rejected.map((row) => row.map((cell) => String(cell).replace(/^03\/04\/2026$/, '2026-04-03')));
    await button(page, '导入另一个文件').click();
    await chooseFile(page, '改好的.xlsx', await writeXlsxFile(mended).toBuffer());
    await start();
    expect((await api('/pile/getList')).list[0]).toMatchObject({ code: '00320100000001', installedOn: '2026-04-03' });
  });

  await test.step("another platform's orders, with a column mapped by hand and piles registered on request", async () => {
    async function map(): Promise<void> {
      await chooseFile(page, 'charges.csv', HISTORY);
      await expect(button(page, '开始导入')).toBeDisabled();
      await choose(page.getByRole('combobox', { name: '桩编号' }), 'User_ID');
    }
    await page.goto('/#/import/orders');
    await expect(page.getByRole('heading', { name: '导入历史订单' })).toBeVisible();
    await map();
    await expect(pane.getByRole('alert')).toContainText('有 2 个桩还没有登记');
    await page.getByRole('checkbox', { name: '自动登记这些桩' }).check();
    await expect(rowsOf(pane).first()).toHaveText(/新增1G-12018-12-21 19:30:002018-12-22 01:30:0042/);
    await start();
    await expect(result).toContainText(/新增4.*待核定2新登记的桩2/);

    await button(page, '导入另一个文件').click();
    await map();
    await expect(rowsOf(pane)).toHaveText(Array(4).fill(/已存在/));
    await start();
    await expect(result).toContainText(/新增0更新0无变化4/);
    await page.getByRole('link', { name: '查看导入的订单' }).click();
    await expect(rowsOf(pane)).toHaveText([/待核定.*导入/, /待核定.*导入/, /0\.20.*导入/, /25\.59.*导入/]);
  });
});

test('a file whose encoding is guessed wrongly is imported in the chosen one', async ({ page, api }) => {
  const pane = page.locator('[data-pane]:visible');
  const encoding = page.getByRole('combobox', { name: '文件编码' });
  await page.goto('/#/import/piles');

  await test.step('a workbook has no encoding', async () => {
    await chooseFile(page, 'old.xls', Buffer.from('d0cf11e0a1b11ae1', 'hex'));
    await expect(pane.getByRole('alert')).toContainText('旧版 .xls');
    await expect(encoding).toHaveCount(0);
    await chooseFile(page, 'piles.xlsx', await writeXlsxFile([['桩编号'], ['A1']]).toBuffer());
    await expect(rowsOf(pane)).toHaveCount(1);
    await expect(encoding).toHaveCount(0);
    await button(page, '换一个文件').click();
  });

  await test.step('a refused text file still offers the choice', async () => {
    // Stray zero bytes make a short file look binary.
    await chooseFile(page, 'padded.csv', 'Code,Protocol,kW\nA1\0\0\0,1.6,7\n');
    await expect(pane.getByRole('alert')).toContainText('请指定文件编码');
    await choose(encoding, 'UTF-8');
    await expect(rowsOf(pane)).toHaveText([/新增A1/]);
    await button(page, '换一个文件').click();
  });

  await test.step('so does one whose header is garbled', async () => {
    // One damaged byte rules GB18030 out as a guess.
    const file = Buffer.concat([iconv.encode('桩编号,协议,功率,备注\nA2,1.6,7,', 'gbk'), Buffer.from('ff0a', 'hex')]);
    await chooseFile(page, 'damaged.csv', file);
    await expect(button(page, '开始导入')).toBeDisabled();
    await choose(encoding, 'GB18030');
    await expect(rowsOf(pane)).toHaveText([/新增A2/]);
    await button(page, '换一个文件').click();
  });

  await test.step('the import uses the choice', async () => {
    const file = iconv.encode('Code,Protocol,功率,姓名,Phone\nTW-1,1.6,7,陳大文,13912340001\n', 'big5');
    await chooseFile(page, 'big5.csv', file);
    await expect(rowsOf(pane)).toHaveText([/不导入TW-1/]);
    await expect(pane).not.toContainText('陳大文');
    await choose(encoding, 'Big5（繁体中文）');
    await expect(rowsOf(pane)).toHaveText([/新增TW-1ocpp1.67陳大文/]);
    await expectAccessible(page);
    await button(page, '开始导入').click();
    await expect(card(page, '导入结果')).toContainText('已完成');
    expect((await api('/pile/getList')).list).toMatchObject([{ code: 'TW-1', ownerName: '陳大文' }]);
  });
});
