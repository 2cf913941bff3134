import type { Locator, Page } from '@playwright/test';
import { expect } from './fixtures.ts';
import { ADMIN_PASSWORD } from './product.ts';

export const APP_TITLE = '个人充电桩管理平台';

/** The smallest real page that has an input. */
const FORM_PAGE = 'pages/change-password/ChangePasswordPage';

export const menu = (page: Page): Locator => page.getByRole('navigation', { name: '主菜单' });
export const entry = (page: Page, name: string): Locator => page.getByRole('menuitem', { name, exact: true });
export const button = (page: Page | Locator, name: string): Locator => page.getByRole('button', { name, exact: true });
export const tabs = (page: Page): Locator => page.locator('[data-tab]');
export const tab = (page: Page, title: string): Locator => page.locator(`[data-tab][title="${title}"]`);
export const field = (page: Page): Locator => page.locator('[data-pane]:visible input[type=password]').first();
export const toasts = (page: Page): Locator => page.locator('.ant-message-notice');
export const storedToken = (page: Page) => page.evaluate(() => localStorage.getItem('homepile-token'));

export async function go(page: Page, address: string): Promise<void> {
  await page.evaluate((hash) => location.assign(`#${hash}`), address);
}

export async function expectAt(page: Page, address: string): Promise<void> {
  await expect.poll(() => new URL(page.url()).hash).toBe(`#${address}`);
}

export async function fromUserMenu(page: Page, name: string | RegExp): Promise<void> {
  await page.getByRole('button', { name: /^(用户菜单|User menu)/ }).click();
  await page.locator('.ant-dropdown').getByRole('menuitem', { name }).click();
}

export async function signInByForm(page: Page, password = ADMIN_PASSWORD): Promise<void> {
  await page.getByLabel('用户名').fill('admin');
  await page.getByLabel('密码', { exact: true }).fill(password);
  await page.keyboard.press('Enter');
}

/** Stores a theme as if it had been saved on an earlier visit. */
export async function startWithTheme(page: Page, theme: object): Promise<void> {
  await page.addInitScript((json) => localStorage.setItem('homepile-theme', json), JSON.stringify(theme));
}

/** Answers one API path with `data`, in place of the server. */
export async function answer(page: Page, path: string, data: unknown): Promise<void> {
  await page.route(`**/api${path}*`, (route) => route.fulfill({ json: { code: 200, msg: 'ok', data } }));
}

/** A route whose title is its path, in Chinese with the prefix 页. */
export function formRoute(path: string, meta: object = {}): object {
  return { path, name: path, component: FORM_PAGE, meta: { title: `页${path}`, titleEn: path, ...meta } };
}

export function groupRoute(path: string, children: object[], meta: object = {}): object {
  return { path, name: path, component: 'Layout', children, meta: { title: `组${path}`, titleEn: path, ...meta } };
}

/** Gives the console a menu of the test's own, after a home page, so that any rule can be tried. */
export async function serveRoutes(page: Page, routes: object[]): Promise<void> {
  const home = groupRoute('/', [formRoute('index', { title: '首页', noClosable: true })], { levelHidden: true });
  await answer(page, '/router/getList', { list: [home, ...routes] });
}

/** Answers the question that is asked before unsaved input is lost. */
export async function discardInput(page: Page): Promise<void> {
  await button(page, '放弃输入').click();
}
