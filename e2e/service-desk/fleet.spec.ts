import { button, card, choose, fact, finish, openSection, rowsOf } from '../support/charging';
import { expect } from '../support/fixtures';
import { CAR, test } from '../support/simulated';

test.use({ serve: { fresh: true } });

const SLOW = { timeout: 30_000 };
const online = async (api) => (await api('/pile/getList?online=true&pageSize=1')).total;

test('a plate leads to the reason for a refused card, and to its cure', async ({ page, api, simulate }) => {
  const { id: ownerId } = await api('/owner/doEdit', { name: '林晓', phone: '13900000001' });
  await api('/car/doEdit', { ownerId, vin: 'LSGKB54H8KA123456', plate: '鄂AD12345', skipVinCheck: true });
  await api('/card/doEdit', { ownerId, tag: '04A1B2C3', blocked: true });
  await api('/consoleDefaults/doEdit', { theme: { showSearch: true } });
  const pile = await simulate('DESK-1', { ownerId });
  await expect.poll(async () => (await api(`/pile/getDetail?id=${pile.id}`)).connectors.length).toBe(1);
  expect(await pile.plugIn({ ...CAR, tag: '04A1B2C3' })).toBe(false);

  await page.goto('/#/index');
  await button(page, '搜索').click();
  await page.getByRole('dialog').getByRole('combobox').fill('鄂a·d 12345');
  const opening = page.waitForEvent('popup');
  await page.getByRole('option', { name: /鄂AD12345.*林晓/ }).click();
  const owner = await opening;
  const why = card(owner, 'DESK-1 为什么没在充电？');
  await expect(why).toContainText(/卡 04A1B2C3 在 .* 被拒：卡已停用/);
  await button(why, '恢复这张卡').click();
  await finish(owner, '确定');
  await expect(why).toContainText('现在已经可以充电');
  expect(await pile.plugIn({ ...CAR, tag: '04A1B2C3' })).toBe(true);
  await expect(why).toHaveCount(0);

  await test.step('the call is logged, and its follow-up reaches the workbench', async () => {
    await button(owner, '记录来电').click();
    await owner.getByLabel('内容').fill('卡找到了，已恢复');
    await owner.getByLabel('回访日期').fill('2099-01-05');
    await owner.getByLabel('内容').click();
    await finish(owner);
    await owner.goto('/#/workbench');
    await card(owner, '待回访').getByRole('link', { name: /林晓/ }).click();
    await button(owner, '完成回访').click();
    await owner.getByRole('dialog').getByLabel('回访结果').fill('一切正常');
    await finish(owner);
    await expect(rowsOf(card(owner, '来电与回访'))).toContainText(['已回访']);
  });
});

