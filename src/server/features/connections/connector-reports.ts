import { believedTime } from '../../../pricing/pile-clock';
import type { Db } from '../../platform/db/database';
import type { StateReport, StatusReport, Trouble } from '../../protocols/port';
import { updateFaultAlarms } from '../alarms/faults';
import { clearOnConnector, endAlarm, openAlarmsOf, openAlarmsOfPiles, raiseAlarm } from '../alarms/store';
import { connectorsOfPiles, isDelivering, storeConnectorFault, storeStatuses } from '../piles/connectors';

/** A report as it waits for its batch. */
export interface Arrived<Report> {
  pileId: number;
  report: Report;
  arrivedAtMs: number;
}

function reportedAtMsOf({ report, arrivedAtMs }: Arrived<{ atMs: number | null }>): number {
  return believedTime({ reportedAtMs: report.atMs, arrivedAtMs });
}

/** Stores statuses that come with their faults. Returns for each whether it changed an alarm. */
export async function storeStatusReports(tx: Db, reports: Arrived<StatusReport>[]): Promise<boolean[]> {
  const pileIds = reports.map(({ pileId }) => pileId);
  const connectors = reports.map((arrived) => {
    const { connector: number, status, faults } = arrived.report;
    const fault = faults.map(({ detail }) => detail).join('; ') || null;
    return { pileId: arrived.pileId, number, status, fault, reportedAtMs: reportedAtMsOf(arrived) };
  });
  await storeStatuses(tx, connectors, await connectorsOfPiles(tx, pileIds));

  const alarmed = new Set((await openAlarmsOfPiles(tx, pileIds, 'fault')).map(({ pileId }) => pileId));
  const changed: boolean[] = [];
  for (const { pileId, report, arrivedAtMs } of reports) {
    const mayChange = report.faults.length > 0 || alarmed.has(pileId);
    changed.push(mayChange && (await updateFaultAlarms(tx, pileId, report.connector, report.faults, arrivedAtMs)));
  }
  return changed;
}

// The rest is for piles that report a connector's state, its faults and its charge in separate messages.

/** The alarm of a connector that is out of order and has not said why. */
const UNEXPLAINED = { cause: 'other', detail: 'Faulted' } as const;

/** Returns for each state whether it may have changed an alarm. */
export async function storeStateReports(tx: Db, reports: Arrived<StateReport>[]): Promise<boolean[]> {
  const known = await connectorsOfPiles(
    tx,
    reports.map(({ pileId }) => pileId),
  );
  const states = reports.map((arrived) => {
    const { pileId, report } = arrived;
    const before = known.get(pileId)?.find(({ number }) => number === report.connector);
    const occupied = before && isDelivering(before.status) ? before.status : 'pluggedIn';
    const status = report.status === 'occupied' ? occupied : report.status;
    const hasRecovered = before?.status === 'faulted' && status !== 'faulted';
    const fault = hasRecovered ? null : (before?.fault ?? null);
    return {
      hasRecovered,
      connector: { pileId, number: report.connector, status, fault, reportedAtMs: reportedAtMsOf(arrived) },
    };
  });
  await storeStatuses(
    tx,
    states.map(({ connector }) => connector),
    known,
  );

  for (const { connector, hasRecovered } of states) {
    const { pileId, number, status } = connector;
    if (status === 'faulted') await raiseUnexplained(tx, pileId, number);
    // Many piles never report that a fault is over, so a connector that works again clears its alarms.
    for (const each of hasRecovered ? [number, 0] : []) await updateFaultAlarms(tx, pileId, each, [], Date.now());
  }
  return states.map(({ connector, hasRecovered }) => hasRecovered || connector.status === 'faulted');
}

async function raiseUnexplained(tx: Db, pileId: number, connector: number): Promise<void> {
  const isExplained = (await openAlarmsOf(tx, pileId, 'fault')).some(({ severity }) => severity === 'critical');
  if (!isExplained) await raiseAlarm(tx, { pileId, connector, ...UNEXPLAINED }, Date.now());
}

export async function storeTrouble(tx: Db, pileId: number, trouble: Trouble, atMs: number): Promise<void> {
  const { connector, kind, detail, isOver } = trouble;
  const alarms = await openAlarmsOf(tx, pileId, 'fault');
  const same = alarms.find(({ cause }) => cause === kind);
  const unexplained = alarms.find((alarm) => alarm.cause === UNEXPLAINED.cause && alarm.detail === UNEXPLAINED.detail);

  if (!isOver) {
    if (unexplained && unexplained !== same && connector !== undefined) await endAlarm(tx, unexplained, atMs);
    await raiseAlarm(tx, { pileId, connector, cause: kind, detail }, atMs);
  } else if (same) {
    await clearOnConnector(tx, same, connector, atMs);
  }
  if (connector === undefined) return;
  await storeConnectorFault(tx, pileId, connector, isOver ? null : detail);
}
