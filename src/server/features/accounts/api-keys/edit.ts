import { addDays, dayOf, instantAt } from '../../../../calendar/business-time';
import type * as api from '../../../../contract/accounts/api-keys';
import type { Given, OutputOf } from '../../../../contract/kernel/endpoint';
import { userIdOf } from '../../../kernel/actor';
import type { Change } from '../../../kernel/change';
import { deleteRecord, editedRecord, findRecord, saveRecord } from '../../../kernel/records';
import { fieldRefusal, found, referred } from '../../../kernel/refusal';
import { sameText } from '../../../platform/db/conditions';
import { checkAccountsClient } from '../rights';
import { chosenRole } from '../roles/queries';
import { hashOf } from '../tokens';
import { newApiKey } from './keys';

/** The actor becomes the Admin who answers for the key. A new key is returned this once: only its hash is stored. */
export async function saveApiKey(
  change: Change,
  input: Given<typeof api.editApiKey>,
): Promise<OutputOf<typeof api.editApiKey>> {
  const { tx, actor, zone, atMs } = change;
  const { id, version, name, role, departmentId, clientId, validUntil } = input;
  const before = await editedRecord({ id, version }, (keyId) => findRecord(tx, 'apiKeys', keyId));
  // Names are unique, because the system log tells keys apart by name.
  const namesake = await tx.selectFrom('apiKeys').select('id').where(sameText('name', name)).executeTakeFirst();
  if (namesake && namesake.id !== id)
    throw fieldRefusal('name', 'nameTaken', { zh: '已有同名密钥', en: 'A key has this name already' }, 409);
  if (departmentId) referred('departmentId', await findRecord(tx, 'departments', departmentId));
  if (validUntil && validUntil !== before?.validUntil && validUntil < dayOf(atMs, zone)) {
    throw fieldRefusal('validUntil', 'dayInPast', { zh: '不能早于今天', en: 'Cannot be before today' });
  }

  const key = newApiKey();
  const { keyHash, ending } = before ?? { keyHash: hashOf(key), ending: key.slice(-4) };
  const expiresAtMs = typeof validUntil === 'string' ? instantAt(addDays(validUntil, 1), 0, zone) : validUntil;
  const { id: roleId, name: roleName } = await chosenRole(tx, 'role', role);
  await checkAccountsClient(tx, clientId === undefined ? (before?.clientId ?? null) : clientId, [roleName]);
  const values = {
    name,
    keyHash,
    ending,
    userId: userIdOf(actor),
    roleId,
    departmentId,
    clientId,
    validUntil,
    expiresAtMs,
  };
  const saved = await saveRecord(change, 'apiKeys', { before, version, subject: name }, values);
  return { id: saved.id, key: before ? undefined : key };
}

export async function deleteApiKeys(change: Change, ids: number[]): Promise<void> {
  for (const id of new Set(ids)) {
    const { name } = found(await findRecord(change.tx, 'apiKeys', id));
    await deleteRecord(change, 'apiKeys', { id, name, subject: name });
  }
}
