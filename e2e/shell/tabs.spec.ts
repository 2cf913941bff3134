import type { Page } from '@playwright/test';
import { expect, test } from '../support/fixtures.ts';
import { discardInput } from '../support/shell';
import {
  APP_TITLE,
  button,
  entry,
  expectAt,
  field,
  formRoute,
  fromUserMenu,
  go,
  groupRoute,
  serveRoutes,
  tab,
  tabs,
} from '../support/shell.ts';

const ROUTES = [
  groupRoute('/t', [
    ...['a', 'b', 'c', 'd'].map((path) => formRoute(path)),
    formRoute('uncached', { noKeepAlive: true }),
    formRoute('tabless', { tabHidden: true }),
    formRoute('test1/:id', { hidden: true, dynamicNewTab: true, activeMenu: '/t/a' }),
    formRoute('test2', { hidden: true, dynamicNewTab: true }),
    formRoute('plain/:id', { hidden: true }),
  ]),
];

/** Opens each page, and types its address into it. */
async function openAndType(page: Page, ...paths: string[]) {
  for (const path of paths) {
    await go(page, `/t/${path}`);
    await expect(field(page)).toHaveValue('');
    await field(page).fill(path);
  }
}

async function rightClick(page: Page, title: string, action: string) {
  await tab(page, title).click({ button: 'right' });
  await entry(page, action).click();
  await expect(page.locator('.ant-dropdown')).toHaveCount(0);
}

async function expectDisabled(page: Page, title: string, actions: string[]) {
  await tab(page, title).click({ button: 'right' });
  await expect(entry(page, '关闭全部')).toBeVisible();
  await expect(page.locator('.ant-dropdown [aria-disabled=true]')).toHaveText(actions);
  await page.keyboard.press('Escape');
  await expect(page.locator('.ant-dropdown')).toHaveCount(0);
}

async function start(page: Page) {
  await serveRoutes(page, ROUTES);
  await page.goto('/');
  await expect(tabs(page)).toHaveText(['首页']);
}

test('each tab keeps its input, query and scroll position, until it alone is reloaded or closed', async ({ page }) => {
  await start(page);
  await openAndType(page, 'a', 'b', 'uncached', 'tabless');
  await expect(tabs(page)).toHaveText(['首页', '页a', '页b', '页uncached']);
  await expect(page).toHaveTitle(`${APP_TITLE} - 页tabless`);
  await openAndType(page, 'uncached');

  await go(page, '/t/a?pageNo=2');
  await expect(field(page)).toHaveValue('a');
  await page.addStyleTag({ content: '[data-pane="/t/a"] { height: 3000px }' });
  await page.evaluate(() => scrollTo(0, 700));
  await tab(page, '页b').click();
  await expect(field(page)).toBeInViewport();
  await entry(page, '页a').click();
  await expectAt(page, '/t/a?pageNo=2');
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(700);
  await button(page, '回到顶部').click();
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(0);

  for (const reloader of [tab(page, '页a'), entry(page, '页a'), button(page, '刷新当前页')]) {
    await field(page).fill('typed');
    await reloader.click();
    await discardInput(page);
    await expect(field(page)).toHaveValue('');
  }
  await page.goBack();
  await expect(field(page)).toHaveValue('b');

  await button(page, '关闭 页b').click();
  await discardInput(page);
  await expectAt(page, '/t/uncached');
  await openAndType(page, 'b');

  await fromUserMenu(page, 'English');
  await expect(tabs(page)).toHaveText(['index', 'a', 'uncached', 'b']);
  await expect(page).toHaveTitle('Homepile - b');
  await expect(field(page)).toHaveValue('b');
});

test('a dynamic route has a tab per record, and any other has one', async ({ page }) => {
  await start(page);
  await openAndType(page, 'test1/1', 'test1/2', 'test2?id=1', 'test2?id=2', 'plain/1', 'plain/2');
  await expect(tabs(page)).toHaveCount(6);
  for (const path of ['test2?id=1', 'test1/1']) {
    await page.locator(`[data-tab="/t/${path}"]`).click();
    await expect(field(page)).toHaveValue(path);
  }
  await expect(page.locator('.ant-menu-item-selected')).toHaveText('页a');
  await expect(page.getByRole('navigation', { name: '当前位置' }).getByRole('listitem')).toHaveText([
    '组/t',
    '页a',
    '页test1/:id',
  ]);
});

