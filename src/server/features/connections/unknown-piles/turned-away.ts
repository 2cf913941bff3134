import { PileCode, PileKey } from '../../../../contract/kernel/formats';
import type { Core } from '../../../kernel/app';
import { type Job, repeat } from '../../../platform/background';
import { insertRows } from '../../../platform/db/bulk-writes';
import type { Db } from '../../../platform/db/database';
import { NO_PILES } from '../../../platform/db/group-commit';
import type { UnknownPileAttempt } from '../../../protocols/port';
import { hashPileKey, pileKeyMatches } from '../../piles/keys';

export const UNKNOWN_PILES_KEPT = 200;
const FLUSH_MS = 500;

/** The last attempt under one code, and how many there were. */
type Attempts = UnknownPileAttempt & { attempts: number };

/** Lists the latest piles that were turned away. Anyone can try, so memory, rows and writes all have a bound. */
export function startUnknownPileLog({ commit, hints, log }: Core): Job & { add(attempt: UnknownPileAttempt): void } {
  let waiting = new Map<string, Attempts>();
  const job = repeat(log, 'listing unknown piles', FLUSH_MS, async () => {
    const batch = [...waiting.values()];
    if (!batch.length) return;
    waiting = new Map();
    await commit((tx) => storeAttempts(tx, batch, Date.now()), NO_PILES);
    hints.publish('unknownPile');
  });

  return {
    stop: job.stop,
    add(attempt) {
      const code = PileCode.safeParse(attempt.code).data;
      if (code !== attempt.code) return;
      const earlier = waiting.get(code.toLowerCase());
      if (!earlier && waiting.size >= UNKNOWN_PILES_KEPT) return;
      const isSameKey = !earlier || Buffer.compare(earlier.key ?? NO_KEY, attempt.key ?? NO_KEY) === 0;
      const attempts = (earlier?.attempts ?? 0) + 1;
      waiting.set(code.toLowerCase(), { ...attempt, key: isSameKey ? attempt.key : undefined, attempts });
    },
  };
}

const NO_KEY = new Uint8Array();

/** `listedHash` is undefined for a code that is not listed yet. */
function hashOf(key: Uint8Array, listedHash: string | null | undefined): string | null {
  // Two keys may mean two callers, and then neither is to be trusted.
  if (listedHash !== undefined) return pileKeyMatches(listedHash, key) ? listedHash : null;
  // Only its length counts: a key may be any bytes.
  return PileKey.safeParse('x'.repeat(key.length)).success ? hashPileKey(key) : null;
}

/** Adds attempts to the list of unknown piles, and drops the piles that were heard longest ago. */
export async function storeAttempts(tx: Db, batch: Attempts[], atMs: number): Promise<void> {
  const listed = await tx.selectFrom('unknownPiles').select(['code', 'keyHash']).execute();
  const hashes = new Map(listed.map(({ code, keyHash }) => [code.toLowerCase(), keyHash]));
  const rows = batch.map(({ key = NO_KEY, ...attempt }) => {
    const keyHash = hashOf(key, hashes.get(attempt.code.toLowerCase()));
    return { ...attempt, keyHash, firstAtMs: atMs, lastAtMs: atMs };
  });
  // Merged by the statement itself, because another node may be listing the same code.
  const ending = `on conflict (lower(code)) do update set
      code = excluded.code, protocol = excluded.protocol, address = excluded.address, "lastAtMs" = excluded."lastAtMs",
      attempts = "unknownPiles".attempts + excluded.attempts,
      "keyHash" = case when "unknownPiles"."keyHash" = excluded."keyHash" then excluded."keyHash" end`;
  await insertRows(tx, 'unknownPiles', rows, { ending });
  const latest = tx.selectFrom('unknownPiles').select('id').orderBy('lastAtMs', 'desc').orderBy('id', 'desc');
  await tx.deleteFrom('unknownPiles').where('id', 'not in', latest.limit(UNKNOWN_PILES_KEPT)).execute();
}
