import type { Page } from '@playwright/test';
import { expectAccessible } from '../support/axe.ts';
import { expect, test } from '../support/fixtures.ts';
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
  menu,
  serveRoutes,
  startWithTheme,
  tab,
  tabs,
} from '../support/shell.ts';

const manyRoutes = (prefix: string, length: number) => Array.from({ length }, (_, n) => formRoute(`${prefix}${n}`));

const ROUTES = [
  groupRoute('/vab', [
    groupRoute('table', [formRoute('grid', { icon: 'aliens-line' })]),
    groupRoute('shut', [formRoute('inner')], { breadcrumbHidden: true }),
    groupRoute('flat', [formRoute('raised', { dot: true })], { levelHidden: true }),
    formRoute('secret', { hidden: true }),
    formRoute('marked', { badge: 'New', icon: 'homepile', isCustomSvg: true }),
    { ...formRoute('unwritten'), component: 'pages/NoSuchPage' },
    { ...formRoute('circle', { hidden: true }), redirect: '/vab/circle' },
  ]),
  groupRoute('/m18', manyRoutes('x', 18)),
  groupRoute('/m19', manyRoutes('y', 19)),
];

const side = (page: Page) => page.getByRole('complementary');
const sections = (page: Page) => page.getByRole('navigation', { name: '一级菜单' });
const crumbs = (page: Page) => page.getByRole('navigation', { name: '当前位置' }).getByRole('listitem');
const drawer = (page: Page) => page.getByRole('dialog', { name: '主题配置' });
const widthOf = async (page: Page) => (await side(page).boundingBox())?.width;

