import { sql } from 'kysely';
import { DAY_MS } from '../../../calendar/business-time';
import type { Core } from '../../kernel/app';
import { type Job, repeat } from '../../platform/background';
import { bulkRows } from '../../platform/db/bulk-rows';
import type { Db } from '../../platform/db/database';
import type { Exchange } from '../../protocols/port';
import { storeLastSeen } from '../piles/presence';

export const MESSAGES_KEPT = 200;
/** A pile's log is cut back after this many new lines, which is much cheaper than after each. */
export const TRIM_AFTER = 20;
const MAX_TEXT = 2000;
const MAX_DEVIATIONS = 10;
const FLUSH_MS = 1000;
/** A commit takes whole piles until it has this many lines, which keeps it to some milliseconds. */
const LINES_PER_COMMIT = 2000;
const PRUNED_AT_ONCE = 1000;

export interface MessageLog extends Job {
  add(pile: LoggedPile, exchange: Exchange): void;
  /** How many messages have come in. */
  count(): number;
}

interface LoggedPile {
  id: number;
  departmentId: number | null;
}

/** One pile's lines that wait to be stored. */
interface Pending {
  pile: LoggedPile;
  entries: { exchange: Exchange; atMs: number }[];
}

/**
 * Keeps each pile's latest exchanges, and when it was last heard from.
 * Nothing is billed from this log, so it is written a moment later, in bulk.
 */
export function startMessageLog({ commit, hints, log }: Core): MessageLog {
  let waiting = new Map<number, Pending>();
  let count = 0;
  const untrimmed = new Map<number, number>();

  function isDueForTrim({ pile, entries }: Pending): boolean {
    // Counting from different numbers keeps a fleet that connected together from being trimmed together.
    const added = (untrimmed.get(pile.id) ?? pile.id % TRIM_AFTER) + entries.length;
    untrimmed.set(pile.id, added < TRIM_AFTER ? added : 0);
    return added >= TRIM_AFTER;
  }

  async function flush(): Promise<void> {
    const all = [...waiting.values()];
    waiting = new Map();
    for (const chunk of chunksOf(all)) {
      const due = chunk.filter(isDueForTrim);
      await commit((tx) => storeAndTrim(tx, chunk, due), {
        chore: 'message log',
        piles: () => chunk.map(({ pile }) => pile.id),
      });
    }
    for (const departmentId of new Set(all.map(({ pile }) => pile.departmentId))) {
      hints.publish('pileMessage', departmentId);
    }
  }

  const job = repeat(log, 'storing pile messages', FLUSH_MS, flush);
  return {
    count: () => count,
    add(pile, exchange) {
      if (exchange.direction === 'in') count++;
      let pending = waiting.get(pile.id);
      if (!pending) {
        pending = { pile, entries: [] };
        waiting.set(pile.id, pending);
      }
      // A backlog of readings would push all else out of the log.
      if (exchange.isRoutine && pending.entries.at(-1)?.exchange.isRoutine) pending.entries.pop();
      pending.entries.push({ exchange: shortened(exchange), atMs: Date.now() });
      if (pending.entries.length > MESSAGES_KEPT) pending.entries.shift();
    },
    async stop() {
      await job.stop();
      await flush();
    },
  };
}

function* chunksOf(all: Pending[]): Generator<Pending[]> {
  let [from, lines] = [0, 0];
  for (const [index, { entries }] of all.entries()) {
    lines += entries.length;
    if (lines < LINES_PER_COMMIT && index < all.length - 1) continue;
    yield all.slice(from, index + 1);
    [from, lines] = [index + 1, 0];
  }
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
async function storeAndTrim(tx: Db, chunk: Pending[], due: Pending[]): Promise<void> {
  await store(tx, chunk);
  if (due.length) await trim(tx, due);
}

async function store(tx: Db, chunk: Pending[]): Promise<void> {
  const messages = chunk.flatMap(({ pile, entries }) =>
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

  const sightings = chunk.flatMap(({ pile, entries }): [number, number][] => {
    const heard = entries.findLast(({ exchange }) => exchange.direction === 'in');
    return heard ? [[pile.id, heard.atMs]] : [];
  });
  await storeLastSeen(tx, sightings);
}

const asPiles = bulkRows({ pileId: 'bigint' });

async function trim(tx: Db, due: Pending[]): Promise<void> {
  // The cross join makes SQLite start from the few piles, and not from all the messages.
  await sql`
    with cuts as materialized (
      select "pileId", (
        select id from "pileMessages" as own where own."pileId" = due."pileId"
        order by id desc limit 1 offset ${sql.lit(MESSAGES_KEPT)}) as "newestDropped"
      from ${asPiles(
        tx,
        due.map(({ pile }) => [pile.id]),
      )} as due)
    delete from "pileMessages" where id in (
      select old.id from cuts cross join "pileMessages" as old
      where old."pileId" = cuts."pileId" and old.id <= cuts."newestDropped")`.execute(tx);
}

/** Deletes some of the messages that are past their keeping. Returns whether it found any. */
export async function pruneMessages(tx: Db, keptDays: number, nowMs: number): Promise<boolean> {
  // Ids rise with time, so the oldest are found without an index on time.
  const oldest = tx.selectFrom('pileMessages').select('id').orderBy('id').limit(PRUNED_AT_ONCE);
  const { numDeletedRows } = await tx
    .deleteFrom('pileMessages')
    .where('id', 'in', oldest)
    .where('atMs', '<', nowMs - keptDays * DAY_MS)
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0;
}
