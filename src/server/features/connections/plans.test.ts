import { CompiledQuery } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addPile, at, dial } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const LARGE = /^SCAN (piles|orders|readings|cards|connectors|ownerships|pileTariffs|billLines)\b/;

// On PostgreSQL, work for piles is planned with scans turned off.
test.skipIf(process.env.TEST_DATABASE_URL)(
  'a pile connects and charges without reading any large table whole',
  async () => {
    const server = await startTestServer();
    onTestFinished(server.close);
    const [old, named] = [await addPile(server), await addPile(server, { protocol: 'ocpp2.0.1' })];
    const { db } = server.app;
    const executed = vi.spyOn(Object.getPrototypeOf(db.getExecutor()), 'executeQuery');

    const link = await dial(server, old);
    await link.call('BootNotification', { chargePointVendor: 'Acme', chargePointModel: 'A' });
    await link.call('Authorize', { idTag: old.tag });
    const id = await link.start(at('10:00'), 0);
    await link.sample(id, at('10:30'), { value: '500' });
    await link.stop(id, at('11:00'), 1000);
    const other = await dial(server, named, { offer: ['ocpp2.0.1'] });
    for (const [seqNo, eventType] of ['Started', 'Updated', 'Ended'].entries()) {
      const timestamp = at(`1${seqNo}:00`);
      const meterValue = [{ timestamp, sampledValue: [{ value: seqNo * 1000 }] }];
      await other.call('TransactionEvent', {
        eventType,
        seqNo,
        timestamp,
        meterValue,
        transactionInfo: { transactionId: 'a' },
      });
    }
    // What piles send is looked up in batches, and so by a list. Periodic jobs are not meant here.
    const queries = executed.mock.calls.map(([query]) => query).filter(({ sql }) => /jsonb?_each/.test(sql));
    executed.mockRestore();

    const scans = [];
    for (const { sql, parameters } of queries) {
      const { rows } = await db.executeQuery(CompiledQuery.raw(`explain query plan ${sql}`, [...parameters]));
      scans.push(...rows.filter(({ detail }) => LARGE.test(detail)).map(({ detail }) => `${detail}: ${sql}`));
    }
    expect(queries.length).toBeGreaterThan(20);
    expect(scans).toEqual([]);
  },
);
