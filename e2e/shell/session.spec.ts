import { expectAccessible } from '../support/axe.ts';
import { expect, storeToken, test } from '../support/fixtures.ts';
import { ADMIN_PASSWORD } from '../support/product.ts';
import { discardInput } from '../support/shell';
import {
  APP_TITLE,
  answer,
  button,
  entry,
  expectAt,
  field,
  fromUserMenu,
  go,
  menu,
  signInByForm,
  storedToken,
  tab,
  tabs,
  toasts,
} from '../support/shell.ts';

test.describe('signed out', () => {
  test.use({ signedIn: false });

  test('a deep link leads through the login form and back, and logging out leaves nothing behind', async ({
    page,
    product,
  }) => {
    await page.clock.setFixedTime(new Date('2026-03-18T12:30:00-06:00'));
    await page.goto('/#/charging/owners?name=x');
    await expectAt(page, '/login?redirect=%2Fcharging%2Fowners%3Fname%3Dx');
    await expect(page).toHaveTitle(`${APP_TITLE} - 登录`);
    await button(page, '登录').click();
    await expect(page.getByText('用户名不能为空')).toBeVisible();
    await expect(page.getByText('密码不能少于6位')).toBeVisible();
    await signInByForm(page, 'not-the-password');
    await expect(page.getByRole('alert')).toHaveText('帐户或密码不正确');
    await expectAccessible(page);

    await answer(page, '/Login/index', {});
    await signInByForm(page);
    await expect(page.getByRole('alert')).toHaveText('登录接口异常，未正确返回 token');
    await page.unrouteAll();

    await signInByForm(page);
    await expect(page.locator('.ant-notification-notice')).toHaveText(`中午好欢迎登录${APP_TITLE}`);
    await expectAt(page, '/charging/owners?name=x');
    await expect(page).toHaveTitle(`${APP_TITLE} - 车主`);
    await expect(page.locator('[data-watermark]')).toHaveAttribute('data-watermark', 'admin 2026-03-19 02:30');

    await go(page, '/login');
    await expectAt(page, '/index');
    await fromUserMenu(page, '修改密码');
    await field(page).fill('left behind');
    const headers = { authorization: `Bearer ${await storedToken(page)}` };
    await fromUserMenu(page, '退出登录');
    await discardInput(page);
    await expectAt(page, '/login?redirect=%2FchangePassword');
    await expect(page.locator('[data-watermark]')).toHaveCount(0);
    expect(await storedToken(page)).toBeNull();
    expect((await fetch(`${product.url}/api/Index/userinfo`, { headers })).status).toBe(401);

    // The next account inherits no tab, input, route or answer.
    const home = { path: '/index', name: 'Index', component: 'pages/errors/ForbiddenPage', meta: { title: '唯一' } };
    await answer(page, '/router/getList', {
      list: [{ path: '/', name: 'Root', component: 'Layout', children: [home] }],
    });
    let release = () => {};
    await page.route('**/api/notice/getList', (route) => {
      release = () => void route.continue();
    });
    await signInByForm(page);
    await expect(tabs(page)).toHaveText(['修改密码']);
    await expect(field(page)).toHaveValue('');
    await fromUserMenu(page, '通知');
    await expect(page.locator('.ant-drawer .ant-skeleton')).toBeVisible();
    release();
    await go(page, '/charging/owners');
    await expectAt(page, '/404');
  });

  test('the white list is open, the root is not remembered, and the language is offered and kept', async ({ page }) => {
    await page.goto('/');
    await expectAt(page, '/login');
    for (const [path, title] of [
      ['register', '注册'],
      ['403', '403'],
      ['404', '404'],
    ]) {
      await go(page, `/${path}`);
      await expect(page).toHaveTitle(`${APP_TITLE} - ${title}`);
    }
    await button(page, '返回首页').click();
    await button(page, 'English').click();
    await expect(page).toHaveTitle('Homepile - Sign in');
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.evaluate(() => localStorage.setItem('homepile-theme', '{"colorMode":"system","layout":"no such"}'));
    await page.reload();
    await expect(button(page, 'Sign in')).toBeVisible();
    await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
    await expect(page.locator('html')).toHaveAttribute('lang', 'en');
    await expectAccessible(page);
  });
});

test('the title says that the console is loading, until the routes name the page', async ({ page }) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route('**/api/router/getList*', (route) => released.then(() => route.continue()));
  await page.goto('/#/changePassword');
  await expect(page).toHaveTitle(`${APP_TITLE} - 加载中`);
  release();
  await expect(page).toHaveTitle(`${APP_TITLE} - 修改密码`);
});

