import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import type { Change, Listeners } from '../../kernel/change';
import { scrubColumn } from '../../kernel/erasure';
import { duringTenure } from '../owners/erasure/identity';
import { endAlarm } from './store';

/** Alarms are about a device, and end when it goes. */
async function closeDevicesAlarms({ tx, actor, atMs }: Change, { pileId }: { pileId: number }): Promise<void> {
  const open = tx.selectFrom('alarms').selectAll().where('pileId', '=', pileId).where('endedAtMs', 'is', null);
  for (const alarm of await open.execute()) await endAlarm(tx, alarm, atMs, actor.name);
}

export const alarmListeners: Listeners = {
  pileRetired: closeDevicesAlarms,
  deviceSwapped: closeDevicesAlarms,
  ownerErased({ tx }, { identity, scrub }) {
    const theirs = sql<SqlBool>`"alarmId" in (select id from alarms where ${duringTenure(identity, 'raisedAtMs')})`;
    return scrubColumn(tx, 'alarmNotes', 'text', theirs, scrub);
  },
};