test('every close action, with its disabled states', async ({ page }) => {
  await start(page);
  const openAll = async () => {
    for (const path of 'abcd') await go(page, `/t/${path}`);
  };
  await expectDisabled(page, '首页', ['固定', '关闭', '关闭其他', '关闭左侧', '关闭右侧', '关闭全部']);
  await openAll();
  await expectDisabled(page, '页a', ['关闭左侧']);
  await expectDisabled(page, '页d', ['关闭右侧']);

  await rightClick(page, '页c', '关闭右侧');
  await expectAt(page, '/t/c');
  await rightClick(page, '页b', '关闭左侧');
  await expect(tabs(page)).toHaveText(['首页', '页b', '页c']);
  await rightClick(page, '页b', '关闭其他');
  await expect(tabs(page)).toHaveText(['首页', '页b']);
  await expectAt(page, '/t/b');

  await openAll();
  await tab(page, '页c').click({ button: 'middle' });
  await expect(tabs(page)).toHaveText(['首页', '页b', '页a', '页d']);
  await button(page, '标签页操作').click();
  await entry(page, '关闭全部').click();
  await expect(tabs(page)).toHaveText(['首页']);
  await expectAt(page, '/index');
});

test('tabs are dragged, pinned and worked by keyboard, and survive F5', async ({ page }) => {
  await start(page);
  await openAndType(page, 'a', 'b', 'c', 'd?x=1');
  await rightClick(page, '页c', '固定');
  await expect(button(page, '关闭 页c')).toHaveCount(0);
  await tab(page, '页d').dragTo(tab(page, '页a'), { steps: 10 });
  await expect(tabs(page)).toHaveText(['首页', '页c', '页d', '页a', '页b']);
  await expect(field(page)).toHaveValue('d?x=1');
  // Reached by its address, as dnd-kit swallows clicks for 50 ms after a drop.
  await go(page, '/t/b');
  await expect(field(page)).toHaveValue('b');
  await field(page).clear();
  await go(page, '/t/d?x=1');
  await expect(field(page)).toHaveValue('d?x=1');

  await tab(page, '页d').focus();
  for (const key of ['Shift+ArrowRight', 'ArrowRight', 'Delete']) await page.keyboard.press(key);
  await expect(tabs(page)).toHaveText(['首页', '页c', '页a', '页d']);
  await expect(tab(page, '页d')).toBeFocused();
  await go(page, '/t/a');

  const question = page.waitForEvent('dialog').then((asked) => asked.accept().then(() => asked.type()));
  await page.reload();
  expect(await question).toBe('beforeunload');
  await expect(tabs(page)).toHaveText(['首页', '页c', '页a', '页d']);
  await tab(page, '页d').click();
  await expectAt(page, '/t/d?x=1');
  await rightClick(page, '页d', '关闭全部');
  await expect(tabs(page)).toHaveText(['首页', '页c']);
});

test('twenty pages stay cached', async ({ page }) => {
  await start(page);
  await openAndType(page, 'a');
  for (let id = 1; id <= 21; id++) await go(page, `/t/test1/${id}`);
  await expect(tabs(page)).toHaveCount(23);
  await expect(page.locator('[data-pane]')).toHaveCount(20);
  await expect(page.locator('[data-pane="/t/test1/2"]')).toHaveCount(0);
  await expect(tabs(page).last()).toBeInViewport();
  // The oldest page of all was spared for its unsaved input.
  await tab(page, '页a').click();
  await expect(field(page)).toHaveValue('a');
});

test('a hidden page keeps its dialog and edits for as long as it likes, and cannot move the address', async ({
  page,
  api,
}) => {
  const [tariff] = (await api('/tariff/getList')).list;
  const firstInput = page.getByRole('main').getByRole('textbox').first();
  await page.clock.install();
  await page.goto(`/#/charging/tariffs/${tariff.id}`);
  await expect(firstInput).toHaveValue(tariff.name);
  await firstInput.fill('改到一半');
  await go(page, '/charging/owners');
  await button(page, '添加车主').first().click();
  await page.getByRole('dialog').getByRole('textbox').first().fill('填到一半');

  await go(page, '/error/403');
  await expect(button(page, '返回首页')).toBeVisible();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await go(page, '/changePassword');
  await field(page).click();
  await page.locator('[data-pane="/error/403"] button').first().dispatchEvent('click');
  await expectAt(page, '/changePassword');

  // Long enough for unwatched answers to leave the cache.
  await page.clock.fastForward('10:00');
  await page.locator(`[data-tab="/charging/tariffs/${tariff.id}"]`).click();
  await expect(firstInput).toHaveValue('改到一半');
  await tab(page, '车主').click();
  await expect(page.getByRole('dialog').getByRole('textbox').first()).toHaveValue('填到一半');
});
