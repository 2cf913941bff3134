import { randomBytes } from 'node:crypto';
import { pileKeyMatches } from '../features/piles/keys';
import { noteSchedulesLost } from '../features/power/schedules';
import { SYSTEM } from '../kernel/actor';
import type { App } from '../kernel/app';
import { localUrl } from '../platform/addresses';
import type { Db } from '../platform/db/database';
import { textFact } from '../platform/db/installation';
import { addPastWork, addRecentWork } from './after-sales';
import { addAlarms } from './alarms';
import { addAppUsers } from './app-users';
import { addBulkJobs } from './bulk-jobs';
import { addClients, addFirms, addSheets } from './business';
import { catchUp, type DemoPile } from './catch-up';
import { addFleetCare } from './fleet-care';
import { addGarage } from './garage';
import { addHistory } from './history';
import { inventHouseholds } from './households';
import { addFailedStarts } from './incidents';
import { connectPile } from './live';
import { addNotices } from './notices';
import { addDeviceReports, addHouseholds, pileKeyOf } from './records';
import { actingAs, addDepartments, addStaff } from './staff';
import { addUnknownPiles } from './unknown-piles';
import { crewOf } from './work-orders';

/** The piles' keys are made from this. It is stored with the rest of the demo, so it also shows that the store is filled. */
const demoSecret = textFact('demoSecret');

/** The piles that the demo simulates. It leaves alone those that someone has deleted, renamed or given a new key. */
async function demoPiles(db: Db, secret: string): Promise<DemoPile[]> {
  const rows = new Map((await db.selectFrom('piles').selectAll().execute()).map((row) => [row.code, row]));
  return inventHouseholds().flatMap((household) => {
    const row = rows.get(household.code);
    if (row?.protocol !== household.protocol) return [];
    if (row.keyHash && !pileKeyMatches(row.keyHash, Buffer.from(pileKeyOf(secret, row.code)))) return [];
    return { row, household: { ...household, ratedW: row.ratedW } };
  });
}

/**
 * Fills a demo store in one transaction, by calling the product's own actions as of past times.
 * It does nothing to one that is filled already.
 */
export async function seedDemo(app: App, say: (line: string) => void = () => {}): Promise<void> {
  if (await demoSecret.read(app.db)) return;
  const households = inventHouseholds();
  say(`Creating the demo: ${households.length} piles and six months of charges. This takes a few seconds, once…`);
  const secret = randomBytes(32).toString('hex');
  await app.change(
    SYSTEM,
    async (change) => {
      await demoSecret.write(change.tx, secret);
      const departments = await addDepartments(change);
      const clientIds = await addClients(change);
      await addFirms(actingAs(change, 'editor'), departments.installerIds, households);
      const staff = await addStaff(
        change,
        departments.headOfficeId,
        departments.installerIds.get(households[0]?.installer ?? ''),
        clientIds[0],
      );
      const crew = crewOf(change, staff.installer);

      const registered = await addHouseholds(change, households, departments.installerIds, clientIds, secret);
      await addPastWork(crew, registered, secret);
      await addDeviceReports(change, registered);

      // Read again, because the work orders have given some piles their owners and sites.
      const piles = await demoPiles(change.tx, secret);
      await addHistory(change, piles);
      await addFailedStarts(change, piles);
      await addNotices(change, piles, staff.officeIds);
      await addAlarms(change, piles, staff.editorId);
      await addFleetCare(change, piles, app.settings.publicUrl ?? localUrl(app.settings.host, app.settings.port));
      await addBulkJobs(change, piles);
      await addUnknownPiles(change);
      await addRecentWork(crew, piles);
      await addAppUsers(change, piles);
      await addGarage(actingAs(change, 'editor'), piles);
      await addSheets(actingAs(change, 'admin'));
    },
    { isLong: true },
  );
}

/** Fills in the time since the demo last ran, and connects its piles to `ocppUrl`. */
export async function runDemoFleet(
  { db, commit, zone, settings, ykcPort }: App,
  ocppUrl: string,
): Promise<{ stop(): Promise<void> }> {
  const secret = await demoSecret.read(db);
  if (!secret) throw new Error('The demo fleet needs a store that seedDemo has filled');
  const nowMs = Date.now();
  const piles = (await demoPiles(db, secret)).filter(({ household }) => household.trouble?.kind !== 'offline');
  const states = await commit(
    async (tx) => {
      // Simulated piles forget their schedules when the demo stops, so the charges since then kept to none.
      await noteSchedulesLost(
        tx,
        piles.map(({ row }) => row.id),
      );
      // A faulted pile has charged nothing in the meantime.
      return catchUp(tx, zone, piles, ({ trouble }) => (trouble ? 0 : nowMs));
    },
    { isLong: true },
  );

  // With no YKC_PORT, the server listens for the demo's YKC piles on loopback only.
  const ykcUrl = `tcp://${settings.ykcPort === undefined ? '127.0.0.1' : new URL(ocppUrl).hostname}:${ykcPort()}`;
  const stops = states.map((pile) =>
    connectPile(pile, {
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
