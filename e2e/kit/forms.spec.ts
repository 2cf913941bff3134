import { expectAccessible } from '../support/axe.ts';
import { button, card, choose, finish, rowsOf, test } from '../support/charging.ts';
import { expect } from '../support/fixtures.ts';

test("a form shows its own and the server's faults at the field, and keeps what was typed", async ({ page, api }) => {
  const { id: ownerId } = await api('/owner/doEdit', { name: '表单车主', phone: '13900001001' });
  await api('/card/doEdit', { tag: 'FORM-TAKEN', ownerId });
  const dialog = page.getByRole('dialog');
  await page.goto(`/#/charging/owners/${ownerId}`);

  await button(page, '添加车辆').click();
  const vin = dialog.getByRole('textbox', { name: '车架号' });
  await expect(vin).toBeFocused();
  await button(dialog, '保存').click();
  await expect(vin).toHaveAccessibleDescription('不能为空');
  await vin.fill('LGXCE4CB0P0000002');
  await expect(vin).toHaveAccessibleDescription(/校验位/);
  await expectAccessible(page);
  await vin.fill('lgxce4cb0p0000001');
  await expect(vin).toHaveAttribute('aria-invalid', 'false');
  await dialog.getByLabel('车牌号').fill('鄂A·D12345');
  await finish(page);

  await button(page, '添加充电卡').click();
  await dialog.getByLabel('卡号').fill('form-taken');
  await choose(dialog.getByLabel('关联车辆'), '鄂AD12345');
  await dialog.getByLabel('名称').fill('备用卡');
  await page.keyboard.press('Enter');
  await expect(dialog.getByLabel('卡号')).toHaveAccessibleDescription(/已/);
  await page.keyboard.press('Escape');
  await dialog.getByLabel('卡号').fill('FORM-NEW');

  await page.route(
    '**/api/card/doEdit',
    (route) => route.fulfill({ status: 503, json: { code: 503, msg: '稍后再试' } }),
    { times: 1 },
  );
  await button(dialog, '保存').click();
  await expect(dialog.getByRole('alert')).toHaveText('稍后再试');
  await finish(page);
  const row = rowsOf(card(page, '充电卡')).filter({ hasText: 'FORM-NEW' });
  await expect(row).toContainText('备用卡可用鄂AD12345');

  await button(row, '编辑').click();
  await dialog.getByLabel('名称').clear();
  await dialog.locator('.ant-select').hover();
  await dialog.locator('.ant-select-clear').click();
  await finish(page);
  expect((await api('/card/getList?tag=FORM-NEW')).list).toMatchObject([{ label: null, carId: null }]);
  await expect(page).toHaveURL(new RegExp(`/owners/${ownerId}$`));
});

test('an edit never overwrites a newer one, and what is in use is not deleted', async ({ page, api }) => {
  const owner = { name: '并发车主', phone: '13900001002' };
  const { id } = await api('/owner/doEdit', owner);
  await api('/card/doEdit', { tag: 'STALE-1', ownerId: id });
  const dialog = page.getByRole('dialog');
  const row = rowsOf(card(page, '车主'));
  await page.goto('/#/charging/owners?name=并发');

  await button(row, '编辑').click();
  await expect(dialog.getByLabel('手机号')).toHaveValue('139****1002');
  await dialog.getByLabel('姓名').fill('并发车主（我改的）');
  await dialog.getByLabel('备注').fill('我的备注');
  await api('/owner/doEdit', { ...owner, id, note: '对方的备注' });
  await expect(page.getByText('对方的备注')).toBeVisible();
  await button(dialog, '保存').click();
  await expect(dialog).toContainText('刚被别人修改过');
  expect(await api(`/owner/getDetail?id=${id}`)).toMatchObject({ name: '并发车主', note: '对方的备注' });

  await button(dialog, '载入最新内容').click();
  await expect(dialog.getByLabel('备注')).toHaveValue('对方的备注');
  await expect(dialog.getByLabel('备注')).toHaveAccessibleDescription(/你填写的是：我的备注/);
  await finish(page);
  expect((await api('/owner/getList?phone=13900001002')).list).toMatchObject([
    { name: '并发车主（我改的）', note: '对方的备注' },
  ]);

  await button(row, '删除').click();
  await button(dialog, '删除').click();
  await expect(dialog.getByRole('alert')).toContainText(/充电卡.*不能删除/);

  await test.step('a dialog moves by its header, and stays within reach', async () => {
    const title = dialog.getByText('温馨提示');
    const place = async () => (await title.boundingBox()) ?? { x: Number.NaN, y: Number.NaN };
    async function dragBy(x: number, y: number) {
      await title.hover({ position: { x: 10, y: 10 } });
      const from = await place();
      await page.mouse.down();
      await page.mouse.move(from.x + 10 + x, from.y + 10 + y, { steps: 2 });
      await page.mouse.up();
      return from;
    }
    const from = await dragBy(-200, 150);
    await expect.poll(place).toMatchObject({ x: from.x - 200, y: from.y + 150 });
    await dragBy(0, -1000);
    await expect(title).toBeInViewport({ ratio: 1 });
    await finish(page, '取消');
    await expect(button(row, '删除')).toBeFocused();
  });

  await test.step('the table is the window less 291 px, and 60 px for each of its two rows of controls', async () => {
    const body = card(page, '车主').locator('.ant-table-body');
    await expect(body).toHaveCSS('max-height', '489px');
    await page.setViewportSize({ width: 1440, height: 700 });
    await expect(body).toHaveCSS('max-height', '289px');
  });
});

test('buttons follow what the user may do', async ({ page, api }) => {
  const { id } = await api('/pile/doEdit', { code: 'CAN-1', protocol: 'ocpp1.6', ratedKw: 7 });
  let permissions = ['read:pile', 'write:pile'];
  await page.route('**/api/Index/userinfo', async (route) => {
    const reply = await (await route.fetch()).json();
    await route.fulfill({ json: { ...reply, data: { ...reply.data, roles: ['Editor'], permissions } } });
  });

  await page.goto('/#/charging/piles?code=CAN-1');
  await expect(rowsOf(card(page, '充电桩')).getByRole('button')).toHaveText(['编辑']);
  await page.getByRole('link', { name: 'CAN-1' }).click();
  await expect(page).toHaveURL(new RegExp(`/piles/${id}$`));
  const guarded = page.getByRole('button', { name: /^接入信息|重置密钥|编辑充电桩|启动充电/ });
  await expect(guarded).toHaveText(['编辑充电桩', '接入信息', '启动充电']);
  await expect(card(page, '最近订单')).toHaveCount(0);

  permissions = ['read:pile'];
  await page.reload();
  await expect(guarded).toHaveText(['接入信息']);
});