test('an expired token is refreshed once for all requests, and a revoked one ends in one message', async ({
  page,
  product,
}) => {
  const refreshes: string[] = [];
  await page.goto('/#/charging/owners');
  await expect(tab(page, '车主')).toBeVisible();
  const expired = await storedToken(page);
  await page.route('**/api/**', (route) => {
    const request = route.request();
    if (request.url().endsWith('/refreshToken')) refreshes.push(request.url());
    else if (request.headers().authorization === `Bearer ${expired}`)
      return route.fulfill({ status: 402, json: { code: 402 } });
    return route.continue();
  });
  await page.reload();
  await expect(tab(page, '车主')).toBeVisible();
  expect(refreshes).toHaveLength(1);
  await expect(toasts(page)).toHaveCount(0);

  const token = await storedToken(page);
  expect(token).not.toBe(expired);
  // An open console would hear of the logout by itself, before the requests of a fresh load could.
  await page.goto('about:blank');
  await fetch(`${product.url}/api/Login/logout`, { headers: { authorization: `Bearer ${token}` } });
  await page.goto('/#/charging/owners');
  await expect(toasts(page)).toHaveCount(1);
  await expectAt(page, '/login?redirect=%2Fcharging%2Fowners');
});

for (const [path, data, message] of [
  ['/Index/userinfo', { username: 7 }, 'getUserInfo核心接口异常，请检查返回JSON格式是否正确'],
  ['/Index/userinfo', { username: 'a', roles: 'Admin' }, 'getUserInfo核心接口异常，请检查返回JSON格式是否正确'],
  ['/router/getList', { list: {} }, '路由格式返回有误！'],
] as const) {
  test(`${JSON.stringify(data)} from ${path} is refused`, async ({ page }) => {
    await answer(page, path, data);
    await page.goto('/#/error/403');
    await expect(toasts(page)).toHaveText(message);
    await expectAt(page, '/login?redirect=%2Ferror%2F403');
    expect(await storedToken(page)).toBeNull();
  });
}

test('an account with no role only awaits approval, and its menu then follows its roles live', async ({
  page,
  product,
  api,
}) => {
  const account = { username: 'shell-newcomer', password: 'newcomer-password' };
  const { id } = await api('/userManagement/doEdit', { ...account, roles: [] });
  const setRoles = (roles: string[]) => api('/userManagement/doEdit', { id, username: account.username, roles });
  await storeToken(page, product, await product.signIn(account.username, account.password));
  const listening = page.waitForResponse('**/api/events');
  await page.goto('/#/charging/owners');
  await expect(page.getByRole('heading')).toHaveText('账号等待审核');
  await expect(menu(page)).toHaveCount(0);

  await listening;
  await setRoles(['Editor']);
  await expect(tabs(page)).toHaveText(['首页', '车主']);
  await setRoles([]);
  await button(page, '退出登录').click();
  await expect(page.getByLabel('用户名')).toBeVisible();
});

test('403 shows its page and keeps the tabs, and logging out reaches other windows', async ({ page, context }) => {
  await page.route('**/api/owner/getList*', (route) => route.fulfill({ status: 403, json: { code: 403 } }));
  await page.goto('/#/changePassword');
  await field(page).fill('kept');
  await go(page, '/charging/owners');
  await expectAt(page, '/403');
  await expect(page.getByRole('heading')).toHaveText('您没有访问权限');
  await button(page, '返回首页').click();
  await tab(page, '修改密码').click();
  await expect(field(page)).toHaveValue('kept');

  const other = await context.newPage();
  await other.goto('/#/error/404');
  await expect(entry(other, '404')).toBeVisible();
  await fromUserMenu(other, '退出登录');
  await expectAt(page, '/login?redirect=%2FchangePassword');
});

test.describe('on a product of its own', () => {
  test.use({ serve: { fresh: true } });

  test('changing the password, and losing and regaining the live connection', async ({ page, product }) => {
    await page.goto('/#/changePassword');
    const [old, fresh, repeated] = ['当前密码', '新密码', '确认新密码'].map((name) =>
      page.getByLabel(name, { exact: true }),
    );
    await old.fill('wrong-password');
    await fresh.fill('new-password');
    await repeated.fill('other-password');
    await expect(page.getByText('两次输入的密码不一致')).toBeVisible();
    await repeated.fill('new-password');
    await button(page, '保存').click();
    await expect(old).toHaveAttribute('aria-invalid', 'true');
    await old.fill(ADMIN_PASSWORD);
    await button(page, '保存').click();
    await expect(old).toHaveValue('');
    const headers = { authorization: `Bearer ${await product.signIn('admin', 'new-password')}` };
    const addOwner = (name: string, phone: string) =>
      fetch(`${product.url}/api/owner/doEdit`, { method: 'POST', headers, body: new URLSearchParams({ name, phone }) });
    const setHidden = (value: boolean) =>
      page.evaluate((value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, value);

    await go(page, '/charging/owners');
    await addOwner('实时车主', '13900000001');
    await expect(page.getByRole('link', { name: '实时车主' })).toBeVisible();

    // A hidden window lets go of its stream, and catches up when it returns.
    const dropped = page.waitForEvent('requestfailed', (request) => request.url().endsWith('/events'));
    await setHidden(true);
    await dropped;
    await addOwner('错过的车主', '13900000002');
    await setHidden(false);
    await expect(page.getByRole('link', { name: '错过的车主' })).toBeVisible();

    await product.stop();
    await expect(page.getByText('实时连接已断开')).toBeVisible();
    await product.start();
    await expect(page.getByText('实时连接已断开')).toBeHidden();
    await expectAt(page, '/charging/owners');
  });
});
