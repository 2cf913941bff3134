import { PileCode, PileKey } from '../../../../contract/kernel/formats';
import type { Core } from '../../../kernel/app';
import { type Job, repeat } from '../../../platform/background';
import { sameText } from '../../../platform/db/conditions';
import type { Db } from '../../../platform/db/database';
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
    await commit((tx) => storeAttempts(tx, batch, Date.now()));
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

/** Adds attempts to the list of unknown piles, and drops the piles that were heard longest ago. */
export async function storeAttempts(tx: Db, batch: Attempts[], atMs: number): Promise<void> {
  for (const { key = NO_KEY, attempts, ...attempt } of batch) {
    const known = await tx
      .selectFrom('unknownPiles')
      .selectAll()
      .where(sameText('code', attempt.code))
      .executeTakeFirst();
    if (known) {
      // Two keys may mean two callers, and then neither is to be trusted.
      const keyHash = pileKeyMatches(known.keyHash, key) ? known.keyHash : null;
      const latest = { ...attempt, keyHash, attempts: known.attempts + attempts, lastAtMs: atMs };
      await tx.updateTable('unknownPiles').set(latest).where('id', '=', known.id).execute();
    } else {
      // Only its length counts: a key may be any bytes.
      const keyHash = PileKey.safeParse('x'.repeat(key.length)).success ? hashPileKey(key) : null;
      await tx
        .insertInto('unknownPiles')
        .values({ ...attempt, keyHash, attempts, firstAtMs: atMs, lastAtMs: atMs })
        .execute();
    }
  }
  const latest = tx.selectFrom('unknownPiles').select('id').orderBy('lastAtMs', 'desc').orderBy('id', 'desc');
  await tx.deleteFrom('unknownPiles').where('id', 'not in', latest.limit(UNKNOWN_PILES_KEPT)).execute();
}
