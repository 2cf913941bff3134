import { randomBytes } from 'node:crypto';
import { pileKeyMatches } from '../features/piles/keys';
import { SYSTEM } from '../kernel/actor';
import type { App } from '../kernel/app';
import type { Db } from '../platform/db/database';
import { catchUp, type DemoPile } from './history';
import { inventHouseholds } from './households';
import { addIncidents } from './incidents';
import { addLifeCycles } from './life-cycle';
import { goLive } from './live';
import { addOperations } from './operations';
import { addRecords, lastWorkingMs, pileKeyOf } from './records';

/** Stored with the rest of the demo, so it also tells that the store is filled. */
const SECRET = 'demoSecret';

async function secretOf(db: Db): Promise<string | undefined> {
  return (await db.selectFrom('installation').select('value').where('name', '=', SECRET).executeTakeFirst())?.value;
}

/** A pile that someone has deleted, renamed or given a new key is theirs, and the demo leaves it alone. */
async function demoPiles(db: Db, secret: string): Promise<DemoPile[]> {
  const rows = new Map((await db.selectFrom('piles').selectAll().execute()).map((row) => [row.code, row]));
  return inventHouseholds().flatMap((household) => {
    const row = rows.get(household.code);
    if (row?.protocol !== household.protocol) return [];
    if (row.keyHash && !pileKeyMatches(row.keyHash, Buffer.from(pileKeyOf(secret, row.code)))) return [];
    return { row, household: { ...household, ratedW: row.ratedW } };
  });
}

/** Fills a demo store in one transaction. It does nothing to one that is filled already. */
export async function seedDemo({ db, change, zone }: App, say: (line: string) => void = () => {}): Promise<void> {
  if (await secretOf(db)) return;
  const households = inventHouseholds();
  say(`Creating the demo: ${households.length} piles and six months of charges. This takes a few seconds, once…`);
  const [secret, nowMs] = [randomBytes(32).toString('hex'), Date.now()];
  await change(SYSTEM, async (edit) => {
    const { tx } = edit;
    await tx.insertInto('installation').values({ name: SECRET, value: secret }).execute();
    await addRecords(tx, zone, households, secret, nowMs);
    const piles = await demoPiles(tx, secret);
    await catchUp(tx, zone, piles, (household) => lastWorkingMs(household, nowMs));
    await addIncidents(tx, zone, piles, nowMs);
    await addOperations(tx, piles, nowMs);
    await addLifeCycles(edit, piles, nowMs);
  });
}

/** Fills in the time since the demo last ran, and connects its piles to `ocppUrl`. */
export async function runDemoFleet(
  { db, commit, zone, settings, ykcPort }: App,
  ocppUrl: string,
): Promise<{ stop(): Promise<void> }> {
  const secret = await secretOf(db);
  if (!secret) throw new Error('The demo fleet needs a store that seedDemo has filled');
  const nowMs = Date.now();
  const piles = (await demoPiles(db, secret)).filter(({ household }) => household.trouble?.kind !== 'offline');
  // A faulted pile has charged nothing in the meantime.
  const progress = await commit((tx) => catchUp(tx, zone, piles, ({ trouble }) => (trouble ? 0 : nowMs)));

  // With no YKC_PORT, the server listens for the demo's YKC piles on loopback only.
  const ykcUrl = `tcp://${settings.ykcPort === undefined ? '127.0.0.1' : new URL(ocppUrl).hostname}:${ykcPort()}`;
  const stops = progress.map((pile) =>
    goLive(pile, {
      url: pile.row.protocol === 'ykc' ? ykcUrl : ocppUrl,
      key: pileKeyOf(secret, pile.row.code),
      zone,
      sinceMs: nowMs,
    }),
  );
  return {
    async stop() {
      await Promise.all(stops.map((stop) => stop()));
    },
  };
}
