import { dialog, finish, row } from '../accounts/support';
import { expect, storeToken, test } from '../support/fixtures';
import { button, go, menu, tab } from '../support/shell';

test.use({ serve: { fresh: true } });

test('a form survives a restart of the server, and is saved afterwards', async ({ page, product, api }) => {
  await page.goto('/#/charging/owners');
  await button(page, '添加车主').click();
  await dialog(page).getByLabel('姓名').fill('王芳');
  await dialog(page).getByLabel('手机号').fill('13912340003');

  await product.stop();
  await expect(page.getByText('实时连接已断开')).toBeVisible();
  await button(dialog(page), '保存').click();
  await expect(dialog(page).getByRole('alert')).toBeVisible();
  await product.start();
  await expect(page.getByText('实时连接已断开')).toBeHidden({ timeout: 60_000 });

  await finish(page);
  await expect(row(page, '王芳')).toContainText('139****0003');
  expect((await api('/owner/getList')).total).toBe(1);
});

test('a gateway error during a reload keeps the sign-in', async ({ page }) => {
  await page.route('**/api/Index/userinfo*', (route) => route.fulfill({ status: 502, body: 'Bad Gateway' }));
  await page.goto('/#/charging/owners');
  await expect(page.getByText('暂时连不上服务器')).toBeVisible();
  await page.unrouteAll();
  await expect(button(page, '添加车主')).toBeVisible();
});

test('moving a user, or a department, reaches a list that is open', async ({ page, product, api }) => {
  const department = async (name, parentId) => (await api('/departmentManagement/doEdit', { name, parentId })).id;
  const [north, south] = [await department('华北', null), await department('华南', null)];
  await api('/owner/doEdit', { name: '北方车主', phone: '13900000001', departmentId: north });
  await api('/owner/doEdit', { name: '南方车主', phone: '13900000002', departmentId: south });
  await api('/roleManagement/doEdit', { role: '客服', btnRolesCheckedList: ['read:owner'], limitedToDepartment: true });
  const user = { username: 'xiaoli', roles: ['客服'] };
  const { id } = await api('/userManagement/doEdit', { ...user, password: 'password', departmentId: north });
  await storeToken(page, product, await product.signIn('xiaoli', 'password'));
  await page.goto('/#/charging/owners');
  const owners = row(page, '方车主');
  await expect(owners).toHaveText([/北方车主/]);

  await api('/userManagement/doEdit', { ...user, id, departmentId: south });
  await expect(owners).toHaveText([/南方车主/]);
  await api('/departmentManagement/doEdit', { id: north, name: '华北', parentId: south });
  await expect(owners).toHaveCount(2);
});

test('reloading or closing a tab with unsaved input asks first', async ({ page }) => {
  await page.goto('/#/vab/form/comprehensiveForm');
  const input = page.locator('[data-pane]:visible').getByRole('textbox').first();
  await input.fill('写了一半');
  const own = tab(page, '综合表单');
  await own.click();
  await button(dialog(page), '继续编辑').click();
  await expect(input).toHaveValue('写了一半');
  await own.click({ button: 'middle' });
  await button(dialog(page), '继续编辑').click();
  await expect(input).toHaveValue('写了一半');
});

test('going back with a date picker open throws nothing', async ({ page }) => {
  await page.goto('/#/charging/owners');
  await expect(menu(page)).toBeVisible();
  await go(page, '/charging/orders');
  await page.locator('[data-pane]:visible .ant-picker-range input').first().click();
  await page.locator('.ant-picker-dropdown:visible .ant-picker-cell-in-view').nth(3).click();
  await page.goBack();
  await expect(button(page, '添加车主')).toBeVisible();
  await expect(page.locator('.ant-picker-dropdown:visible')).toHaveCount(0);
  await tab(page, '充电订单').click();
  await expect(page.locator('[data-pane]:visible .ant-picker-range')).toBeVisible();
});
