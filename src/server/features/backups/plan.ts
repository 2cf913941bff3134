import { generateX25519Identity, identityToRecipient } from 'age-encryption';
import type * as api from '../../../contract/backups/backups';
import type { BackupPlan } from '../../../contract/backups/backups';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import { changesBetween } from '../../kernel/audit';
import type { Change } from '../../kernel/change';
import { staleEdit } from '../../kernel/records';
import { fieldRefusal } from '../../kernel/refusal';
import { encrypterFor } from '../../platform/backup/encryption';
import type { Db } from '../../platform/db/database';
import { jsonFact } from '../../platform/db/installation';

/** `sinceMs` is when it was switched on, from which a first backup can be overdue. */
type Plan = BackupPlan & { version: number; sinceMs: number };

const NO_PLAN: Plan = { enabled: false, hour: 3, keep: 7, recipient: null, version: 1, sinceMs: 0 };
const storedPlan = jsonFact<Plan>('backupPlan');
export const latestRequest = jsonFact<{ by: string; atMs: number }>('backupRequest');

export async function planOf(db: Db): Promise<Plan> {
  return (await storedPlan.read(db)) ?? NO_PLAN;
}

function checkRecipient(recipient: string): void {
  try {
    encrypterFor(recipient);
  } catch {
    throw fieldRefusal('recipient', 'invalidInput', {
      zh: '公钥有误，请重新完整复制',
      en: 'This public key has a slip in it. Copy it again',
    });
  }
}

export async function savePlan(
  { tx, atMs, audit }: Change,
  { version, ...edit }: Given<typeof api.editBackupPlan>,
): Promise<void> {
  const before = await planOf(tx);
  if (version !== undefined && version !== before.version) throw staleEdit();
  if (edit.recipient) checkRecipient(edit.recipient);
  const after = { ...before, ...edit };
  await storedPlan.write(tx, {
    ...after,
    version: before.version + 1,
    sinceMs: before.enabled ? before.sinceMs : atMs,
  });
  audit({ detail: { changes: changesBetween(before, after) } });
}

export async function makeBackupKey(): Promise<OutputOf<typeof api.makeBackupKey>> {
  const secret = await generateX25519Identity();
  return { secret, recipient: await identityToRecipient(secret) };
}

export function requestBackup({ tx, actor, atMs }: Change): Promise<void> {
  return latestRequest.write(tx, { by: actor.name, atMs });
}
