import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import type { Page } from '@playwright/test';
import { expectAccessible } from '../support/axe.ts';
import { expect } from '../support/fixtures.ts';
import { test } from '../support/simulated.ts';

const BUDGET_KIB = 170;
const PHONE = { viewport: { width: 390, height: 844 } };

test.use({ ...PHONE, signedIn: false });

const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name }).last().click();
const goTo = (page: Page, name: string) => page.getByRole('navigation').getByRole('link', { name }).click();

async function confirm(page: Page, name: string | RegExp): Promise<void> {
  await press(page, name);
  await page.getByRole('dialog').locator('[type=submit]').click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

async function signIn(page: Page, api, ownerId: number): Promise<void> {
  await page.goto((await api('/ownerSession/makeLink', { ownerId })).url);
  await press(page, '在这台手机上登录');
  await expect(page.getByRole('navigation')).toBeVisible();
}

async function expectSound(page: Page): Promise<void> {
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await expectAccessible(page, { label: page.url() });
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), page.url()).toBe(0);
}

/** In China, so many minutes from now. */
const clockIn = (minutes: number) => new Date(Date.now() + (480 + minutes) * 60_000).toISOString().slice(11, 16);

test('the first screen is within budget, a plan holds the car back and then runs, and every page is accessible', async ({
  page,
  api,
  simulate,
}) => {
  const { id: ownerId } = await api('/owner/doEdit', { name: '林桩主', phone: '13700000001' });
  await simulate('APP01', { ownerId });
  const sizes: Promise<number>[] = [];
  page.on('response', (response) => {
    if (/\.(js|css)$/.test(response.url()))
      sizes.push(
        response
          .request()
          .sizes()
          .then(({ responseBodySize }) => responseBodySize),
      );
  });
  await signIn(page, api, ownerId);
  await expect(page.getByRole('heading', { name: '桩正常，没有插枪' })).toBeVisible();
  const kib = Math.round((await Promise.all(sizes)).reduce((sum, size) => sum + size) / 1024);
  console.log(`Brotli JS + CSS of the owners' app: ${kib} KiB`);
  expect(kib).toBeLessThanOrEqual(BUDGET_KIB);

  async function plan(from: string, to: string): Promise<void> {
    await page.locator('a[href*="/plan/"]').click();
    await page.getByLabel('几点前插枪').fill(from);
    await page.getByLabel('几点前充好').fill(to);
    await expect(page.getByText(`充电时段 ${from}–${to}`)).toBeVisible();
    await expect(page.getByText('来不及')).toBeVisible();
    await expectSound(page);
    await press(page, '保存');
    await expect(page.getByText('已存入桩里')).toBeVisible();
  }
  await plan(clockIn(180), clockIn(300));
  await confirm(page, '开始充电');
  await expect(page.getByRole('heading', { name: '正在等待充电计划' })).toBeVisible();
  await plan(clockIn(-30), clockIn(90));
  await expect(page.getByRole('heading', { name: '正在充电' })).toBeVisible();
  await expectSound(page);
  await confirm(page, '停止充电');
  await expect(page.getByText('充电已停止')).toBeVisible();

  await goTo(page, '账单');
  await page.getByRole('link', { name: /\d 度/ }).click();
  await expect(page.getByText('远程停止')).toBeVisible();
  await expectSound(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  for (const path of ['bills', 'bills/statement', 'sharing', 'me', 'me/notices', 'me/service', 'me/settings']) {
    await page.goto(`/app/#/${path}`);
    await expectSound(page);
  }
  await page.getByText('English').click({ force: true });
  await expect(page.getByRole('heading', { name: 'Settings and privacy' })).toBeVisible();
  await confirm(page, 'Sign out');
  await expect(page.getByText('Ask customer service for a sign-in link')).toBeVisible();
});

test.describe(() => {
  const codes = new Map<string, string>();
  const sms = createServer(async (request, reply) => {
    const { phone, code } = (await json(request)) as Record<string, string>;
    codes.set(phone, code);
    reply.end();
  });
  test.use({
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
    serve: async ({}, use) => {
      await once(sms.listen(0, '127.0.0.1'), 'listening');
      await use({ fresh: true, env: { PHONE_CODE_WEBHOOK: `http://127.0.0.1:${sms.address().port}/` } });
      sms.close();
    },
  });

  test('a neighbour goes from the sticker to a confirmed payment', async ({ page: host, browser, api, simulate }) => {
    const { id: ownerId } = await api('/owner/doEdit', { name: '林桩主', phone: '13700000002' });
    const pile = await simulate('APP02', { ownerId });
    await signIn(host, api, ownerId);
    const guest = await (await browser.newContext(PHONE)).newPage();
    await guest.goto((await api('/sticker/make', { ids: [pile.id] })).list[0].url);
    await expect(guest.getByText('¥0.43/度')).toBeVisible();
    await expectSound(guest);
    await guest.getByLabel('手机号').fill('137 0000 0003');
    await press(guest, '获取验证码');
    await expect(guest.getByText('验证码已发送')).toBeVisible();
    await guest.getByLabel('验证码').fill(codes.get('13700000003') ?? '');
    await press(guest, '登录');
    await guest.getByLabel('您的称呼').fill('周邻居');
    await press(guest, '登录');
    await press(guest, '向桩主申请');
    await expect(guest.getByText('已申请')).toBeVisible();

    await goTo(host, '共享');
    await press(host, '同意');
    await host.getByLabel('到', { exact: true }).fill('09:00');
    // A few seconds of charging must come to a fen.
    await host.getByLabel('服务费').fill('90');
    await expectSound(host);
    await press(host, '同意');

    await press(guest, '开始充电');
    await expect(guest.getByRole('dialog').getByText('¥90.43/度').first()).toBeVisible();
    await press(guest, '开始充电');
    await expect(guest.getByRole('definition').last()).toHaveText(/¥(?!0\.00)/);
    await confirm(guest, '停止充电');
    await expect(guest.getByText('充电已停止')).toBeVisible();
    await goTo(guest, '共享');
    await confirm(guest, /^付款 ¥/);
    await expect(host.getByText('周邻居 说已付')).toBeVisible();
    await confirm(host, /^确认收到/);
    await expect(guest.getByText('待付给 林桩主')).toBeHidden();
    expect((await api('/shareOrder/getList')).list).toMatchObject([{ guestName: '周邻居', state: 'partDue' }]);
    await guest.context().close();
  });
});
