import type { Db } from '../../platform/db/database';
import type { PileFault } from '../../protocols/port';
import { clearOnConnector, connectorsIn, openAlarmsOf, raiseAlarm } from './store';

/** Keeps a pile's fault alarms in step with one connector's report. Returns whether any changed. */
export async function updateFaultAlarms(
  tx: Db,
  pileId: number,
  connector: number,
  faults: PileFault[],
  atMs: number,
): Promise<boolean> {
  for (const { kind, detail } of faults) await raiseAlarm(tx, { pileId, cause: kind, detail, connector }, atMs);
  // Some piles name one fault at a time, so a report of another does not mean that the first has gone.
  if (faults.length) return true;

  const mended = (await openAlarmsOf(tx, pileId, 'fault')).filter((alarm) => connectorsIn(alarm).includes(connector));
  for (const alarm of mended) await clearOnConnector(tx, alarm, connector, atMs);
  return mended.length > 0;
}
