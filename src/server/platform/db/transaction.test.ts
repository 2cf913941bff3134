import { sql } from 'kysely';
import pg from 'pg';
import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { emptyStore } from '../../testing/test-server';
import { groupCommit } from './group-commit';
import { connectToPostgres, openDatabase } from './open';
import { LOCKS } from './postgres-locks';

const log = pino({ level: 'silent' });
const forPiles = (...ids) => ({ piles: () => ids });

function gate() {
  let open = () => {};
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

describe.skipIf(!process.env.TEST_DATABASE_URL)('writing transactions on PostgreSQL', () => {
  let [store, db] = [];
  beforeAll(async () => {
    store = await emptyStore();
    db = await openDatabase(store.location, log);
    const pile = (id) => ({ id, code: `P${id}`, name: '', protocol: 'ocpp1.6', ratedW: 7000, createdAtMs: 0 });
    await db.insertInto('piles').values([1, 2].map(pile)).execute();
  });
  afterAll(async () => {
    await db.destroy();
    await store.remove();
  });

  function newNode() {
    const own = connectToPostgres(store.location.databaseUrl, log);
    onTestFinished(() => own.destroy());
    return groupCommit(own);
  }
  const note = (tx, name) => tx.insertInto('installation').values({ name, value: '' }).execute();
  const waiters = async () =>
    (
      await sql`select pid from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`.execute(
        db,
      )
    ).rows;

  /** A transaction that stands still until `resume`. To the database that is the same as a frozen node. */
  async function standStill(options, { writesAfter = false } = {}) {
    const [begun, resumed] = [gate(), gate()];
    const name = crypto.randomUUID();
    let runs = 0;
    const stored = newNode().commit(async (tx) => {
      runs++;
      if (!writesAfter) await note(tx, name);
      begun.open();
      await resumed.opened;
      if (writesAfter) await note(tx, name);
    }, options);
    await begun.opened;
    /** Resolves to how many runs it took to store the work. */
    return async function resume() {
      resumed.open();
      await stored;
      expect(await db.selectFrom('installation').select('name').where('name', '=', name).execute()).toHaveLength(1);
      return runs;
    };
  }

  test('work for other piles goes ahead, and leaves a slow node alone', async () => {
    const resume = await standStill(forPiles(1));
    await newNode().commit((tx) => sql`select pg_sleep(0.8)`.execute(tx), forPiles(2));
    expect(await resume()).toBe(1);
  });

  test.for([
    ['the same pile', forPiles(1), forPiles(2, 1), false],
    ['the whole store', undefined, forPiles(2), true],
    ['a pile, against work that names none', forPiles(1), undefined, false],
  ])(
    'a frozen node that holds %s is interrupted, and then stores its work once',
    async ([, held, wanted, writesAfter]) => {
      const resume = await standStill(held, { writesAfter });
      await newNode().commit(async () => {}, wanted);
      expect(await resume()).toBe(2);
    },
  );

  test("a frozen node is found behind another program's wait for the lock", async () => {
    const resume = await standStill(forPiles(1));
    const other = new pg.Client(store.location.databaseUrl);
    await other.connect();
    onTestFinished(() => other.end());
    const queued = other.query(`select pg_advisory_xact_lock(${LOCKS.writer}, 0)`);
    await expect.poll(waiters).toHaveLength(1);
    await Promise.all([newNode().commit(async () => {}, forPiles(2)), queued]);
    expect(await resume()).toBe(2);
  });

  test('long work and direct transactions are waited for', async () => {
    const resume = await standStill({ ...forPiles(1), isLong: true });
    const direct = gate();
    const storedDirectly = db.transaction().execute(async (tx) => {
      await direct.opened;
      await note(tx, 'direct');
    });
    await expect.poll(waiters).toHaveLength(1);
    const waiting = newNode().commit(async () => {}, forPiles(1));
    await sql`select pg_sleep(0.9)`.execute(db);
    expect(await resume()).toBe(1);
    await sql`select pg_sleep(0.9)`.execute(db);
    direct.open();
    await Promise.all([storedDirectly, waiting]);
  });

  test('a cancelled wait for the lock fails no work, then or later', async () => {
    const resume = await standStill({ isLong: true });
    const node = newNode();
    const waiting = node.commit((tx) => note(tx, 'cancelled'));
    await expect.poll(waiters).toHaveLength(1);
    await sql`select pg_cancel_backend(${(await waiters())[0].pid})`.execute(db);
    await resume();
    await waiting;
    await node.commit((tx) => note(tx, 'later'));
  });

  test('both sides of a deadlock are stored', async () => {
    const [names, holding] = [
      ['left', 'right'],
      [gate(), gate()],
    ];
    for (const name of names) await note(db, name);
    const mark = (tx, name) => sql`update installation set value = value || 'x' where name = ${name}`.execute(tx);
    await Promise.all(
      [0, 1].map((side) =>
        newNode().commit(
          async (tx) => {
            await mark(tx, names[side]);
            holding[side].open();
            await holding[1 - side].opened;
            await mark(tx, names[1 - side]);
          },
          forPiles(side + 1),
        ),
      ),
    );
    const rows = await db.selectFrom('installation').select('value').where('name', 'in', names).execute();
    expect(rows).toEqual([{ value: 'xx' }, { value: 'xx' }]);
  });
});
