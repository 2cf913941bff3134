import { Kysely } from 'kysely';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { newStore } from '../../../testing/test-process';
import { migrate } from '../migrate';
import { connectToPostgres, sqliteFileIn } from '../open';
import { sqliteDialect } from '../sqlite';

test.each([
  ['manage:personalData', ['manage:erasure']],
  ['write:workOrder', ['review:workOrder', 'cancel:workOrder', 'manage:deadline']],
])('every role that held %s gets what was split from it, and no other does', async (old, split) => {
  const { dataDir, databaseUrl } = (await newStore()).location;
  const db = databaseUrl
    ? connectToPostgres(databaseUrl, pino({ level: 'silent' }))
    : new Kysely({ dialect: sqliteDialect(sqliteFileIn(dataDir)) });
  onTestFinished(() => db.destroy());
  const dialect = databaseUrl ? 'postgres' : 'sqlite';
  await migrate(db, dialect, '0014-reading-numbers');
  const held = [['read:owner', old], ['read:owner']];
  const roles = held.map((list, at) => ({ name: `Role ${at}`, permissions: JSON.stringify(list), createdAtMs: 0 }));
  await db.insertInto('roles').values(roles).execute();

  await migrate(db, dialect);

  const rows = await db
    .selectFrom('roles')
    .select('permissions')
    .where('name', 'like', 'Role %')
    .orderBy('name')
    .execute();
  expect(rows.map(({ permissions }) => JSON.parse(permissions))).toEqual([[...held[0], ...split], held[1]]);
});
