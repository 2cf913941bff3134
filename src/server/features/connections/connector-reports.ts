import type { Db, Row } from '../../platform/db/database';
import type { StateReport, Trouble } from '../../protocols/port';
import { updateFaultAlarms } from '../alarms/faults';
import { clearOnConnector, endAlarm, openAlarmsOf, raiseAlarm } from '../alarms/store';
import { connectorsOf, isDelivering, storeConnectorFault, storeStatus } from '../piles/connectors';

// This file is for piles that report a connector's state, its faults and its charge in separate messages.

/** The alarm of a connector that is out of order and has not said why. */
const UNEXPLAINED = { cause: 'other', detail: 'Faulted' } as const;

async function connectorOf(db: Db, pileId: number, connector: number): Promise<Row<'connectors'> | undefined> {
  return (await connectorsOf(db, pileId)).find(({ number }) => number === connector);
}

export async function storeStateReport(
  tx: Db,
  pileId: number,
  { connector, status: reported }: StateReport,
  reportedAtMs: number,
): Promise<void> {
  const known = await connectorOf(tx, pileId, connector);
  const occupied = known && isDelivering(known.status) ? known.status : 'pluggedIn';
  const status = reported === 'occupied' ? occupied : reported;
  const hasRecovered = known?.status === 'faulted' && status !== 'faulted';
  const fault = hasRecovered ? null : (known?.fault ?? null);
  await storeStatus(tx, { pileId, number: connector, status, fault, reportedAtMs });

  if (
    status === 'faulted' &&
    !(await openAlarmsOf(tx, pileId, 'fault')).some(({ severity }) => severity === 'critical')
  ) {
    await raiseAlarm(tx, { pileId, connector, ...UNEXPLAINED }, Date.now());
  }
  // Many piles never report that a fault is over, so a connector that works again clears its alarms.
  for (const number of hasRecovered ? [connector, 0] : []) await updateFaultAlarms(tx, pileId, number, [], Date.now());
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
