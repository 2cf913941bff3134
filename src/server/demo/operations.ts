import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../calendar/business-time';
import { EVERY_DAY } from '../../calendar/windows';
import type { AlarmCause } from '../../contract/alarms/faults';
import { type CommandRequest, canDo } from '../../contract/commands/commands';
import { endAlarm, raiseAlarm } from '../features/alarms/store';
import type { Db, Row } from '../platform/db/database';
import { diceFor } from './dice';
import type { DemoPile } from './history';
import { lastWorkingMs } from './records';

const PAST_DAYS = 120;
const LONG_OFFLINE_HOURS = 2;

const CODES: Partial<Record<AlarmCause, string>> = {
  leakage: 'GroundFailure',
  overheating: 'HighTemperature',
  underVoltage: 'UnderVoltage',
  carCommunication: 'EVCommunicationError',
  connectorLock: 'ConnectorLockFailure',
  cardReader: 'ReaderFailure',
  weakSignal: 'WeakSignal',
};
const PAST_CAUSES = [...Object.keys(CODES), 'offline', 'offline'] as AlarmCause[];

const COMMENTS: Partial<Record<AlarmCause, string>> = {
  leakage: '已电话告知车主停用，明天上午上门检查',
  offline: '车主说小区地库在检修线路，恢复供电后再看',
};

/** Gives the demo its alarms, past and open, unknown piles, and the bulk jobs that run once piles connect. */
export async function addOperations(tx: Db, piles: DemoPile[], nowMs: number): Promise<void> {
  for (const pile of piles) await addPastAlarms(tx, pile, nowMs);
  for (const [index, { household, row }] of piles.filter((pile) => pile.household.trouble).entries()) {
    const { kind = 'offline', hoursAgo = 0 } = household.trouble ?? {};
    if (kind === 'offline' && hoursAgo < LONG_OFFLINE_HOURS) continue;
    const atMs = lastWorkingMs(household, nowMs) + (kind === 'offline' ? LONG_OFFLINE_HOURS * HOUR_MS : 0);
    const alarm = await addAlarm(tx, row, kind, atMs, 19);
    if (index % 2 === 0) await takeInHand(tx, alarm, (atMs + nowMs) / 2);
  }
  // The incidents have notices of their own.
  await tx
    .updateTable('alarms')
    .set((eb) => ({
      announceAtMs: null,
      announced: eb
        .case()
        .when('endedAtMs', 'is', null)
        .then('raised' as const)
        .else('cleared' as const)
        .end(),
    }))
    .execute();

  // These cars already wait for the night, so their history fits a schedule.
  const schedulable = piles.filter(({ row }) => canDo(row, 'setSchedule'));
  const patient = schedulable.filter(({ household }) => household.habit === 'timer' && !household.trouble);
  const windows = [
    { weekdays: EVERY_DAY, from: '23:00', to: '07:00' },
    { weekdays: [6, 7], from: '10:00', to: '17:00' },
  ];
  const offline = schedulable.filter(({ household }) => household.trouble?.kind === 'offline');
  await addJob(tx, patient.slice(0, 3), { action: 'setSchedule', plan: { kind: 'weekly', windows } });
  await addJob(tx, [...new Set([...patient.slice(3, 21), ...offline.slice(0, 2)])], {
    action: 'setSchedule',
    plan: { kind: 'valley' },
  });
  // A simulated pile only reports an upload, and never calls this address.
  const healthy = piles.filter(({ row, household }) => canDo(row, 'getDiagnostics') && !household.trouble);
  await addJob(tx, healthy.slice(0, 5), { action: 'getDiagnostics', url: 'https://logs.example.com/piles/' }, 'admin');
  await addUnknownPiles(tx, nowMs);
}

async function addUnknownPiles(tx: Db, nowMs: number): Promise<void> {
  const unknownPiles = [
    { code: 'WH9101', protocol: 'ocpp1.6', address: '203.0.113.24', attempts: 37 },
    { code: '42010000009102', protocol: 'ykc', address: '203.0.113.87', attempts: 5 },
  ] as const;
  const lastAtMs = nowMs - HOUR_MS;
  await tx
    .insertInto('unknownPiles')
    .values(unknownPiles.map((knock) => ({ ...knock, firstAtMs: lastAtMs - knock.attempts * MINUTE_MS, lastAtMs })))
    .execute();
}

async function addPastAlarms(tx: Db, { household, row }: DemoPile, nowMs: number): Promise<void> {
  const dice = diceFor(`${row.code} alarms`);
  // One model runs hot, which is what a chart of faults by model is there to show.
  const runsHot = row.model === 'QY-AC7';
  const untilMs = lastWorkingMs(household, nowMs) - DAY_MS;
  for (let dayMs = Math.max(row.createdAtMs, nowMs - PAST_DAYS * DAY_MS); dayMs < untilMs; dayMs += DAY_MS) {
    if (!dice.chance(runsHot ? 0.02 : 0.006)) continue;
    const cause = runsHot && dice.chance(0.7) ? 'overheating' : dice.pick(PAST_CAUSES);
    const atMs = dayMs + dice.whole(0, 12 * HOUR_MS);
    const alarm = await addAlarm(tx, row, cause, atMs, dice.whole(1, 6));
    await endAlarm(tx, alarm, atMs + dice.whole(10, 300) * MINUTE_MS);
  }
}

async function addAlarm(
  tx: Db,
  pile: Row<'piles'>,
  cause: AlarmCause,
  atMs: number,
  reports: number,
): Promise<Row<'alarms'>> {
  const detail = CODES[cause];
  for (let report = 0; report < (detail ? reports : 1); report++) {
    await raiseAlarm(
      tx,
      { pileId: pile.id, cause, ...(detail && { detail, connector: 1 }) },
      atMs + report * MINUTE_MS,
    );
  }
  return tx.selectFrom('alarms').selectAll().orderBy('id', 'desc').limit(1).executeTakeFirstOrThrow();
}

async function takeInHand(tx: Db, { id: alarmId, cause }: Row<'alarms'>, roughlyMs: number): Promise<void> {
  const atMs = Math.round(roughlyMs);
  const assigneeId = tx.selectFrom('users').select('id').where('username', '=', 'editor');
  await tx.updateTable('alarms').set({ acknowledgedAtMs: atMs, assigneeId }).where('id', '=', alarmId).execute();
  const comment = COMMENTS[cause];
  const notes = [
    { kind: 'assigned', text: 'editor', createdBy: 'admin' } as const,
    { kind: 'acknowledged', text: null, createdBy: 'editor' } as const,
    ...(comment ? [{ kind: 'comment', text: comment, createdBy: 'editor' } as const] : []),
  ];
  await tx
    .insertInto('alarmNotes')
    .values(notes.map((note) => ({ ...note, alarmId, atMs })))
    .execute();
}

async function addJob(tx: Db, piles: DemoPile[], request: CommandRequest, createdBy = 'editor'): Promise<void> {
  const { id: jobId } = await tx
    .insertInto('bulkJobs')
    .values({ action: request.action, request: JSON.stringify(request), createdBy, createdAtMs: Date.now() })
    .returning('id')
    .executeTakeFirstOrThrow();
  await tx
    .insertInto('bulkItems')
    .values(piles.map(({ row }) => ({ jobId, pileId: row.id })))
    .execute();
}
