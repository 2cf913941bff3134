import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../calendar/business-time';
import type { AlarmCause } from '../../contract/alarms/faults';
import { markAnnounced } from '../features/alarms/announcer';
import { acknowledgeAlarms, assignAlarms, commentOnAlarm } from '../features/alarms/handling';
import { endAlarm, raiseAlarm } from '../features/alarms/store';
import type { Change } from '../kernel/change';
import type { Db, Row } from '../platform/db/database';
import type { DemoPile } from './catch-up';
import { diceFor } from './dice';
import { lastWorkingMs } from './households';
import { actingAs } from './staff';

const PAST_DAYS = 120;
const LONG_OFFLINE_HOURS = 2;

const OCPP_ERROR_CODES: Partial<Record<AlarmCause, string>> = {
  leakage: 'GroundFailure',
  overheating: 'HighTemperature',
  underVoltage: 'UnderVoltage',
  carCommunication: 'EVCommunicationError',
  connectorLock: 'ConnectorLockFailure',
  cardReader: 'ReaderFailure',
  weakSignal: 'WeakSignal',
};
const PAST_CAUSES = [...Object.keys(OCPP_ERROR_CODES), 'offline', 'offline'] as AlarmCause[];

const COMMENTS: Partial<Record<AlarmCause, string>> = {
  leakage: '已电话告知车主停用，明天上午上门检查',
  offline: '车主说小区地库在检修线路，恢复供电后再看',
};

/** Gives the piles their past alarms, and each offline or faulted one an open alarm. Half of those are assigned. */
export async function addAlarms(change: Change, piles: DemoPile[], editorId: number): Promise<void> {
  const { tx, atMs: nowMs } = change;
  for (const pile of piles) await addPastAlarms(tx, pile, nowMs);
  for (const [index, { household, row }] of piles.filter((pile) => pile.household.trouble).entries()) {
    const { kind = 'offline', hoursAgo = 0 } = household.trouble ?? {};
    if (kind === 'offline' && hoursAgo < LONG_OFFLINE_HOURS) continue;
    const atMs = lastWorkingMs(household, nowMs) + (kind === 'offline' ? LONG_OFFLINE_HOURS * HOUR_MS : 0);
    const alarm = await addAlarm(tx, row, kind, atMs, 19);
    if (index % 2 === 0)
      await assignAndAcknowledge(change.as({ atMs: Math.round((atMs + nowMs) / 2) }), alarm, editorId);
  }
  // Otherwise the first start would announce four months of alarms at once. The faults get notices of their own.
  await markAnnounced(tx, await tx.selectFrom('alarms').selectAll().execute());
}

async function addPastAlarms(tx: Db, { household, row }: DemoPile, nowMs: number): Promise<void> {
  const dice = diceFor(`${row.code} alarms`);
  // One model runs hot, so that the chart of faults by model has something to show.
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
  const detail = OCPP_ERROR_CODES[cause];
  for (let report = 0; report < (detail ? reports : 1); report++) {
    await raiseAlarm(
      tx,
      { pileId: pile.id, cause, ...(detail && { detail, connector: 1 }) },
      atMs + report * MINUTE_MS,
    );
  }
  return tx.selectFrom('alarms').selectAll().orderBy('id', 'desc').limit(1).executeTakeFirstOrThrow();
}

async function assignAndAcknowledge(change: Change, { id, cause }: Row<'alarms'>, editorId: number): Promise<void> {
  await assignAlarms(actingAs(change, 'admin'), { ids: [id], assigneeId: editorId });
  await acknowledgeAlarms(actingAs(change, 'editor'), { ids: [id] });
  const text = COMMENTS[cause];
  if (text) await commentOnAlarm(actingAs(change, 'editor'), { id, text });
}
