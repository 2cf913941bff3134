import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listIcons } from '../../../../contract/menus/icons';
import { expireToken } from '../../../../contract/showcase/token-expiry';
import { startTestServer } from '../../../testing/test-server';
import { ICON_NAMES } from './names';

test('the names are those of the icon package', () => {
  const files = readdirSync('node_modules/remixicon/icons', { recursive: true }).filter((file) =>
    file.endsWith('.svg'),
  );
  expect(ICON_NAMES).toEqual(files.map((file) => basename(file, '.svg')).sort());
});

test('they are searched and paged by 72 even with the showcase, and its token expiry, off', async () => {
  const server = await startTestServer({ showcase: 'off' });
  onTestFinished(server.close);
  expect(await server.call(listIcons, { pageNo: 2 })).toEqual({
    list: ICON_NAMES.slice(72, 144),
    total: ICON_NAMES.length,
  });
  expect((await server.call(listIcons, { title: 'Charging-Pile-2' })).list).toEqual([
    'charging-pile-2-fill',
    'charging-pile-2-line',
  ]);
  expect((await server.send(expireToken)).code).toBe(404);
});
