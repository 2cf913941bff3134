import type { Response } from '@playwright/test';
import { expect, test } from '../support/fixtures.ts';
import { signInByForm } from '../support/shell.ts';

const LOGIN_BUDGET_KIB = 215;
const HOME_BUDGET_KIB = 550;

async function kibOf(responses: Response[]): Promise<number> {
  const sizes = await Promise.all(
    responses.map(async (response) => (await response.request().sizes()).responseBodySize),
  );
  return Math.round(sizes.reduce((sum, size) => sum + size) / 102.4) / 10;
}

test.use({ signedIn: false });

test('the JS and CSS that the login and home pages load are compressed, cacheable and within budget', async ({
  page,
}) => {
  const assets: Response[] = [];
  const violations: string[] = [];
  page.on('response', (response) => /\.(js|css)$/.test(response.url()) && assets.push(response));
  await page.exposeFunction('noteViolation', (directive: string) => violations.push(directive));
  await page.addInitScript(
    'addEventListener("securitypolicyviolation", (event) => noteViolation(event.violatedDirective))',
  );
  // An empty system gets a guide instead of the charts, which are the heavy part.
  await page.route('**/api/overview/get', async (route) => {
    const json = await (await route.fetch()).json();
    Object.assign(json.data.piles, { total: 1, everSeen: 1 });
    json.data.orders.any = true;
    await route.fulfill({ json });
  });

  await page.goto('/', { waitUntil: 'networkidle' });
  await expect(page.getByLabel('用户名')).toBeVisible();
  const login = await kibOf(assets);
  await signInByForm(page);
  await expect(page.locator('[data-tab]')).toHaveText(['首页']);
  await page.locator('[_echarts_instance_]').first().waitFor();
  const home = await kibOf(assets);
  console.log(`Brotli JS + CSS: login ${login} KiB, home ${home} KiB in ${assets.length} files`);

  expect(login).toBeLessThanOrEqual(LOGIN_BUDGET_KIB);
  expect(home).toBeLessThanOrEqual(HOME_BUDGET_KIB);
  for (const response of assets.filter((asset) => asset.url().includes('/static/'))) {
    const expected = { 'content-encoding': 'br', 'cache-control': 'public, max-age=31536000, immutable' };
    expect(await response.allHeaders(), response.url()).toMatchObject(expected);
  }
  expect(violations).toEqual([]);
});
