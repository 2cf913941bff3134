import { expectAccessible } from '../support/axe.ts';
import { button, card, chinaDay, choose, fact, finish, openSection, productDay, test } from '../support/charging.ts';
import { expect, storeToken } from '../support/fixtures.ts';

const SITE = { regionCode: '420106', address: '青禾街12号', parking: 'underground' };

test('an installation goes from application to acceptance, finished by its installer on a phone', async ({
  page,
  api,
  product,
  connect,
}) => {
  const { id: departmentId } = await api('/departmentManagement/doEdit', { name: '楚江电气' });
  await api('/roleManagement/doEdit', {
    role: 'Fitter',
    btnRolesCheckedList: ['read:workOrder', 'write:workOrder', 'review:workOrder', 'read:pile'],
    limitedToDepartment: true,
  });
  await api('/userManagement/doEdit', {
    username: 'fitter',
    password: 'fitter-password',
    roles: ['Fitter'],
    departmentId,
  });
  const other = await api('/workOrder/openInstallation', {
    ...SITE,
    contactName: '别家车主',
    phone: '13900002222',
    vin: 'LGXCE4CB0P0000001',
  });
  const dialog = page.getByRole('dialog');

  await test.step('the office applies, dispatches and pauses', async () => {
    await page.goto('/#/service/workOrders');
    await button(page, '报装').click();
    await dialog.getByLabel('现场联系人').fill('周明远');
    await dialog.getByLabel('联系电话').fill('139 1234 5678');
    await dialog.getByLabel('车架号').fill('LGXCE4CB0P0000002');
    await dialog.getByLabel('所在地区').fill('武昌');
    await page.getByText('湖北省 / 武汉市 / 武昌区').click();
    await dialog.getByLabel('详细地址').fill('青禾街12号梧桐里 B1-031');
    await dialog.getByLabel('物业已同意安装').check();
    await button(dialog, '提交').click();
    await expect(dialog).toContainText('校验位（第 9 位）是 0，按其余各位应为 2');
    await dialog.getByLabel('车架号').fill('LGXCE4CB0P0000001');
    await finish(page, '提交');
    await expect(fact(page, '联系电话')).toHaveText('139****5678');

    await button(page, '派单').click();
    await choose(dialog.getByLabel('安装商'), '楚江电气');
    await choose(dialog.getByLabel('处理人'), 'fitter');
    await finish(page);
    await button(page, '暂停').click();
    await dialog.getByLabel('原因').fill('车主出差');
    await finish(page);
    await expect(page.getByText('已暂停，期限不再计时：车主出差')).toBeVisible();
    await expect(button(page, '登记勘测')).toHaveCount(0);
    const standing = async () => (await api('/workOrder/getList?urgency=paused')).list[0].remainingMs;
    const pausedWith = await standing();
    await expectAccessible(page);
    expect(await standing()).toBe(pausedWith);
    await button(page, '恢复计时').click();
    await expect(button(page, '登记勘测')).toBeVisible();
  });

  await page.goto('about:blank');
  await storeToken(page, product, await product.signIn('fitter', 'fitter-password'));
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto('/#/service/board');
  await page
    .getByRole('region', { name: '待勘测' })
    .getByRole('link', { name: /周明远/ })
    .waitFor();
  await expect(page.getByText('别家车主')).toHaveCount(0);
  await page.getByRole('link', { name: /周明远/ }).click();

  await button(page, '登记勘测').click();
  await dialog.getByLabel('家用电表').check();
  await dialog.getByLabel('勘测线长').fill('42');
  await expect(dialog).toContainText('超长部分：720.00 元');
  await finish(page);
  await expect(fact(page, '报价 (元)')).toHaveText('720.00');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'bay.png', mimeType: 'image/png', buffer: await page.screenshot() });
  await expect(page.getByRole('img', { name: '安装照片 1' })).toHaveJSProperty('naturalWidth', 390);

  await button(page, '登记安装').click();
  await dialog.getByLabel('桩编号').fill('LIFE001');
  await button(dialog, '保存').click();
  await expect(dialog).toContainText(/ocpp\/LIFE001.*密钥只显示这一次/);
  const [address = '', , key = ''] = await dialog.locator('.ant-typography:has(.ant-typography-copy)').allInnerTexts();
  await connect(address.trim(), key.trim());
  await finish(page, '完成');

  async function measure(earthOhm: string): Promise<void> {
    await button(card(page, '审核'), '通过').click();
    await dialog.getByLabel('接地电阻').fill(earthOhm);
    for (const passed of await dialog.getByLabel('合格', { exact: true }).all()) await passed.check();
    await finish(page);
  }
  await measure('6');
  await expect(page.getByText('验收未通过：接地电阻')).toBeVisible();
  await button(page, '登记安装').click();
  await finish(page);
  await measure('2');
  await expect(card(page, '施工')).toContainText(
    new RegExp(`设备质保${productDay(0)}.*在保工程质保${productDay(0)}.*在保`),
  );
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await page.getByRole('link', { name: 'LIFE001' }).click();
  await openSection(page, '履历');
  await expect(card(page, '履历')).toContainText(/工程质保开始.*设备质保开始.*绑定车主 周明远.*安装工单/);
  await api('/workOrder/dispatch', { id: other.id, departmentId, deadline: chinaDay(3) });
  await api('/workOrder/survey', { id: other.id, supply: 'homeMeter', cableM: 5 });
  await expect(api('/workOrder/install', { id: other.id, pileCode: 'LIFE001', cableM: 5 })).rejects.toThrow(
    '此桩编号已被使用',
  );
});

