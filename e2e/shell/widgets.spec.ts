import { expectAccessible } from '../support/axe.ts';
import { expect, test } from '../support/fixtures.ts';
import {
  answer,
  button,
  entry,
  expectAt,
  field,
  fromUserMenu,
  go,
  startWithTheme,
  tab,
  toasts,
} from '../support/shell.ts';

test('search finds pages at once, and records after a pause', async ({ page, api, context }) => {
  const owner = await api('/owner/doEdit', { name: '搜得到的车主', phone: '13900007701' });
  const asked: string[] = [];
  page.on('request', (request) => request.url().includes('/api/search/') && asked.push(request.url()));
  await page.clock.install();
  await page.goto('/#/changePassword');
  await field(page).waitFor();
  const box = page.getByRole('combobox', { name: '搜索' });

  await page.keyboard.press('ControlOrMeta+k');
  await expect(box).toBeFocused();
  await page.keyboard.type('/error/');
  await expect(page.getByRole('option')).toHaveText([/^403/, /^404/]);
  await expectAccessible(page);
  await page.keyboard.press('ArrowDown');
  const [suggested] = await Promise.all([context.waitForEvent('page'), page.keyboard.press('Enter')]);
  await expectAt(suggested, '/error/404');
  await suggested.close();
  await expect(box).toBeHidden();

  await fromUserMenu(page, '搜索');
  await expect(box).toHaveValue('');
  await page.clock.pauseAt(Date.now() + 120_000);
  asked.length = 0;
  await box.pressSequentially('搜得到');
  await page.clock.runFor(499);
  expect(asked).toHaveLength(0);
  await page.clock.resume();
  const [opened] = await Promise.all([
    context.waitForEvent('page'),
    page.getByRole('option', { name: '搜得到的车主' }).click(),
  ]);
  await expect(opened).toHaveURL(new RegExp(`#/charging/owners/${owner.id}$`));
  await opened.close();
  expect([...new Set(asked)]).toHaveLength(1);

  // A suggestion with no address goes to a search engine. The window is only recorded, never opened.
  await answer(page, '/search/getList', { list: [{ value: '充电 桩' }], total: 1 });
  await page.evaluate(() => Object.assign(window, { open: (url: string) => Object.assign(document, { title: url }) }));
  await fromUserMenu(page, '搜索');
  await box.fill('zzz');
  await page.getByRole('option').click();
  await expect(page).toHaveTitle(`https://www.baidu.com/s?wd=${encodeURIComponent('充电 桩')}`);
});

test('notices are counted, sanitised, followed and cleared', async ({ page }) => {
  const at = '2026-03-18T01:30:00.000Z';
  const hostile =
    '<a href="#/error/403">去看看</a><img src="data:," onerror="throw 1"><a href="javascript:throw 2">坏</a>';
  const list = [
    { id: 1, kind: 'notice', notice: hostile, email: '', image: '', at },
    { id: 2, kind: 'email', notice: '密码已修改', email: 'ops@example.com', image: '', at },
  ];
  await answer(page, '/notice/getList', { list, total: 2 });
  await startWithTheme(page, { showNotice: true });
  await page.goto('/#/changePassword');
  await button(page, '通知 (2)').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.locator('time')).toHaveText('2026-03-18 09:30:00');
  await expect(dialog.locator('[onerror], [href^=javascript]')).toHaveCount(0);
  await page.getByRole('link', { name: '去看看' }).click();
  await expect(dialog).toBeHidden();
  await expectAt(page, '/error/403');

  await button(page, '通知 (2)').click();
  await page.getByRole('tab', { name: '邮件 (1)' }).click();
  await expect(dialog.getByText('ops@example.com')).toBeVisible();
  await expectAccessible(page);
  await page.unrouteAll();
  await button(page, '清空消息').click();
  await expect(toasts(page)).toHaveText('清空消息成功');
  await expect(button(page, '通知')).toHaveText('');
});

test('uncaught errors are logged, and a page that throws spares the others', async ({ page, problems }) => {
  await page.goto('/#/changePassword');
  await field(page).fill('kept');
  await page.evaluate(() => {
    setTimeout(() => {
      throw new Error('thrown <b>late</b>');
    });
    Promise.reject(new Error('rejected'));
  });
  await button(page, '错误日志 (2)').click();
  const logged = page.getByRole('dialog', { name: '异常捕获' }).getByRole('listitem').filter({ hasText: 'late' });
  await expect(logged.getByRole('definition')).toHaveText([/#\/changePassword$/, 'thrown <b>late</b>', /\bat /]);
  const links = await logged
    .getByRole('link')
    .evaluateAll((all: HTMLAnchorElement[]) => all.map(({ search }) => search));
  expect(links).toEqual(Array(3).fill(expect.stringContaining(encodeURIComponent('thrown <b>late</b>'))));
  await expectAccessible(page);
  await button(page, '取消').click();
  await button(page, '错误日志 (2)').click();
  await button(page, '暂不显示').click();
  await expect(page.getByRole('button', { name: '错误日志' })).toHaveCount(0);
  expect(problems.splice(0)).toHaveLength(2);

  const broken = 'export default () => { throw new Error("broken page") }';
  await page.route('**/static/ForbiddenPage-*.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: broken }),
  );
  await go(page, '/error/403');
  await expect(page.getByRole('alert')).toContainText('broken page');
  await expect(button(page, '错误日志 (1)')).toBeVisible();
  await tab(page, '修改密码').click();
  await expect(field(page)).toHaveValue('kept');
  expect(problems.splice(0)).toEqual(['broken page']);
});

test('the default widgets, full screen, the progress bar and the language menu', async ({ page }) => {
  await page.goto('/#/changePassword');
  await page.getByRole('button', { name: '跳到主要内容' }).press('Enter');
  await expect(page.getByRole('main')).toBeFocused();
  for (const name of ['搜索', '通知', '语言', '主题配置']) await expect(button(page, name)).toHaveCount(0);
  await button(page, '全屏').click();
  await button(page, '退出全屏').click();
  await page.evaluate(() => Object.assign(document.documentElement, { requestFullscreen: undefined }) && null);
  await button(page, '全屏').click();
  await expect(toasts(page)).toHaveText('开启全屏失败');

  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route('**/static/{Forbidden,NotFound}Page-*.js', (route) => released.then(() => route.continue()));
  const bar = page.locator('.bprogress');
  await fromUserMenu(page, '主题配置');
  for (const name of ['进度条', '语言']) await page.getByRole('switch', { name }).click();
  await expect(bar).toHaveCount(0);
  await go(page, '/error/403');
  await expect(tab(page, '403')).toBeVisible();
  await expect(bar).toHaveCount(0);
  await page.getByRole('switch', { name: '进度条' }).click();
  await go(page, '/error/404');
  await expect(bar).toHaveCount(1);
  release();
  await expect(bar).toHaveCount(0);

  await page.keyboard.press('Escape');
  await button(page, '语言').click();
  await entry(page, 'English').click();
  await expect(entry(page, 'Error pages')).toBeVisible();
});

test.describe('Internet Explorer', () => {
  test.use({ userAgent: 'Mozilla/5.0 (Windows NT 10.0; Trident/7.0; rv:11.0) like Gecko', signedIn: false });

  test('is asked to switch browser or core', async ({ page }) => {
    await page.goto('/');
    await expect(page.getByRole('alertdialog')).toContainText('切换到极速内核');
    await page.getByRole('alertdialog').getByRole('button').click();
    await expect(page.getByRole('alertdialog')).toHaveCount(0);
  });
});
