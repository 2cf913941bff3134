import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../calendar/business-time';
import { listNotices } from '../../../contract/accounts/notices';
import {
  editBackupPlan,
  getBackupPlan,
  listBackups,
  makeBackupKey,
  requestBackup,
} from '../../../contract/backups/backups';
import { editOwner, listOwners } from '../../../contract/owners/owners';
import { restore } from '../../platform/backup/restore';
import { readSettings } from '../../platform/settings';
import { passTime } from '../../testing/test-clock';
import { adminAt, emptyStore, startTestServer } from '../../testing/test-server';
import { raiseIfOverdue } from './jobs';

const PATIENT = { timeout: 60_000, interval: 100 };

async function setUp() {
  const folder = mkdtempSync(join(tmpdir(), 'homepile-backups-'));
  const server = await startTestServer({ backupDir: join(folder, 'backups'), logLevel: 'silent' });
  onTestFinished(() => server.close().then(() => rmSync(folder, { recursive: true })));
  // The clock is moved on by days, which no token outlasts.
  const admin = () => adminAt(server.url);
  const tries = (total) =>
    vi.waitFor(
      async () => expect((await server.app.db.selectFrom('backups').select('id').execute()).length).toBe(total),
      PATIENT,
    );
  return { folder, server, admin, tries };
}

test('a scheduled backup is encrypted, restores only with its key, and makes way for newer ones', async () => {
  const { folder, server, admin, tries } = await setUp();
  await server.call(editOwner, { name: '王芳', phone: '13912340003' });
  const { secret, recipient } = await server.call(makeBackupKey);
  const slipped = recipient.replace(/.$/, (last) => (last === 'q' ? 'p' : 'q'));
  for (const wrong of [secret, slipped])
    expect((await server.send(editBackupPlan, { recipient: wrong })).data.fields).toHaveProperty('recipient');
  await server.call(editBackupPlan, { enabled: true, keep: 1, recipient });
  await tries(1);
  const { lastGood, nextAt } = await server.call(getBackupPlan);
  expect(lastGood).toMatchObject({ status: 'good', isEncrypted: true, requestedBy: null });
  expect(nextAt).toMatch(/T19:00:00/);
  expect(readFileSync(lastGood.file).includes('13912340003')).toBe(false);

  const store = await emptyStore();
  onTestFinished(store.remove);
  const [settings, identity] = [readSettings(store.location), join(folder, 'key.txt')];
  await expect(restore(settings, lastGood.file)).rejects.toThrow('add --identity');
  writeFileSync(identity, (await server.call(makeBackupKey)).secret);
  await expect(restore(settings, lastGood.file, { identity })).rejects.toThrow('the key is another');
  writeFileSync(identity, `# public key: ${recipient}\r\n${secret}\r\n`);
  writeFileSync(join(folder, 'cut.age'), readFileSync(lastGood.file).subarray(0, -1000));
  await expect(restore(settings, join(folder, 'cut.age'), { identity })).rejects.toThrow('damaged');
  await restore(settings, lastGood.file, { identity });
  const restored = await startTestServer(store.location);
  const owners = await restored.call(listOwners).finally(restored.close);
  expect(owners.list).toMatchObject([{ name: '王芳' }]);

  passTime(DAY_MS);
  await tries(2);
  await vi.waitFor(
    async () =>
      expect((await (await admin()).call(listBackups)).list.map(({ status }) => status)).toEqual(['good', 'deleted']),
    PATIENT,
  );
  expect(readdirSync(join(folder, 'backups'))).toHaveLength(1);
});

test('a backup that fails says why, and one that is overdue is raised once a day', async () => {
  const { folder, server, admin, tries } = await setUp();
  writeFileSync(join(folder, 'backups'), 'a file where the folder should be');
  await server.call(editBackupPlan, { enabled: true });
  await tries(1);
  expect(await server.call(getBackupPlan)).toMatchObject({
    lastGood: null,
    isOverdue: false,
    lastProblem: expect.stringContaining('EEXIST'),
  });

  passTime(31 * HOUR_MS);
  await tries(2);
  await raiseIfOverdue(server.app);
  await raiseIfOverdue(server.app);
  const client = await admin();
  expect((await client.call(getBackupPlan)).isOverdue).toBe(true);
  expect((await client.call(listNotices)).list.filter(({ notice }) => notice.includes('no good backup'))).toHaveLength(
    1,
  );

  rmSync(join(folder, 'backups'));
  passTime(MINUTE_MS);
  await client.call(requestBackup);
  await tries(3);
  expect(await client.call(getBackupPlan)).toMatchObject({
    isOverdue: false,
    lastProblem: null,
    lastGood: { requestedBy: 'admin', isEncrypted: false },
  });
});
