import { expect, test } from '../support/fixtures.ts';
import {
  answer,
  button,
  entry,
  expectAt,
  formRoute,
  fromUserMenu,
  go,
  groupRoute,
  serveRoutes,
  signInByForm,
  startWithTheme,
  tab,
} from '../support/shell.ts';

test.describe('signed out', () => {
  test.use({ signedIn: false });

  for (const tokenStorage of ['sessionStorage', 'cookie']) {
    test.describe(tokenStorage, () => {
      test.use({ consoleConfig: { tokenStorage, tokenKey: 'pass' } });

      test('holds the token across F5, until logging out', async ({ page }) => {
        const holders = () =>
          page.evaluate(() => {
            const stores = {
              localStorage: localStorage.pass,
              sessionStorage: sessionStorage.pass,
              cookie: /pass=./.test(document.cookie),
            };
            return Object.entries(stores).flatMap(([name, held]) => (held ? [name] : []));
          });
        await page.goto('/#/error/404');
        await signInByForm(page);
        await expect(tab(page, '404')).toBeVisible();
        expect(await holders()).toEqual([tokenStorage]);
        await page.reload();
        await fromUserMenu(page, '退出登录');
        await expect.poll(holders).toEqual([]);
      });
    });
  }

  test.describe('with route recording off', () => {
    test.use({ consoleConfig: { recordRoute: false } });
    test('the login page remembers nothing', async ({ page }) => {
      await page.goto('/#/charging/owners');
      await expectAt(page, '/login');
    });
  });

  for (const [name, consoleConfig] of Object.entries({
    游客: { supportVisit: true },
    'admin（未开启登录拦截）': { loginInterception: false },
  })) {
    test.describe(JSON.stringify(consoleConfig), () => {
      test.use({ consoleConfig });

      test('shows the bundled pages, which get no data and stay put', async ({ page }) => {
        const refused = page.waitForResponse('**/api/owner/getList*');
        await page.goto('/#/charging/owners');
        expect((await refused).status()).toBe(401);
        await expect(button(page, `用户菜单：${name}`)).toBeVisible();
        await expect(entry(page, '充电订单')).toBeVisible();
        await expectAt(page, '/charging/owners');
        if (!consoleConfig.supportVisit) return;
        await fromUserMenu(page, '登录');
        await signInByForm(page);
        await expect(button(page, '用户菜单：admin')).toBeVisible();
        await expectAt(page, '/charging/owners');
      });
    });
  }
});

const GUARDED = groupRoute('/g', [
  formRoute('list', { guard: ['Editor'] }),
  formRoute('oneOf', { guard: { role: ['Admin', 'Editor'] } }),
  formRoute('allOf', { guard: { role: ['Admin', 'Editor'], mode: 'allOf' } }),
  formRoute('except', { guard: { role: ['Admin'], mode: 'except' } }),
]);

for (const [rolesControl, offered] of [
  [true, ['页oneOf']],
  [false, ['页list', '页oneOf', '页allOf', '页except']],
] as const) {
  test.describe(`rolesControl ${rolesControl}`, () => {
    test.use({ consoleConfig: { rolesControl } });
    test('decides whether guards hide routes', async ({ page }) => {
      await serveRoutes(page, [GUARDED]);
      await page.goto('/#/g/oneOf');
      await expect(page.getByRole('menuitem', { name: /^页/ })).toHaveText([...offered]);
      await go(page, '/g/except');
      await expectAt(page, rolesControl ? '/404' : '/g/except');
    });
  });
}

test.describe('bundled routes, one open menu, and no error log', () => {
  test.use({ consoleConfig: { authentication: 'intelligence', uniqueOpened: true, errorLog: false } });

  test('asks the server for no routes, closes other submenus, and logs nothing', async ({ page }) => {
    await answer(page, '/router/getList', null);
    await page.route('**/api/owner/getList*', (route) => route.fulfill({ status: 500 }));
    await page.goto('/#/charging/owners');
    await expect(page.getByText('服务器发生错误')).toBeVisible();
    await expect(page.getByRole('button', { name: '错误日志' })).toHaveCount(0);
    await entry(page, '错误页').click();
    await expect(entry(page, '403')).toBeVisible();
    await expect(entry(page, '车主')).toBeHidden();
  });
});

test.describe('menu settings', () => {
  test.use({ consoleConfig: { openFirstMenu: false, defaultOpenMenus: ['/b/inner'], keepAliveMax: 1 } });

  test('a section only shows its menu, with the configured submenu open, and one page is cached', async ({ page }) => {
    await startWithTheme(page, { layout: 'comprehensive' });
    await serveRoutes(page, [groupRoute('/b', [groupRoute('inner', [formRoute('leaf')])])]);
    await page.goto('/');
    await button(page, '组/b').click();
    await expect(entry(page, '页leaf')).toBeVisible();
    await expectAt(page, '/index');
    await entry(page, '页leaf').click();
    await expect(page.locator('[data-pane]')).toHaveAttribute('data-pane', '/b/inner/leaf');
  });
});
