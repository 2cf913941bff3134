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

/** Changes of access that break no program, each with its reason. */
const HARMLESS = [
  // Admin holds every permission.
  /^GET \/systemLog\/\S+ access was "Admin", and is "manage:systemLog"$/,
  // Migration 0023 gives the new permission to every role that held the old one.
  /^POST \/owner\/erase access was "manage:personalData", and is "manage:erasure"$/,
  // Migration 0026 gives the new permissions to every role that held the old one.
  /^POST \/workOrder\/(accept|cancel) access was "write:workOrder", and is "(review|cancel):workOrder"$/,
  // A corrected wrong result: the sample table ignored a role's General ticks.
  /^\w+ \/table\/\S+ access was "member", and is "(read|write|delete):system"$/,
];

test.each(releaseNames())('the API offers all that it offered in release %s', (release) => {
  const changes = apiBreaks(JSON.parse(readRecorded(release, 'openapi.json').toString()), document);
  expect(changes.filter((change) => !HARMLESS.some((pattern) => pattern.test(change)))).toEqual([]);
});

test.each(releaseNames())('every command, flag and environment variable of release %s still exists', (release) => {
  const released = readFileSync(join(RELEASES_FOLDER, release, 'command-line.txt'), 'utf8')
    .trim()
    .split(/\r?\n/);
  expect(released).toContain('homepile serve --data-dir from DATA_DIR');
  expect(released.filter((offer) => !commandLine.includes(offer))).toEqual([]);
});
