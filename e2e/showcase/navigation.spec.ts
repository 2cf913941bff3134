import { expect, storeToken, test } from '../support/fixtures.ts';
import { discardInput } from '../support/shell';
import { button, card, field, leaveAndReturn, open, rowsOf } from './support.ts';

test('each id has its own tab, a deep page stays cached, and tabs are renamed and closed', async ({ page }) => {
  const tabs = page.locator('[data-tab^="/other"]');
  const pane = await open(page, '/other/dynamicSegment/test1/1');
  await field(pane, '备注').fill('first');
  await button(pane, '打开 id=2').click();
  await expect(field(pane, '备注')).toHaveValue('');
  await open(page, '/other/dynamicSegment/test2?id=1');
  await page.getByRole('menuitem', { name: '查询参数 id=2' }).click();
  await expect(tabs).toHaveText(['路径参数 id=1', '路径参数 id=2', '查询参数 id=1', '查询参数 id=2']);
  await tabs.first().click();
  await expect(field(pane, '备注')).toHaveValue('first');

  await open(page, '/other/menu1/menu1-1/menu1-1-1/menu1-1-1-1');
  await pane.getByRole('textbox').fill('deep');
  await leaveAndReturn(page);
  await expect(pane.getByRole('textbox')).toHaveValue('deep');

  await open(page, '/other/tabs');
  await expect(button(pane, '关闭右侧')).toBeDisabled();
  await button(pane, '关闭左侧').click();
  await discardInput(page);
  await expect(tabs).toHaveText(['多标签']);
  await button(pane, '关闭当前').click();
  await expect(tabs).toHaveCount(0);

  await open(page, '/other/dynamicMeta');
  await field(pane, '标题').fill('夜班');
  await field(pane, '徽标').fill('3');
  await expect(tabs).toContainText(['夜班']);
  await expect(page.locator('.ant-menu-item-selected')).toHaveText('夜班3');
  await button(pane, '恢复默认').click();
  await expect(page.locator('.ant-menu-item-selected')).toHaveText('动态 Meta');
});

test('only web addresses are embedded, in a sandbox, and the external link opens on a click', async ({ page }) => {
  const pane = await open(page, '/other/iframe/search');
  await button(pane, '打开').click();
  const heading = pane.frameLocator('iframe').getByRole('heading');
  await expect(heading).toContainText('指示灯说明');
  await expect(page).toHaveTitle(/ - 指示灯说明$/);
  expect(await heading.evaluate(() => window.origin)).toBe('null');

  await open(page, '/other/iframe/search');
  await field(pane, '网址').fill('javascript:alert(1)');
  await expect(pane).toContainText('只能打开以 http:// 或 https:// 开头的网址');
  await page.goto('/#/other/iframe/view?url=javascript:alert(1)');
  await expect(pane.getByRole('link', { name: '输入网址' })).toBeVisible();
  await expect(pane.locator('iframe')).toHaveCount(0);

  // Noted instead of opened, so that the test reaches no other host.
  await page.evaluate(() => Object.assign(window, { open: (...opened) => Object.assign(window, { opened }) }) && null);
  await page.getByRole('menuitem', { name: '外链' }).click();
  expect(await page.evaluate('window.opened')).toEqual([
    expect.stringMatching(/^https:/),
    '_blank',
    'noopener,noreferrer',
  ]);
});

test("an Editor sees the buttons and pages that the rules allow, and the token's refresh", async ({
  page,
  api,
  product,
}) => {
  await api('/userManagement/doEdit', { username: 'showcase-editor', password: 'editor-password', roles: ['Editor'] });
  const token = await product.signIn('showcase-editor', 'editor-password');
  await storeToken(page, product, token);
  const pane = await open(page, '/vab/permission');
  const shown = () => rowsOf(pane).evaluateAll((rows) => rows.map((row) => row.querySelectorAll('button').length));
  await expect.poll(shown).toEqual([0, 1, 1, 1, 1, 0]);
  await card(page, '按规则显示的按钮').getByText('Test', { exact: true }).click();
  await expect.poll(shown).toEqual([0, 0, 1, 0, 0, 1]);

  for (const address of ['/vab/table/comprehensiveTable', '/other/workflow', '/mall/goods']) {
    await page.goto(`/#${address}`);
    await expect(page).toHaveURL(/#\/40[34]$/);
  }

  await open(page, '/vab/permission');
  // The call takes a token for expired only once it is 5 seconds old.
  await expect(async () => {
    await button(pane, '模拟令牌过期').click();
    await expect(pane.locator('output')).toContainText('已换新并重试成功', { timeout: 1000 });
  }).toPass();
  expect(await page.evaluate(() => localStorage.getItem('homepile-token'))).not.toBe(token);
});
