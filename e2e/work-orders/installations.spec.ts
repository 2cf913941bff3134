import { readSheet } from 'read-excel-file/node';
import { chooseFile, downloaded } from '../imports/support.ts';
import { expectAccessible } from '../support/axe.ts';
import { button, card, chinaDay, choose, fact, finish, rowsOf, test } from '../support/charging.ts';
import { expect, storeToken } from '../support/fixtures.ts';

test.use({ serve: { fresh: true } });

const APPLICATIONS = `本周报装

订单号,车主姓名,手机号,车架号,省,市,区县,详细地址
XH-1,周明远,139 1234 5678,LGXCE4CB0P0000001,湖北省,武汉市,武昌区,青禾街12号
XH-2,何雅宁,13900004444,LGXCE4CB2P0000002,湖北省,武汉市,洪山区,珞喻路1号
`;

test("a maker's sheet is dispatched, installed without a signal, returned, passed and paid for", async ({
  page,
  api,
  product,
  connect,
  browser,
}) => {
  test.slow();
  await api('/client/doEdit', {
    name: '星河汽车',
    photoSlots: ['电表', '桩正面'],
    extras: [{ name: '立柱', unit: '根', priceFen: 30_000 }],
    strictReview: true,
    stockOnly: true,
  });
  const firm = await api('/firm/doEdit', { name: '楚江电气', territory: ['420100'] });
  await api('/firm/setRateCard', { id: firm.id, installFen: 50_000, extrasPercent: 80, returnFen: 2000 });
  const certificate = { certificateCode: 'T4201', validUntil: chinaDay(90) };
  await api('/electrician/doEdit', { firmId: firm.id, name: '电工甲', ...certificate });
  await api('/device/receive', { codes: ['XH0001'], protocol: 'ocpp1.6', ratedKw: 7, firmId: firm.id });
  const permissions = ['read:workOrder', 'write:workOrder', 'read:pile'];
  await api('/roleManagement/doEdit', { role: 'Fitter', btnRolesCheckedList: permissions, limitedToDepartment: true });
  const account = { username: 'fitter', password: 'fitter-password' };
  await api('/userManagement/doEdit', { ...account, roles: ['Fitter'], departmentId: firm.departmentId });
  const dialog = page.getByRole('dialog');

  await test.step('the office imports the sheet and dispatches it at once', async () => {
    await page.goto('/#/service/workOrders');
    await button(page, '导入').click();
    await choose(page.getByRole('combobox', { name: '车企' }), '星河汽车');
    await chooseFile(page, '报装.csv', APPLICATIONS);
    await expect(rowsOf(page.locator('[data-pane]:visible'))).toHaveText([/新增XH-1/, /新增XH-2/]);
    await button(page, '开始导入').click();
    await expect(fact(page, '新增')).toHaveText('2');
    await page.goto('/#/service/workOrders');
    await button(page, '批量派单').click();
    await expect(dialog.getByRole('status')).toHaveText('楚江电气 2 张');
    await finish(page, '派出 2 张');
  });

  const context = await browser.newContext({ baseURL: product.url, viewport: { width: 390, height: 844 } });
  const phone = await context.newPage();
  const form = phone.getByRole('dialog');
  const photos = card(phone, '照片');
  const comment = card(phone, '处理记录').getByLabel('备注');
  async function photograph(slot: string, within = photos): Promise<void> {
    const photo = { name: 'site.png', mimeType: 'image/png', buffer: await phone.screenshot() };
    await within.locator(`[data-slot="${slot}"] input[type=file]`).setInputFiles(photo);
  }

  await test.step('the installer books, surveys and makes the trial charge', async () => {
    await storeToken(phone, product, await product.signIn(account.username, account.password));
    await phone.goto('/');
    const job = phone.getByRole('listitem').filter({ hasText: '周明远' });
    await expect(card(phone, '待联系')).toContainText('周明远');
    await expectAccessible(phone);
    await button(job, '联系和预约').click();
    await form.getByLabel('预约时间').fill(`${chinaDay(2)}T09:30`);
    await finish(phone);
    await card(phone, '之后的预约')
      .getByRole('link', { name: /周明远/ })
      .click();

    await button(phone, '登记勘测').click();
    await form.getByLabel('家用电表').check();
    await form.getByLabel('勘测线长').fill('30');
    await finish(phone);
    await button(phone, '绑定设备').click();
    await form.getByLabel('桩编号').fill('XH0001');
    await button(form, '保存').click();
    await expect(form).toContainText(/ocpp\/XH0001.*密钥只显示这一次/);
    const [address = '', , key = ''] = await form.locator('.ant-typography:has(.ant-typography-copy)').allInnerTexts();
    await finish(phone, '完成');
    const charger = await connect(address.trim(), key.trim());
    const startedAtMs = Date.now();
    const trial = await charger.start(new Date(startedAtMs).toISOString());
    await charger.stop(trial, new Date(startedAtMs + 60_000).toISOString(), 100);
  });

  await test.step('what is photographed and typed outlasts a lost signal and a reload', async () => {
    // The first photo goes through, which also loads the code that the second needs.
    await photograph('电表');
    await expect(photos.getByRole('img', { name: /电表照片/ })).toBeVisible();
    await context.setOffline(true);
    await photograph('桩正面');
    await expect(photos).toContainText('待上传');
    await comment.fill('地库没有信号');
    await button(phone, '登记安装').click();
    await expect(form).toContainText('还有 1 张照片在手机上');
    await form.getByLabel('实际线长').fill('35');
    await form.getByLabel('接地电阻').fill('2');
    await form.getByLabel('合格', { exact: true }).check();
    await button(form, '添加一行').click();
    await choose(form.getByRole('combobox', { name: /项目/ }), '立柱');
    await form.getByLabel(/数量/).fill('1');
    await expect(form).toContainText('客户应付：600.00 元');
    await button(form, '保存').click();
    await expect(form.getByRole('alert').filter({ hasText: /网络|连接/ })).toBeVisible();

    // Uploads stay cut until after the reload, so the photo can only come from the phone's storage.
    await phone.route('**/addPhoto', (route) => route.abort());
    await context.setOffline(false);
    await phone.reload();
    await expect(photos).toContainText('待上传');
    await expect(comment).toHaveValue('地库没有信号');
    await phone.unroute('**/addPhoto');
    await expect(photos.getByRole('img', { name: /桩正面照片/ })).toBeVisible({ timeout: 20_000 });
    await button(phone, '登记安装').click();
    await expect(form.getByLabel('实际线长')).toHaveValue('35');
    await expect(form).toContainText('客户应付：600.00 元');
    await finish(phone);
    await card(phone, '处理记录').getByRole('button', { name: '添加备注' }).click();
    await expect(comment).toHaveValue('');
    await expect(button(phone, '通过')).toHaveCount(0);
    expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });

  await test.step('the reviewer returns one photo, and passes the second try', async () => {
    await page.goto(phone.url());
    const review = card(page, '审核');
    await expect(review).toContainText(/现在在线.*0\.100 kWh/);
    await expectAccessible(page);
    await review.getByLabel('退回 电表').check();
    await button(review, '退回整改').click();
    await dialog.getByLabel('整改要求').fill('看不清表号');
    await finish(page, '退回整改');

    await expect(phone.getByText('已退回：电表。看不清表号')).toBeVisible();
    await button(phone, '登记安装').click();
    await expect(form).toContainText('还缺 1 张照片');
    const notAPicture = { name: 'notes.jpg', mimeType: 'image/jpeg', buffer: Buffer.from('notes') };
    await form.locator('[data-slot="电表"] input[type=file]').setInputFiles(notAPicture);
    await expect(form.locator('figure .ant-typography-danger')).toBeVisible();

    // Saving waits for a photo that is still on its way.
    let release = () => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    await phone.route('**/addPhoto', (route) => released.then(() => route.continue()));
    await photograph('电表', form);
    await expect(form).toContainText('还有 1 张照片在手机上');
    await expect(form.locator('figure .ant-typography-danger')).toHaveCount(0);
    await button(form, '保存').click();
    release();
    await expect(form).toBeHidden();
    await expect(photos.getByRole('img', { name: /电表照片/ })).toHaveCount(2);

    await button(review, '通过').click();
    await finish(page);
    await expect(fact(page, '待收 (元)')).toHaveText('600.00');
    await button(page, '登记收款').click();
    await dialog.getByLabel('微信').check();
    await finish(page);
    await expect(fact(page, '已收 (元)')).toHaveText('600.00');
  });
  await context.close();

  await test.step("the firm's sheet is frozen, exported and marked paid", async () => {
    await page.goto(`/#/service/firms/${firm.id}?tab=sheet`);
    // 500 for the work and 80% of the customer's 600, less 20 for the return.
    await expect(rowsOf(page.locator('[data-pane]:visible'))).toHaveText([/XH-1.*500\.00480\.000\.0020\.00960\.00/]);
    await button(page, '冻结').click();
    await expect(dialog).toContainText('1 张工单、应付 960.00 元');
    await finish(page, '冻结');
    await button(page, '导出').click();
    const [, line] = await readSheet(await downloaded(page.getByRole('menuitem', { name: /Excel/ })));
    expect(line).toEqual(expect.arrayContaining(['XH-1', 960]));
    await button(page, '标记已付').click();
    await finish(page, '标记已付');
    await expect(button(page, '撤销已付')).toBeVisible();
  });

  await test.step("the maker's workbook counts the month", async () => {
    await page.goto('/#/service/clients');
    await button(page, '月度报表').click();
    await dialog.getByRole('textbox').fill(chinaDay(0, Date.now()).slice(0, 7));
    await dialog.getByRole('textbox').press('Enter');
    const summary = await readSheet(await downloaded(button(dialog, '下载')));
    expect(summary.slice(4, 8).map(([, count]) => count)).toEqual([2, 1, 1, 0]);
  });
});