test('an alarm opens a repair in one click, and a swap keeps the owner', async ({ page, api, addCharger }) => {
  const owner = await api('/owner/doEdit', { name: '林海清', phone: '13900003333' });
  const charger = await addCharger('LIFE002', { ownerId: owner.id, installedOn: chinaDay(-1000) });
  await charger.report('Faulted', 'PowerMeterFailure');
  const [alarm] = (await api(`/alarm/getList?pileId=${charger.id}`)).list;
  const { id: departmentId } = await api('/departmentManagement/doEdit', { name: '维修一组' });
  const dialog = page.getByRole('dialog');

  await page.goto(`/#/operations/alarms/${alarm.id}`);
  await button(page, '报修').click();
  await expect(page.getByText(/^适用设备质保（至 .+），维修免费$/)).toBeVisible();
  await api('/workOrder/dispatch', { id: Number(page.url().split('/').at(-1)), departmentId, deadline: chinaDay(1) });
  await button(page, '完成维修').click();
  await dialog.getByLabel('处理情况').fill('电表损坏');
  await dialog.getByLabel('更换了设备').check();
  await dialog.getByLabel('旧表读数').fill('5210.3');
  await dialog.getByLabel('新表读数').fill('0.4');
  await button(dialog, '保存').click();
  await finish(page, '完成');

  await page.getByRole('link', { name: 'LIFE002' }).click();
  await expect(fact(page, '车主')).toHaveText('林海清');
  await openSection(page, '履历');
  await expect(card(page, '履历')).toContainText(/旧表 5,210\.300 kWh · 新表 0\.400 kWh.*维修工单.*告警/);

  await api('/owner/doEdit', { name: '何雅宁', phone: '13900004444' });
  await button(page, '更多操作').click();
  await page.getByRole('menuitem', { name: '过户' }).click();
  await choose(dialog.getByLabel('新车主'), '何雅宁');
  await button(dialog, '预览').click();
  await expect(dialog).toContainText('没有订单受到影响');
  await finish(page, '过户');
  await expect(card(page, '履历')).toContainText(/过户：林海清 → 何雅宁.*交接读数 0\.400 kWh/);

  await button(card(page, '履历'), '撤销').click();
  await dialog.getByLabel('原因').fill('选错了人');
  await button(dialog, '预览').click();
  await expect(dialog).toContainText('此桩回到 林海清 名下');
  await finish(page, '确认撤销');
  await expect(card(page, '履历')).toContainText(/已撤销“过户：林海清 → 何雅宁”.*选错了人/);
});
