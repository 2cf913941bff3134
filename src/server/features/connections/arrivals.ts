import type { Db } from '../../platform/db/database';
import { clearOfflineAlarms } from '../alarms/store';
import { cardTypesOfPiles } from '../commands/cards/card-types';
import { finishFirmwareUpdates } from '../commands/maintenance/file-transfers';
import { finishKeyRotation } from '../commands/maintenance/key-rotation';
import type { Queueing } from '../commands/queue';
import { type Nameplate, storeDevices } from '../piles/device';
import { type Link, type LinkedPile, linkedPiles, markOnline } from '../piles/presence';
import { resendSchedules, resendUnanswered } from '../power/schedules';
import { noteReboots } from '../supplies/membership';

// What is stored as piles connect and boot. After an outage they all do so at once, so each function takes a batch.

export interface Attachment extends Link {
  /** The new key that the pile came in with, before it had confirmed it. */
  newKeyHash: string | undefined;
}

/** For a command that a pile's own message causes. Its connection sends what waits, so nobody need wake it. */
function onOwnConnection(tx: Db): Queueing {
  return { tx, atMs: Date.now(), wakePile() {} };
}

/** `wasMissed` says that the pile had an offline alarm. A pile that has been deleted gives no `pile`. */
export async function storeAttachments(
  tx: Db,
  attachments: Attachment[],
): Promise<{ pile: LinkedPile | undefined; wasMissed: boolean; cardTypes: Map<string, string> | undefined }[]> {
  const [pileIds, atMs] = [attachments.map(({ pileId }) => pileId), Date.now()];
  for (const { pileId, newKeyHash } of attachments) if (newKeyHash) await finishKeyRotation(tx, pileId, newKeyHash);
  await resendUnanswered(onOwnConnection(tx), pileIds);
  await markOnline(tx, attachments, atMs);
  const piles = await linkedPiles(tx, pileIds);
  const missed = await clearOfflineAlarms(tx, pileIds, atMs);
  const withTypes = pileIds.filter((id) => piles.get(id)?.protocol === 'ocpp2.0.1');
  const types = await cardTypesOfPiles(tx, withTypes);
  return pileIds.map((id) => ({ pile: piles.get(id), wasMissed: missed.has(id), cardTypes: types.get(id) }));
}

/** Returns whether each device or its firmware is new to us, or undefined for a pile that has been deleted. */
export async function storeBoots(tx: Db, boots: Nameplate[]): Promise<(boolean | undefined)[]> {
  const pileIds = boots.map(({ pileId }) => pileId);
  // A schedule should survive a reboot, but on many piles it does not.
  await resendSchedules(onOwnConnection(tx), pileIds);
  await noteReboots(tx, pileIds);
  const changes = await storeDevices(tx, boots);
  const reflashed = pileIds.filter((id) => changes.get(id)?.includes('firmware'));
  await finishFirmwareUpdates(tx, reflashed);
  return pileIds.map((id) => changes.get(id)?.some((field) => field !== 'iccid'));
}