test('200 piles that drop in one city are one incident, which clears', async ({ page, api, simulate }) => {
  test.slow();
  await api('/alarmRule/doEdit', { offlineMinutes: 120, stuckMinutes: 720, incidentSeconds: 5 });
  const numbers = (count) => Array.from({ length: count }, (_, n) => n);
  const wuhan = await Promise.all(
    numbers(200).map((n) => simulate(`WH${n}`, { regionCode: n % 2 ? '420111' : '420102' })),
  );
  await Promise.all(numbers(20).map((n) => simulate(`GZ${n}`, { regionCode: '440106' })));
  await expect.poll(() => online(api), SLOW).toBe(220);
  await page.goto('/#/operations/alarms');
  await Promise.all(wuhan.map((pile) => pile.close()));

  const banner = page.getByRole('alert').filter({ hasText: '集中故障' });
  await expect(banner).toHaveText([/湖北省 武汉市.*200 台未恢复/], SLOW);
  await expect(rowsOf(card(page, '告警'))).toHaveCount(0);
  await expect
    .poll(async () => (await api('/notice/getList')).list.map(({ notice }) => notice))
    .toEqual([expect.stringContaining('集中故障')]);
  await banner.getByRole('link').click();
  await button(page, '处理全部').click();
  await page.getByRole('menuitem', { name: '确认' }).click();
  await expect(page.getByRole('dialog')).toContainText('现在共 200 条');
  await finish(page, '确认');
  expect(await api('/alarm/getCounts')).toMatchObject({ open: 200, unacknowledged: 0 });

  await test.step('grouping finds them too, and the filter is saved as a view', async () => {
    await page.goto('/#/charging/piles');
    await choose(page.getByRole('combobox', { name: '分组' }), '离线天数');
    await button(page, '离线不足 1 天').click();
    await expect(card(page, '充电桩')).toContainText('共 200 条');
    await button(page, '视图').click();
    await page.getByRole('menuitem', { name: '保存为视图' }).click();
    await page.getByRole('dialog').getByLabel('名称').fill('刚掉线');
    await finish(page);
    await button(page, '清除筛选').click();
    await expect(card(page, '充电桩')).toContainText('共 220 条');
    await button(page, '视图').click();
    await page.getByRole('menuitem', { name: '刚掉线' }).click();
    await expect(card(page, '充电桩')).toContainText('共 200 条');
  });

  await page.goto('/#/operations/incidents/1');
  for (const pile of wuhan) pile.powerOn();
  await expect(fact(page, '尚未恢复')).toHaveText('0', SLOW);
  await expect(fact(page, '结束时间')).toBeVisible();
  expect([(await api('/incident/getList')).total, (await api('/notice/getList')).list.length]).toEqual([1, 1]);
});

test('a bad image stops after its first wave, and touches no other model and no charging pile', async ({
  page,
  api,
  simulate,
}) => {
  const busy = await simulate('BUSY');
  await simulate('OTHER', { model: 'Villa 21' });
  for (let n = 1; n < 20; n++) await simulate(`NEST${n}`);
  await busy.plugIn(CAR);
  await expect.poll(async () => (await api('/pile/getList?model=Nest 7')).total).toBe(20);
  await expect.poll(async () => (await api('/pile/getList?status=charging')).total).toBe(1);

  await page.goto('/#/operations/transfers');
  await openSection(page, '固件库');
  await button(page, '上传固件').click();
  const dialog = page.getByRole('dialog');
  await choose(dialog.getByLabel('型号'), 'Nest 7');
  await dialog.getByLabel('版本', { exact: true }).fill('2.0.0');
  await dialog
    .locator('input[type=file]')
    .setInputFiles({ name: 'broken-2.0.0.bin', mimeType: 'application/octet-stream', buffer: Buffer.alloc(2048) });
  await finish(page);
  await button(page, '发起升级').click();
  await dialog.getByLabel('批次（累计百分比）').fill('10%，50%，100%');
  await dialog.getByLabel('每天从').fill('5:00');
  await dialog.getByLabel('每批之后观察（分钟）').fill('0');
  await expect(dialog).toContainText('将升级 20 台，各批依次为 2, 8, 10 台');
  await finish(page, '发起升级');

  await expect(page.getByRole('alert').filter({ hasText: '在第 1 批自动停止' })).toBeVisible(SLOW);
  await expect(fact(page, '失败')).toHaveText('2');
  await expect(fact(page, '未发送')).toHaveText('18');
  await expect(rowsOf(card(page, '充电桩')).first()).toContainText('安装失败');
  const { list } = await api('/command/getList?action=updateFirmware');
  expect(list.map(({ pileCode }) => pileCode)).toEqual(Array(2).fill(expect.stringMatching(/^NEST/)));

  await test.step('a plain firmware command to mixed models asks first', async () => {
    await page.goto('/#/charging/piles');
    await button(page, '批量操作').click();
    await page.getByRole('menuitem', { name: '升级固件' }).click();
    await dialog.getByPlaceholder('https://').fill('https://example.com/1.1.0.bin');
    await dialog.locator('.ant-modal-footer .ant-btn-primary').click();
    await expect(dialog).toContainText('2 种型号（Nest 7 × 20, Villa 21 × 1）');
    expect((await api('/bulkJob/getList')).total).toBe(0);
  });
});
