import { MINUTE_MS } from '../../../calendar/business-time';
import type { AlarmTurn } from '../../../contract/alarms/alarms';
import { ALARM_CAUSES, type AlarmCause, SUPPLY_CAUSES } from '../../../contract/alarms/faults';
import { isoOf } from '../../kernel/lists';
import { amongMany } from '../../platform/db/bulk-rows';
import { updateRows } from '../../platform/db/bulk-writes';
import type { Db, Row } from '../../platform/db/database';

type Alarm = Row<'alarms'>;

/** Trouble that returns this soon after clearing is the same trouble. */
const RELAPSE_MS = 30 * MINUTE_MS;
/** An alarm that keeps coming and going is announced at most this often. */
const FLAPPING_PAUSE_MS = 10 * MINUTE_MS;
const MAX_TURNS = 40;
const MAX_WORDINGS = 5;

interface Sighting {
  pileId: number;
  cause: AlarmCause;
  detail?: string;
  connector?: number;
  orderId?: number;
}

export function connectorsIn(alarm: Pick<Alarm, 'connectors'>): number[] {
  return JSON.parse(alarm.connectors);
}

/** Whoever acknowledged a critical alarm saw it clear, and takes it for over. Its return needs acknowledging anew. */
function relapseOf(alarm: Alarm, atMs: number): Partial<Alarm> {
  const reopened = { endedAtMs: null, relapses: alarm.relapses + 1 };
  return alarm.severity === 'critical' && alarm.acknowledgedAtMs !== null
    ? { ...reopened, acknowledgedAtMs: null, isNoticeDue: 1, announceAtMs: atMs }
    : { ...reopened, announceAtMs: nextAnnouncement(alarm, atMs) };
}

/** An alarm's history with one more report. Piles that put a changing figure in their words must not fill it. */
function turnsAfter(alarm: Alarm, { detail }: Pick<Sighting, 'detail'>, atMs: number): string {
  const turns: AlarmTurn[] = JSON.parse(alarm.turns);
  const wordings = turns.filter(({ kind }) => kind === 'reworded');
  const isNewWording =
    alarm.kind === 'fault' && detail !== alarm.detail && !wordings.some((turn) => turn.detail === alarm.detail);
  if (isNewWording && wordings.length < MAX_WORDINGS)
    turns.push({ kind: 'reworded', detail: alarm.detail, at: isoOf(atMs) });
  if (alarm.endedAtMs !== null)
    turns.push(
      { kind: 'cleared', detail: null, at: isoOf(alarm.endedAtMs) },
      { kind: 'returned', detail: null, at: isoOf(atMs) },
    );
  return JSON.stringify(turns.slice(-MAX_TURNS));
}

/** An incident that has ended keeps its alarms as they were. */
async function isSameTrouble(tx: Db, { closedBy, endedAtMs, incidentId }: Alarm, atMs: number): Promise<boolean> {
  if (endedAtMs === null) return true;
  if (closedBy !== null || atMs - endedAtMs >= RELAPSE_MS) return false;
  const open = tx.selectFrom('incidents').select('id').where('id', '=', incidentId).where('endedAtMs', 'is', null);
  return incidentId === null || !!(await open.executeTakeFirst());
}

/** Opens an alarm, or counts one more report of the alarm that this pile has for the cause. */
export async function raiseAlarm(tx: Db, { connector, ...sighting }: Sighting, atMs: number): Promise<void> {
  const { pileId, cause } = sighting;
  const latest = await tx
    .selectFrom('alarms')
    .selectAll()
    .where('pileId', '=', pileId)
    .where('cause', '=', cause)
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
  const reporting = latest?.endedAtMs === null ? connectorsIn(latest) : [];
  const connectors = JSON.stringify([...new Set(connector === undefined ? reporting : [...reporting, connector])]);

  if (latest && (await isSameTrouble(tx, latest, atMs))) {
    const [relapse, turns] = [latest.endedAtMs !== null && relapseOf(latest, atMs), turnsAfter(latest, sighting, atMs)];
    await tx
      .updateTable('alarms')
      .set({ ...sighting, ...relapse, turns, connectors, count: latest.count + 1, lastAtMs: atMs })
      .where('id', '=', latest.id)
      .execute();
    return;
  }
  await tx
    .insertInto('alarms')
    .values({
      ...sighting,
      connectors,
      kind: cause === 'offline' || cause === 'stuck' ? cause : cause in SUPPLY_CAUSES ? 'supply' : 'fault',
      severity: ALARM_CAUSES[cause].severity,
      model: tx.selectFrom('piles').select('model').where('id', '=', pileId),
      firmware: tx.selectFrom('piles').select('firmware').where('id', '=', pileId),
      raisedAtMs: atMs,
      lastAtMs: atMs,
      announceAtMs: atMs,
    })
    .execute();
}

/** Ends an alarm: by itself, or in the name of whoever closed it. */
export async function endAlarm(tx: Db, alarm: Alarm, atMs: number, closedBy: string | null = null): Promise<void> {
  await tx
    .updateTable('alarms')
    .set({ endedAtMs: atMs, closedBy, announceAtMs: closedBy ? atMs : nextAnnouncement(alarm, atMs) })
    .where('id', '=', alarm.id)
    .where('endedAtMs', 'is', null)
    .execute();
}

function nextAnnouncement({ announceAtMs, relapses }: Alarm, atMs: number): number {
  return announceAtMs ?? atMs + (relapses > 0 ? FLAPPING_PAUSE_MS : 0);
}

export function openAlarmsOf(db: Db, pileId: number, kind: Alarm['kind']): Promise<Alarm[]> {
  return openAlarmsOfPiles(db, [pileId], kind);
}

export function openAlarmsOfPiles(db: Db, pileIds: number[], kind: Alarm['kind']): Promise<Alarm[]> {
  return db
    .selectFrom('alarms')
    .selectAll()
    .where(amongMany(db, 'pileId', pileIds))
    .where('endedAtMs', 'is', null)
    .where('kind', '=', kind)
    .execute();
}

/** Returns the piles that had one. */
export async function clearOfflineAlarms(tx: Db, pileIds: number[], atMs: number): Promise<Set<number>> {
  const alarms = await openAlarmsOfPiles(tx, pileIds, 'offline');
  const ended = alarms.map((alarm) => ({ id: alarm.id, endedAtMs: atMs, announceAtMs: nextAnnouncement(alarm, atMs) }));
  await updateRows(tx, 'alarms', ['id'], ['endedAtMs', 'announceAtMs'], ended);
  return new Set(alarms.map(({ pileId }) => pileId));
}

/** One connector no longer reports a fault. The alarm ends when no other does. */
export async function clearOnConnector(
  tx: Db,
  alarm: Alarm,
  connector: number | undefined,
  atMs: number,
): Promise<void> {
  const others = connectorsIn(alarm).filter((number) => number !== connector);
  if (!others.length) return endAlarm(tx, alarm, atMs);
  await tx
    .updateTable('alarms')
    .set({ connectors: JSON.stringify(others) })
    .where('id', '=', alarm.id)
    .execute();
}
