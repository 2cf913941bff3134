import { expectAccessible } from '../support/axe.ts';
import { expect, test } from '../support/fixtures.ts';
import { button, entry, go, menu } from '../support/shell.ts';
import { choose, dialog, finish, row, signInAs } from './support.ts';

test.use({ serve: { fresh: true } });

test("a new role and user get their menus, buttons and records, which follow the Admin's changes live", async ({
  page,
  browser,
  product,
  api,
}) => {
  await page.goto('/#/setting/departmentManagement');
  await button(page, '添加部门').click();
  await dialog(page).getByLabel('部门名称').fill('华中');
  await finish(page);
  await button(row(page, '华中'), '添加下级').click();
  await dialog(page).getByLabel('部门名称').fill('武汉');
  await finish(page);
  await expect(row(page, '武汉')).toContainText('华中');
  const departmentId = (await api('/departmentManagement/getList')).list[0].children[0].id;
  await api('/owner/doEdit', { name: '本地车主', phone: '13900000001', departmentId });
  await api('/owner/doEdit', { name: '外地车主', phone: '13900000002' });

  await go(page, '/setting/roleManagement');
  await button(page, '添加角色').click();
  const tick = (tree: string, title: string) =>
    dialog(page).getByRole('tree', { name: tree }).getByTitle(title, { exact: true });
  await dialog(page).getByLabel('角色名').fill('客服');
  await dialog(page).getByText('本部门及下级').click();
  await tick('权限', '车主、车辆和卡').click();
  await tick('权限', '电价方案').click();
  await expectAccessible(page);
  await finish(page);
  await button(page, '添加角色').click();
  await button(page, '安装师傅').click();
  await finish(page);
  await expect(row(page, '安装师傅')).toContainText(/工单.*本部门及下级/);

  await go(page, '/setting/userManagement');
  await button(page, '添加用户').click();
  await dialog(page).getByLabel('用户名').fill('xiaoli');
  await dialog(page).getByLabel('密码').fill('xiaoli-password');
  await choose(page, '角色', '客服');
  await choose(page, '部门', '华中');
  await finish(page);

  const theirs = await (await browser.newContext()).newPage();
  await theirs.goto(`${product.url}/#/charging/owners`);
  await signInAs(theirs, 'xiaoli', 'xiaoli-password');
  await expect(row(theirs, '本地车主')).toBeVisible();
  await expect(row(theirs, '外地车主')).toHaveCount(0);
  await expect(button(theirs, '添加车主')).toBeVisible();
  await expect(entry(theirs, '电价方案')).toBeVisible();
  await expect(entry(theirs, '充电桩')).toHaveCount(0);
  await expect(menu(theirs)).not.toContainText('系统设置');

  await go(page, '/setting/roleManagement');
  await button(row(page, '客服'), '编辑').click();
  // In the order of the tree: general, piles, orders, tariffs, owners.
  await tick('权限', '添加和修改').nth(4).click();
  await tick('权限', '添加和修改').nth(1).click();
  await tick('菜单', '电价方案').click();
  await finish(page);
  await expect(entry(theirs, '充电桩')).toBeVisible();
  await expect(entry(theirs, '电价方案')).toHaveCount(0);
  await expect(button(theirs, '添加车主')).toHaveCount(0);
  await expect(row(theirs, '本地车主')).toBeVisible();

  await go(page, '/setting/userManagement');
  await button(row(page, 'xiaoli'), '停用').click();
  await finish(page, '停用');
  await expect(theirs).toHaveURL(/#\/login/);
  await theirs.context().close();

  await go(page, '/setting/systemLog?type=database');
  await button(row(page, '修改角色'), '详情').click();
  await expect(dialog(page).getByRole('row', { name: /不显示的菜单/ })).toContainText('Tariffs');
  await expectAccessible(page);
});

test('a menu edit shows at once and can be undone, and a new API key works in the API reference', async ({ page }) => {
  await page.goto('/#/setting/menuManagement');
  await button(row(page, '/charging/tariffs').first(), '编辑').click();
  await dialog(page).getByLabel('中文标题').fill('分时电价');
  await dialog(page).getByLabel('图标', { exact: true }).click();
  await page.getByLabel('搜索图标').fill('alien');
  await button(page, 'aliens-line').click();
  await expectAccessible(page);
  await finish(page);
  await entry(page, '充电运营').click();
  await expect(entry(page, '分时电价').locator('[data-icon=aliens-line] path')).toHaveAttribute('d', /./);
  await page.getByRole('tree').getByTitle('操作员').click();
  await expect(row(page, '/setting')).toContainText('系统设置');
  await button(page, '恢复默认菜单').click();
  await finish(page, '恢复');
  await expect(entry(page, '电价方案')).toBeVisible();

  await go(page, '/setting/apiKeys');
  await button(page, '添加密钥').click();
  await dialog(page).getByLabel('名称').fill('ERP');
  await choose(page, '角色', '操作员');
  await button(dialog(page), '保存').click();
  const key = await dialog(page)
    .getByText(/^hpk_\w+$/)
    .innerText();
  await finish(page, '我已保存');

  await button(page, 'API 文档').click();
  const reply = page.getByRole('region', { name: '回复' });
  async function open(search: string, name: string): Promise<void> {
    await page.getByLabel('搜索路径或说明').fill(search);
    await button(page, name).click();
    await page.getByLabel('API 密钥（留空').fill(key);
  }
  await open('车主 doedit', 'POST /owner/doEdit');
  await page.getByLabel('请求体').fill('{ "name": "接口车主", "phone": "13900000003" }');
  await button(page, '发送').click();
  await expect(reply).toContainText('保存成功');
  await open('department', 'GET /departmentManagement/getList');
  await expect(row(page, 'list[].children')).toContainText('object[]');
  await button(page, '发送').click();
  await expect(reply).toContainText('"code": 403');
  await expectAccessible(page);
});
