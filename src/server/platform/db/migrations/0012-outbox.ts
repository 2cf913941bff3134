import type { Schema } from './schema';

/** Turns the webhooks' deliveries into messages of the outbox. Receivers have seen their ids, so those stay. */
export async function outboxTable({ id, isSqlite, run }: Schema): Promise<void> {
  await run(`
    create table outbox (
      id ${id},
      channel text not null,
      recipient text not null,
      event text not null,
      payload text,
      status text not null,
      attempts integer not null default 0,
      problem text,
      "createdAtMs" bigint not null,
      "nextAtMs" bigint
    );
    insert into outbox (id, channel, recipient, event, payload, status, attempts, problem, "createdAtMs", "nextAtMs")
      select id, 'webhook', cast("webhookId" as text), event, alarm, status, attempts, problem, "createdAtMs", "nextAtMs"
      from "webhookDeliveries";
    create index outbox_due on outbox (channel, "nextAtMs", recipient) where "nextAtMs" is not null;
    create index outbox_recipient on outbox (recipient, channel, "nextAtMs");
    create index outbox_created on outbox ("createdAtMs");
  `);
  // New ids go on from the highest that was ever given out, which a deleted row may have had.
  await run(
    isSqlite
      ? `delete from sqlite_sequence where name = 'outbox';
         insert into sqlite_sequence select 'outbox', seq from sqlite_sequence where name = 'webhookDeliveries'`
      : `select setval(
           pg_get_serial_sequence('outbox', 'id'),
           pg_sequence_last_value(pg_get_serial_sequence('"webhookDeliveries"', 'id')))`,
  );
  await run('drop table "webhookDeliveries"');
}
