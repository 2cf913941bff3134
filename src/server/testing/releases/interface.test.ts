import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startTestServer } from '../test-server';
import { apiBreaks } from './api-breaks';
import { commandLineOf } from './command-line';
import { RELEASES_FOLDER, readRecorded, releaseNames } from './recording';

const server = await startTestServer();
const document = await (await fetch(`${server.url}/api/openapi.json`)).json().finally(server.close);
const commandLine = await commandLineOf('dist/server/cli.js');

test.each(releaseNames())('the API offers all that it offered in release %s', (release) => {
  expect(apiBreaks(JSON.parse(readRecorded(release, 'openapi.json').toString()), document)).toEqual([]);
});

test.each(releaseNames())('every command, flag and environment variable of release %s still exists', (release) => {
  const released = readFileSync(join(RELEASES_FOLDER, release, 'command-line.txt'), 'utf8')
    .trim()
    .split(/\r?\n/);
  expect(released).toContain('homepile serve --data-dir from DATA_DIR');
  expect(released.filter((offer) => !commandLine.includes(offer))).toEqual([]);
});
