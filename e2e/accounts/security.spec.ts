import type { Locator, Page } from '@playwright/test';
import { TOTP } from 'otpauth';
import { expectAccessible } from '../support/axe';
import { expect, test } from '../support/fixtures';
import { ADMIN_PASSWORD } from '../support/product';
import { button, fromUserMenu, go, menu } from '../support/shell';
import { dialog, finish, row, signInAs } from './support';

test.use({ serve: { fresh: true } });

/** Does what someone with an authenticator app would. Gives the app's secret, and the recovery codes. */
async function enrol(page: Page, place: Page | Locator, password: string) {
  await place.getByLabel('当前密码').fill(password);
  await button(place, '下一步').click();
  await expect(place.getByRole('img', { name: '绑定验证器的二维码' })).toBeVisible();
  const secret = await place.getByText(/^[A-Z2-7]{32}$/).innerText();
  await place.getByLabel('验证码').fill(new TOTP({ secret }).generate());
  await button(place, '启用').click();
  const codes = place.getByRole('list', { name: '恢复码' }).getByRole('listitem');
  await expect(codes).toHaveCount(10);
  await expectAccessible(page);
  const recoveryCodes = await codes.allInnerTexts();
  await button(place, '我已保存').click();
  return { secret, recoveryCodes };
}

async function giveCode(page: Page, code: string): Promise<void> {
  await page.getByLabel('验证码').fill(code);
  await page.keyboard.press('Enter');
}

test('a second factor is enrolled, asked for at each sign-in, and stood in for by a recovery code once', async ({
  page,
}) => {
  await page.goto('/#/setting/personalCenter');
  await button(page, '启用两步验证').click();
  const { secret, recoveryCodes } = await enrol(page, dialog(page), ADMIN_PASSWORD);
  await expect(page.getByText('还剩 10 个恢复码')).toBeVisible();

  async function signInAgain(): Promise<void> {
    await fromUserMenu(page, '退出登录');
    await signInAs(page, 'admin', ADMIN_PASSWORD);
  }
  await signInAgain();
  await giveCode(page, recoveryCodes[0]);
  await expect(page.getByText('还剩 9 个恢复码')).toBeVisible();

  await signInAgain();
  await giveCode(page, recoveryCodes[0]);
  await expect(page.getByText('验证码不正确或已用过')).toBeVisible();
  // The code of this half minute may have gone on enrolling.
  await giveCode(page, new TOTP({ secret }).generate({ timestamp: Date.now() + 30_000 }));
  await expect(menu(page)).toBeVisible();
});

test('the strict policy names whom it affects, and leads each of them through what it asks', async ({
  page,
  browser,
  product,
  api,
}) => {
  await api('/userManagement/doEdit', { username: 'xiaoli', password: 'password', roles: ['Editor'] });
  await page.goto('/#/workbench');
  await page.getByRole('link', { name: /安全策略允许/ }).click();
  await button(page, '一键应用严格策略').click();
  await expect(dialog(page).getByRole('alert').filter({ hasText: '先修改密码' })).toContainText('xiaoli');
  await expect(dialog(page).getByRole('alert').filter({ hasText: '两步验证' })).toContainText('admin（你）');
  await button(dialog(page), '应用').click();

  async function changePassword(page: Page, from: string, to: string): Promise<void> {
    await page.getByLabel('当前密码').fill(from);
    await page.getByLabel('新密码', { exact: true }).fill(to);
    await page.getByLabel('确认新密码').fill(to);
    await button(page, '保存').click();
  }
  await changePassword(page, ADMIN_PASSWORD, 'Tide-pool-47');
  await expect(page.getByText('请先绑定验证器')).toBeVisible();
  await enrol(page, page, 'Tide-pool-47');
  await expect(page.getByText('已达到严格策略')).toBeVisible();

  const theirs = await (await browser.newContext()).newPage();
  await theirs.goto(`${product.url}/#/charging/owners`);
  await signInAs(theirs, 'xiaoli', 'password');
  await expect(theirs.getByText('你的密码是别人设置的')).toBeVisible();
  await changePassword(theirs, 'password', 'still-weak');
  await expect(theirs.locator('.ant-form-item-explain-error')).toContainText('至少 8 位');
  await changePassword(theirs, 'password', 'Harbour-lamp-9');
  await expect(button(theirs, '添加车主')).toBeVisible();
  await theirs.context().close();
});

test('a backup plan makes its key, and the page shows the first good backup', async ({ page }) => {
  await page.goto('/#/workbench');
  await page.getByRole('link', { name: '没有设置定时备份' }).click();
  await button(page, '备份计划').click();
  await dialog(page).getByLabel('每天自动备份').check();
  const download = page.waitForEvent('download');
  await button(dialog(page), '生成密钥并下载私钥').click();
  expect((await download).suggestedFilename()).toMatch(/^homepile-backup-key/);
  await finish(page);
  await expect(row(page, '成功')).toHaveCount(1);
  await go(page, '/workbench');
  await expect(page.getByRole('link', { name: '没有设置定时备份' })).toHaveCount(0);
});
