import { PileCode, PileKey } from '../../../../contract/kernel/formats';
import { type Job, repeat } from '../../../platform/background';
import { sameText } from '../../../platform/db/conditions';
import type { Db } from '../../../platform/db/database';
import type { Knock } from '../../../protocols/port';
import { hashPileKey, pileKeyMatches } from '../../piles/keys';
import type { ChargingDeps } from '../deps';

export const UNKNOWN_PILES_KEPT = 200;
const FLUSH_MS = 500;

type Knocks = Knock & { attempts: number };

/** Lists the latest piles that were turned away. Anyone can knock, so memory, rows and writes all have a bound. */
export function startKnockLog({ commit, hints, log }: ChargingDeps): Job & { add(knock: Knock): void } {
  let waiting = new Map<string, Knocks>();
  const job = repeat(log, 'listing unknown piles', FLUSH_MS, async () => {
    const batch = [...waiting.values()];
    if (!batch.length) return;
    waiting = new Map();
    await commit((tx) => store(tx, batch));
    hints.publish('unknownPile');
  });

  return {
    stop: job.stop,
    add(knock) {
      const code = PileCode.safeParse(knock.code).data;
      if (code !== knock.code) return;
      const earlier = waiting.get(code.toLowerCase());
      if (!earlier && waiting.size >= UNKNOWN_PILES_KEPT) return;
      const isSameKey = !earlier || Buffer.compare(earlier.key ?? NO_KEY, knock.key ?? NO_KEY) === 0;
      const attempts = (earlier?.attempts ?? 0) + 1;
      waiting.set(code.toLowerCase(), { ...knock, key: isSameKey ? knock.key : undefined, attempts });
    },
  };
}

const NO_KEY = new Uint8Array();

async function store(tx: Db, batch: Knocks[]): Promise<void> {
  const nowMs = Date.now();
  for (const { key = NO_KEY, attempts, ...knock } of batch) {
    const known = await tx
      .selectFrom('unknownPiles')
      .selectAll()
      .where(sameText('code', knock.code))
      .executeTakeFirst();
    if (known) {
      // Two keys may mean two callers, and then neither is to be trusted.
      const keyHash = pileKeyMatches(known.keyHash, key) ? known.keyHash : null;
      const latest = { ...knock, keyHash, attempts: known.attempts + attempts, lastAtMs: nowMs };
      await tx.updateTable('unknownPiles').set(latest).where('id', '=', known.id).execute();
    } else {
      // Only its length counts: a key may be any bytes.
      const keyHash = PileKey.safeParse('x'.repeat(key.length)).success ? hashPileKey(key) : null;
      await tx
        .insertInto('unknownPiles')
        .values({ ...knock, keyHash, attempts, firstAtMs: nowMs, lastAtMs: nowMs })
        .execute();
    }
  }
  const latest = tx.selectFrom('unknownPiles').select('id').orderBy('lastAtMs', 'desc').orderBy('id', 'desc');
  await tx.deleteFrom('unknownPiles').where('id', 'not in', latest.limit(UNKNOWN_PILES_KEPT)).execute();
}
