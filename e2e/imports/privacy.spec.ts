import { readSheet } from 'read-excel-file/node';
import { button, card, fact, finish, rowsOf } from '../support/charging.ts';
import { expect, storeToken, test } from '../support/fixtures.ts';
import { downloaded } from './support.ts';

test.use({ serve: { fresh: true }, signedIn: false });

const [PHONE, MASKED, ADDRESS] = ['13957281046', '139****1046', '武汉市洪山区珞喻路1037号'];

test('an Editor sees only a masked phone; an Admin reveals it, on the record, and erases it', async ({
  page,
  api,
  product,
}) => {
  const owner = await api('/owner/doEdit', { name: '欧阳锦程', phone: PHONE });
  await api('/pile/doEdit', { code: 'WH-1', protocol: 'ocpp1.6', ratedKw: 7, ownerId: owner.id, address: ADDRESS });
  await api('/userManagement/doEdit', { username: 'clerk', password: 'clerk-password', roles: ['Editor'] });
  const pane = page.locator('[data-pane]:visible');

  await test.step('on screen, in the exports and in the API', async () => {
    const token = await product.signIn('clerk', 'clerk-password');
    await storeToken(page, product, token);
    await page.goto('/#/charging/owners');
    await expect(rowsOf(pane)).toContainText([MASKED]);
    async function exported(name: string): Promise<Buffer> {
      await button(card(page, '车主'), '导出').click();
      const file = await downloaded(page.getByRole('menuitem', { name }));
      await expect(page.getByRole('menuitem', { name })).toBeHidden();
      return file;
    }
    const headers = { authorization: `Bearer ${token}` };
    const seen = [
      (await readSheet(await exported('xlsx'))).join(),
      (await exported('全部字段')).toString(),
      await (await page.request.get('/api/owner/getList', { headers })).text(),
    ];
    expect(seen.map((text) => [text.includes(MASKED), text.includes(PHONE)])).toEqual(Array(3).fill([true, false]));

    await page.getByRole('link', { name: '欧阳锦程' }).click();
    await expect(fact(page, '手机号')).toHaveText(MASKED);
    await expect(button(page, '抹除个人信息')).toHaveCount(0);
    const attempt = await page.request.post('/api/owner/revealPhone', { headers, data: { ...owner, reason: '好奇' } });
    expect(attempt.status()).toBe(403);
  });

  await test.step('revealing needs a reason', async () => {
    await page.goto('about:blank');
    await storeToken(page, product, await product.signIn());
    await page.goto(`/#/charging/owners/${owner.id}`);
    await button(page, '查看完整手机号').click();
    await button(page.getByRole('dialog'), '查看').click();
    await expect(page.getByRole('dialog')).toContainText('不能为空');
    await page.getByRole('textbox', { name: '原因' }).fill('回访漏电告警');
    await finish(page, '查看');
    await expect(fact(page, '手机号')).toContainText(PHONE);
    await button(page, '隐藏').click();
    await expect(fact(page, '手机号')).toContainText(MASKED);

    await page.getByRole('link', { name: 'WH-1' }).click();
    await button(page, '查看完整地址').click();
    await page.getByRole('textbox', { name: '原因' }).fill('上门检修');
    await finish(page, '查看');
    await expect(pane).toContainText(ADDRESS);
    await page.goBack();
    await expect(fact(page, '手机号')).toBeVisible();
    await page.goForward();
    await expect(button(page, '查看完整地址')).toBeVisible();
    await expect(pane).not.toContainText(ADDRESS);
  });

  await test.step('the log shows who and why, and not the value', async () => {
    await page.goto('/#/setting/systemLog');
    await expect(rowsOf(pane).filter({ hasText: '回访漏电告警' })).toContainText([
      /admin.*查看车主手机号|查看车主手机号.*admin/,
    ]);
    await expect(pane).not.toContainText(PHONE);
  });

  await test.step('erasure', async () => {
    await page.goto(`/#/charging/owners/${owner.id}`);
    await button(page, '抹除个人信息').click();
    await page.getByRole('textbox', { name: '原因' }).fill('车主申请注销');
    await finish(page, '永久抹除');
    await expect(page.getByRole('heading', { name: '已抹除' })).toBeVisible();
    await expect(fact(page, '手机号')).toHaveText('—');
    await expect(page.locator('body')).not.toContainText(/欧阳|珞喻/);
  });
});
