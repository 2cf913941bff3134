import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';
import { test as base, expect } from '../support/fixtures.ts';
import { discardInput } from '../support/shell';
import { button, field, go, signInByForm, tab } from '../support/shell.ts';

interface Site {
  url: string;
  /** Requests that fell outside the sub-path. */
  strays: string[];
  /** From now on the page and the service worker are a newer build's, and files matching `gone` are not there. */
  upgrade(gone?: RegExp): void;
  close(): void;
}

/** A reverse proxy that serves the product under /ops/. */
const test = base.extend<{ site: Site }>({
  site: async ({ product }, use) => {
    const strays: string[] = [];
    let upgraded: { gone?: RegExp } | undefined;
    const server = createServer(async (request, response) => {
      const { method, headers, url = '' } = request;
      const path = url.slice('/ops'.length);
      if (!url.startsWith('/ops/')) strays.push(url);
      if (upgraded?.gone?.test(path)) return response.writeHead(404).end();
      if (upgraded && /^\/(index\.html.*|sw\.js)?$/.test(path)) {
        const old = await fetch(product.url + path);
        const body = (await old.text())
          .replace(/(name="build-time" content=")/, '$1new')
          .replace(/revision:"/, '$&new');
        return response.writeHead(200, { 'content-type': old.headers.get('content-type') ?? '' }).end(body);
      }
      const upstream = forward(product.url + path, { method, headers }, (reply) => {
        reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers));
      });
      response.on('close', () => upstream.destroy());
      request.pipe(upstream).on('error', () => response.destroy());
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const close = () => server.close().closeAllConnections();
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/ops/`;
    const upgrade = (gone?: RegExp) => {
      upgraded = { gone };
    };
    await use({ url, strays, upgrade, close });
    close();
  },
});

const stamp = (page: Page) => page.locator('meta[name=build-time]');

test.use({ signedIn: false });

test('under a sub-path, an upgrade that removed a page reloads the console, but not over unsaved input', async ({
  page,
  site,
}) => {
  await page.clock.install();
  await page.goto(`${site.url}#/changePassword`);
  await signInByForm(page);
  await field(page).fill('unsaved');

  await page.route('**/static/NotFoundPage-*.js', (route) => route.abort());
  await go(page, '/error/404');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('ChunkLoadError: error');
  await page.unrouteAll();

  site.upgrade(/ForbiddenPage/);
  await go(page, '/error/403');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('ChunkLoadError: missing');
  await expect(page.getByText('发现新版本')).toBeVisible();
  await expect(page.getByText('更新完成')).toBeVisible();
  await page.clock.runFor(15_000);
  await tab(page, '修改密码').click();
  await expect(field(page)).toHaveValue('unsaved');

  site.upgrade();
  await button(page, '关闭 修改密码').click();
  await discardInput(page);
  await expect(stamp(page)).toHaveAttribute('content', /^new/);
  await expect(page.getByRole('heading')).toHaveText('您没有访问权限');
  expect(site.strays).toEqual([]);
});

test.describe('with its service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('is installable, caches only the shell, updates after ten seconds, and opens offline', async ({
    page,
    site,
    context,
  }) => {
    await page.clock.install();
    await page.goto(site.url);
    await expect(page.locator('html')).toHaveAttribute('data-update', 'cached');
    const devTools = await context.newCDPSession(page);
    const { installabilityErrors } = await devTools.send('Page.getInstallabilityErrors');
    expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
    const cached = await page.evaluate(async () => {
      const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
      return (await Promise.all(stores.map((store) => store.keys()))).flat().map(({ url }) => url);
    });
    expect(cached.flatMap((url) => /\w+Page(?=-.*\.js)/.exec(url) ?? [])).toEqual([]);
    expect(cached.join()).toContain('Workspace');

    await page.clock.pauseAt(Date.now() + 120_000);
    site.upgrade();
    await page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
    await expect(page.locator('html')).toHaveAttribute('data-update', 'updated');
    await page.clock.runFor(9900);
    await expect(stamp(page)).not.toHaveAttribute('content', /^new/);
    await page.clock.resume();
    await expect(stamp(page)).toHaveAttribute('content', /^new/);
    await expect(page.getByLabel('用户名')).toBeVisible();

    site.close();
    await page.reload();
    await expect(page.getByLabel('用户名')).toBeVisible();
    expect(site.strays).toEqual([]);
  });
});
