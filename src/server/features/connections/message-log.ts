import { sql } from 'kysely';
import { type Job, repeat } from '../../platform/background';
import { bulkRows } from '../../platform/db/bulk-rows';
import { inChunks } from '../../platform/db/chunks';
import type { Db } from '../../platform/db/database';
import { precompiled } from '../../platform/db/precompiled';
import type { Exchange } from '../../protocols/port';
import type { ChargingDeps } from './deps';

export const MESSAGES_KEPT = 200;
/** A pile's log is cut back after this many new lines, which is much cheaper than after each. */
export const TRIM_AFTER = 20;
const MAX_TEXT = 2000;
const MAX_DEVIATIONS = 10;
const FLUSH_MS = 1000;
const PILES_PER_COMMIT = 100;

export interface MessageLog extends Job {
  add(pile: LoggedPile, exchange: Exchange): void;
  /** How many messages have come in. */
  count(): number;
}

interface LoggedPile {
  id: number;
  departmentId: number | null;
}

interface Slot {
  pile: LoggedPile;
  entries: { exchange: Exchange; atMs: number }[];
}

/**
 * Keeps each pile's latest exchanges, and when it was last heard from.
 * Nothing is billed from this log, so it is written a moment later, in bulk.
 */
export function startMessageLog({ commit, hints, log }: ChargingDeps): MessageLog {
  let waiting = new Map<number, Slot>();
  let count = 0;
  const untrimmed = new Map<number, number>();

  function isDueForTrim({ pile, entries }: Slot): boolean {
    // Counting from different numbers keeps a fleet that connected together from being trimmed together.
    const added = (untrimmed.get(pile.id) ?? pile.id % TRIM_AFTER) + entries.length;
    untrimmed.set(pile.id, added < TRIM_AFTER ? added : 0);
    return added >= TRIM_AFTER;
  }

  async function flush(): Promise<void> {
    const slots = [...waiting.values()];
    waiting = new Map();
    for (const lot of inChunks(slots, PILES_PER_COMMIT)) {
      const due = lot.filter(isDueForTrim);
      await commit((tx) => storeAndTrim(tx, lot, due), { chore: 'message log' });
    }
    for (const departmentId of new Set(slots.map(({ pile }) => pile.departmentId))) {
      hints.publish('pileMessage', departmentId);
    }
  }

  const job = repeat(log, 'storing pile messages', FLUSH_MS, flush);
  return {
    count: () => count,
    add(pile, exchange) {
      if (exchange.direction === 'in') count++;
      let slot = waiting.get(pile.id);
      if (!slot) {
        slot = { pile, entries: [] };
        waiting.set(pile.id, slot);
      }
      // A backlog of readings would push all else out of the log.
      if (exchange.isRoutine && slot.entries.at(-1)?.exchange.isRoutine) slot.entries.pop();
      slot.entries.push({ exchange: shortened(exchange), atMs: Date.now() });
      if (slot.entries.length > MESSAGES_KEPT) slot.entries.shift();
    },
    async stop() {
      await job.stop();
      await flush();
    },
  };
}

function shortened(exchange: Exchange): Exchange {
  const { request = '', reply = '' } = exchange;
  if (request.length <= MAX_TEXT && reply.length <= MAX_TEXT) return exchange;
  return { ...exchange, request: cut(exchange.request), reply: cut(exchange.reply) };
}

function cut(text: string | undefined): string | undefined {
  return text && text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text;
}

/** PostgreSQL takes neither a NUL nor half of a character, which cutting can leave. */
function storable(text: string | undefined): string | null {
  return text === undefined ? null : text.replace(/[\0\p{Surrogate}]/gu, '');
}

const asMessages = bulkRows({
  pileId: 'bigint',
  atMs: 'bigint',
  direction: 'text',
  action: 'text',
  request: 'text',
  reply: 'text',
  deviations: 'text',
});
const asSightings = bulkRows({ pileId: 'bigint', atMs: 'bigint' });

async function storeAndTrim(tx: Db, lot: Slot[], due: Slot[]): Promise<void> {
  await store(tx, lot);
  for (const { pile } of due) await trim(tx, { pileId: pile.id });
}

async function store(tx: Db, lot: Slot[]): Promise<void> {
  const messages = lot.flatMap(({ pile, entries }) =>
    entries.map(({ atMs, exchange: { direction, action, request, reply, deviations } }) => [
      pile.id,
      atMs,
      direction,
      ...[action.slice(0, 50), request, reply].map(storable),
      deviations?.length ? JSON.stringify(deviations.slice(0, MAX_DEVIATIONS)) : null,
    ]),
  );
  // A pile may have been deleted since it spoke. The subquery, unlike a join, keeps the lines in order.
  await sql`
    insert into "pileMessages" ("pileId", "atMs", direction, action, request, reply, deviations)
    select * from ${asMessages(tx, messages)} as sent
    where (select 1 from piles where piles.id = sent."pileId") is not null`.execute(tx);

  const sightings = lot.flatMap(({ pile, entries }) => {
    const heard = entries.findLast(({ exchange }) => exchange.direction === 'in');
    return heard ? [[pile.id, heard.atMs]] : [];
  });
  await sql`
    update piles set "lastSeenAtMs" = heard."atMs" from ${asSightings(tx, sightings)} as heard
    where piles.id = heard."pileId" `.execute(tx);
}

const trim = precompiled((db, { pileId }: { pileId: number }) => {
  const own = db.selectFrom('pileMessages').select('id').where('pileId', '=', pileId);
  const newestDropped = own.orderBy('id', 'desc').limit(sql.lit(1)).offset(sql.lit(MESSAGES_KEPT));
  return db.deleteFrom('pileMessages').where('pileId', '=', pileId).where('id', '<=', newestDropped);
});
