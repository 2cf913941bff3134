import { OAuth2Server } from 'oauth2-mock-server';
import { expectAccessible } from '../support/axe.ts';
import { test as base, expect, storeToken } from '../support/fixtures.ts';
import { ADMIN_PASSWORD } from '../support/product.ts';
import { button, expectAt, fromUserMenu, go, menu } from '../support/shell.ts';
import { choose, finish, row, signInAs } from './support.ts';

/** The product, with an OpenID provider of its own that vouches for one person. */
const withProvider = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  serve: async ({}, use) => {
    const provider = new OAuth2Server();
    await provider.issuer.keys.generate('RS256');
    await provider.start(0, '127.0.0.1');
    provider.issuer.url = `http://127.0.0.1:${provider.address().port}`;
    await use({ fresh: true, env: { OIDC_ISSUER: provider.issuer.url, OIDC_CLIENT_ID: 'homepile', OIDC_NAME: 'SSO' } });
    await provider.stop();
  },
});

base.use({ signedIn: false, consoleConfig: { loginEncryption: true } });

withProvider(
  'an encrypted sign-in, then a picture, a linked account, and signing in with it',
  async ({ page, product }) => {
    await page.goto('/#/callback?code=theirs&state=theirs');
    await expect(page.getByRole('alert')).toContainText('不是从这个窗口发起');
    await go(page, '/setting/personalCenter');
    await product.signIn();
    const exchange = page.waitForResponse('**/api/Login/index');
    await signInAs(page, 'admin', ADMIN_PASSWORD);
    const response = await exchange;
    expect([response.request().postDataJSON(), (await response.json()).data].map(Object.keys)).toEqual([
      ['param'],
      ['param'],
    ]);

    await expect(row(page, '当前设备')).toContainText('Chrome');
    await button(page, '退出其他设备').click();
    await finish(page, '退出');
    await expect(button(page, '退出其他设备')).toHaveCount(0);

    const buffer = await page.screenshot();
    await page.locator('input[type=file]').setInputFiles({ name: 'me.png', mimeType: 'image/png', buffer });
    await finish(page);
    const picture = page.getByRole('button', { name: /^用户菜单/ }).locator('img');
    await expect(picture).toHaveJSProperty('naturalWidth', 256);
    await expect(picture).toHaveJSProperty('naturalHeight', 256);
    await expectAccessible(page);

    await button(page, '绑定 SSO').click();
    await expect(page.getByText('johndoe')).toBeVisible();
    await fromUserMenu(page, '退出登录');
    await button(page, '使用 SSO 登录').click();
    await expectAt(page, '/setting/personalCenter');
    await expect(button(page, '解绑')).toBeVisible();
  },
);

base('someone registers, waits, and is let in by an Admin', async ({ page, browser, product }) => {
  await page.goto('/#/login');
  await page.getByRole('link', { name: '注册' }).click();
  await button(page, '注册').click();
  for (const words of ['用户名不能为空', '请输入手机号', '密码不能少于6位'])
    await expect(page.getByText(words)).toBeVisible();
  await page.getByLabel('手机号').fill('12');
  await expect(page.getByText('请输入正确的手机号')).toBeVisible();
  await page.getByLabel('手机号').fill('13800000001');
  await signInAs(page, 'admin', 'newcomer-password');
  await expect(page.getByText('用户名已存在')).toBeVisible();
  await expectAccessible(page);
  await signInAs(page, 'newcomer', 'newcomer-password');
  await expect(page.getByRole('heading', { name: /等待/ })).toBeVisible();

  const admins = await (await browser.newContext()).newPage();
  await storeToken(admins, product, await product.signIn());
  await admins.goto(`${product.url}/#/setting/userManagement?status=pending`);
  await button(row(admins, 'newcomer'), '审核').click();
  await choose(admins, '角色', '操作员');
  await finish(admins, '通过');
  await expect(row(admins, 'newcomer')).toHaveCount(0);
  await admins.context().close();
  await expect(menu(page)).toContainText('充电运营');
});