async function choose(page: Page, setting: string, option: string) {
  await drawer(page).getByRole('combobox', { name: setting }).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

async function chooseLayout(page: Page, name: string) {
  await fromUserMenu(page, '主题配置');
  await page.getByRole('radio', { name }).check();
  await button(drawer(page), '保存').click();
  await expect(drawer(page)).toBeHidden();
}

test('the menu and the router follow every rule of a route', async ({ page, product, context }) => {
  const link = (name: string, target?: string) => ({
    path: `${product.url}/api/health?${name}`,
    name,
    meta: { title: name, target },
  });
  await page.clock.install({ time: '2031-06-15T12:00:00Z' });
  await serveRoutes(page, [...ROUTES, link('新窗口'), link('本窗口', '_self')]);
  await page.goto('/');
  await expectAt(page, '/index');
  await expect(menu(page).getByRole('menuitem')).toHaveText([
    ...['首页', '组/vab', '组table', '页grid', '组shut', '页raised', '页markedNew', '页unwritten'],
    ...['组/m18', '组/m19', '新窗口', '本窗口'],
  ]);
  await expect(entry(page, '页raised').locator('[data-dot]')).toBeVisible();
  await expect(menu(page).locator('[data-picture=homepile]')).toBeVisible();
  await expect(entry(page, '页grid').locator('path')).toHaveAttribute('d', /^M/);
  await expect(page.getByRole('contentinfo')).toHaveText(`Copyright © 2031 ${APP_TITLE}`);
  for (const [name, value] of Object.entries({ top: '40px', opacity: '0.15', 'pointer-events': 'none' })) {
    await expect(page.locator('[data-watermark]')).toHaveCSS(name, value);
  }

  await go(page, '/vab');
  await expectAt(page, '/vab/table/grid');
  await expect(crumbs(page)).toHaveText(['组/vab', '组table', '页grid']);
  await go(page, '/vab/shut/inner');
  await expect(crumbs(page)).toHaveText(['组/vab', '页inner']);
  await expect(entry(page, '页grid')).toBeVisible();
  await expect(tab(page, '页inner').locator('[data-icon=menu-line]')).toBeVisible();
  await entry(page, '页unwritten').click();
  await expect(page.getByRole('heading')).toHaveText('页面不存在');
  for (const lost of ['/no/such/page', '/vab/circle']) {
    await go(page, lost);
    await expectAt(page, '/404');
    await button(page, '返回上一页').click();
    await expectAt(page, '/vab/unwritten');
  }
  await page.getByRole('link', { name: APP_TITLE }).click();
  await expectAt(page, '/index');

  await menu(page).getByRole('menu').first().focus();
  await page.keyboard.press('End');
  await expect(entry(page, '本窗口')).toBeFocused();
  await page.keyboard.press('ArrowUp');
  await expect(entry(page, '新窗口')).toBeFocused();
  const [opened] = await Promise.all([context.waitForEvent('page'), page.keyboard.press('Enter')]);
  await expect(opened).toHaveURL(/api\/health/);
  await entry(page, '本窗口').click();
  await expect(page).toHaveURL(/api\/health/);
});

test('six layouts and a narrow window show one page without losing its input', async ({ page }) => {
  await serveRoutes(page, ROUTES);
  await page.goto('/#/vab/marked');
  await field(page).fill('kept');
  await page.addStyleTag({ content: '[data-pane] { height: 3000px }' });
  async function expectScrollbars() {
    for (const [group, child, overflow] of [
      ['组/m18', '页x0', 'auto'],
      ['组/m19', '页y0', 'scroll'],
    ]) {
      await entry(page, group).hover();
      await expect(entry(page, child).locator('..')).toHaveCSS('overflow-y', overflow);
    }
    await page.mouse.move(1000, 800);
  }

  expect(await side(page).boundingBox()).toMatchObject({ y: 56, width: 232 });
  await button(page, '收起菜单').click();
  expect(await widthOf(page)).toBe(64);
  expect(await page.evaluate(() => localStorage.getItem('homepile-collapse'))).toBe('true');
  await expectScrollbars();
  await button(page, '展开菜单').click();

  await chooseLayout(page, '横向');
  await expect(side(page)).toHaveCount(0);
  expect((await menu(page).locator('..').boundingBox())?.x).toBe((1440 * 6) / 24);
  await expectScrollbars();

  await chooseLayout(page, '浮动');
  expect(await side(page).boundingBox()).toMatchObject({ y: 0, width: 64 });
  await entry(page, '组/m18').hover();
  await entry(page, '页x1').click();
  await expectAt(page, '/m18/x1');

  for (const layout of ['综合', '分栏']) {
    await chooseLayout(page, layout);
    await button(sections(page), '组/m19').click();
    await expectAt(page, '/m19/y0');
    await expect(menu(page).getByRole('menuitem')).toHaveCount(19);
    await tab(page, '页marked').click();
    await expect(button(sections(page), '组/vab')).toHaveAttribute('aria-current', 'true');
  }

  await page.setViewportSize({ width: 991, height: 800 });
  await expect(page.locator('[data-layout]')).toHaveAttribute('data-layout', 'vertical');
  await expect(menu(page)).toBeHidden();
  await page.setViewportSize({ width: 390, height: 800 });
  await button(page, '展开菜单').click();
  await expectAccessible(page);
  await button(page, '关闭菜单').click({ position: { x: 350, y: 400 } });
  await expect(menu(page)).toBeHidden();
  await expect(button(page, '展开菜单')).toBeFocused();
  await page.keyboard.press('Enter');
  await entry(page, '首页').click();
  await expect(menu(page)).toBeHidden();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await fromUserMenu(page, '主题配置');
  await expect(page.getByRole('radio', { name: '分栏' })).toBeDisabled();
  await page.setViewportSize({ width: 992, height: 800 });
  await expect(page.locator('[data-layout]')).toHaveAttribute('data-layout', 'column');
  await button(drawer(page), '保存').click();
  await tab(page, '页marked').click();
  await expect(field(page)).toHaveValue('kept');

  await page.evaluate(() => scrollTo(0, 600));
  await expect(tab(page, '首页')).toBeInViewport();
  await fromUserMenu(page, '主题配置');
  await page.getByRole('switch', { name: '头部固定' }).click();
  await page.evaluate(() => scrollTo(0, 600));
  await expect(tab(page, '首页')).not.toBeInViewport();
});

test('the theme drawer: its enable rules, save, restore, random and clear', async ({ page }) => {
  const saved = () => page.evaluate(() => JSON.parse(localStorage.getItem('homepile-theme') ?? 'null'));
  const disabled = () =>
    drawer(page)
      .locator(':is(input, button):disabled')
      .evaluateAll((all) => all.map(({ id }) => id.slice(6)));
  await page.clock.install();
  await page.goto('/#/changePassword');
  await fromUserMenu(page, '主题配置');
  expect((await drawer(page).boundingBox())?.width).toBe(280);
  await expectAccessible(page);
  for (const [layout, settings] of Object.entries({
    常规: ['columnStyle', 'fixedHeader'],
    浮动: ['background', 'columnStyle'],
    横向: ['background', 'columnStyle'],
    分栏: [],
  })) {
    await page.getByRole('radio', { name: layout }).check();
    await expect.poll(disabled).toEqual(settings);
  }
  await choose(page, '标签风格', '灵动');
  await expect(page.locator('[data-look=smart]')).toBeVisible();
  await choose(page, '分栏风格', '箭头');
  await expect(sections(page)).toHaveAttribute('data-look', 'arrow');
  await choose(page, '菜单背景', '图片');
  await expect(sections(page).locator('..')).toHaveCSS('background-image', /^url/);
  await page.getByRole('switch', { name: '标签图标' }).click();
  await expect(tabs(page).locator('[data-icon]')).toHaveCount(0);
  await page.getByRole('switch', { name: '标签', exact: true }).click();
  await expect.poll(disabled).toEqual(['showTabsIcon', 'tabsBarStyle']);
  await expect(tabs(page)).toHaveCount(0);
  await page.getByRole('switch', { name: '侧边主题面板' }).click();
  expect(await saved()).toBeNull();
  await button(drawer(page), '保存').click();
  await expect(drawer(page)).toBeHidden();

  await page.reload();
  await expect(sections(page)).toHaveAttribute('data-look', 'arrow');
  await page.clock.pauseAt(Date.now() + 120_000);
  await button(page, '随机换肤').click();
  await page.clock.runFor(900);
  await expect(page.locator('[data-mask]')).toBeAttached();
  await page.clock.resume();
  // Only what differs from the defaults is saved.
  for (const reset of ['showTabs', 'showTabsIcon', 'background']) expect(await saved()).not.toHaveProperty(reset);
  await button(page, '主题配置').click();
  await button(drawer(page), '恢复默认').click();
  await expect(drawer(page)).toBeHidden();
  await expect(page.locator('[data-layout]')).toHaveAttribute('data-layout', 'common');
  expect(await saved()).toBeNull();

  await page.evaluate(() => localStorage.setItem('left-over', '1'));
  await fromUserMenu(page, '主题配置');
  await Promise.all([page.waitForEvent('load'), button(drawer(page), '清理缓存').click()]);
  await expect(page.locator('[data-layout]')).toBeVisible();
  expect(await page.evaluate(() => localStorage.getItem('left-over'))).toBeNull();
});

test('every layout and theme is accessible, in light and dark', async ({ page }) => {
  test.slow();
  const layouts = ['分栏', '综合', '纵向', '横向', '常规', '浮动'];
  const themes = ['绿黑', '蓝黑', '蓝白', '红黑', '绿白', '红白', '海洋'];
  await startWithTheme(page, {
    colorMode: 'system',
    showSearch: true,
    showNotice: true,
    showLanguage: true,
    showTheme: true,
    showThemeSetting: true,
  });
  await page.goto('/#/charging/owners');
  await expect(page.getByRole('table').first()).toBeVisible();
  const accents = new Set<string>();
  for (const [index, theme] of themes.entries()) {
    const layout = layouts[index % layouts.length];
    await fromUserMenu(page, '主题配置');
    await page.getByRole('radio', { name: theme }).check();
    await page.getByRole('radio', { name: layout }).check();
    await button(drawer(page), '保存').click();
    await expect(drawer(page)).toBeHidden();
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      await expect(page.locator('html')).toHaveCSS('color-scheme', colorScheme);
      accents.add(await tab(page, '车主').evaluate((node) => getComputedStyle(node).color));
      const rules = colorScheme === 'dark' ? ['color-contrast'] : [];
      await expectAccessible(page, { label: `${layout} ${theme} ${colorScheme}`, rules });
    }
  }
  expect(accents.size).toBe(8);
});
