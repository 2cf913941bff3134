import { addDays, dayOf, instantAt } from '../../../../calendar/business-time';
import { deleteApiKeys, editApiKey, listApiKeys } from '../../../../contract/accounts/api-keys';
import type { Route } from '../../../http/route';
import { handlerRoute } from '../../../http/route';
import { isoOf, paginate } from '../../../kernel/lists';
import { deleteRecord, editedRecord, findRecord, saveRecord } from '../../../kernel/records';
import { fieldRefusal, found, referred } from '../../../kernel/refusal';
import { allOf, contains, equals, sameText } from '../../../platform/db/conditions';
import { chosenRole } from '../roles/queries';
import { hashOf } from '../sign-in/tokens';
import { keyStatus, newApiKey } from './keys';

export const apiKeyRoutes: Route[] = [
  handlerRoute(listApiKeys, ({ db }, { input }) => {
    const keys = db
      .selectFrom('apiKeys')
      .innerJoin('roles', 'roles.id', 'apiKeys.roleId')
      .innerJoin('users', 'users.id', 'apiKeys.userId')
      .selectAll('apiKeys')
      .select(['roles.name as role', 'users.username as keeper', keyStatus(Date.now()).as('status')])
      .where(allOf(equals('apiKeys.id', input.id), input.name && contains('apiKeys.name', input.name)));
    return paginate(keys, input, {
      sorting: { name: 'apiKeys.name', lastUsedAt: 'lastUsedAtMs', createdAt: 'apiKeys.createdAtMs' },
      newestFirst: ['apiKeys.id'],
      show: (row) => ({ ...row, lastUsedAt: isoOf(row.lastUsedAtMs), createdAt: isoOf(row.createdAtMs) }),
    });
  }),

  handlerRoute(
    editApiKey,
    ({ zone }, { input: { id, version, name, role, departmentId, validUntil }, actor, change }) =>
      change(async (edit) => {
        const { tx } = edit;
        const before = await editedRecord({ id, version }, (keyId) => findRecord(tx, 'apiKeys', keyId));
        // The log knows a key by its name.
        const twin = await tx.selectFrom('apiKeys').select('id').where(sameText('name', name)).executeTakeFirst();
        if (twin && twin.id !== id)
          throw fieldRefusal('name', 'nameTaken', { zh: '已有同名密钥', en: 'A key has this name already' }, 409);
        if (departmentId) referred('departmentId', await findRecord(tx, 'departments', departmentId));
        if (validUntil && validUntil !== before?.validUntil && validUntil < dayOf(Date.now(), zone)) {
          throw fieldRefusal('validUntil', 'dayInPast', { zh: '不能早于今天', en: 'Cannot be before today' });
        }

        const key = newApiKey();
        const { keyHash, ending } = before ?? { keyHash: hashOf(key), ending: key.slice(-4) };
        const expiresAtMs = typeof validUntil === 'string' ? instantAt(addDays(validUntil, 1), 0, zone) : validUntil;
        const roleId = (await chosenRole(tx, 'role', role)).id;
        const values = { name, keyHash, ending, userId: actor.userId, roleId, departmentId, validUntil, expiresAtMs };
        const saved = await saveRecord(edit, 'apiKeys', { before, version, subject: name }, values);
        return { id: saved.id, key: before ? undefined : key };
      }),
  ),

  handlerRoute(deleteApiKeys, (_app, { input, change }) =>
    change(async (edit) => {
      for (const id of new Set(input.ids)) {
        const { name } = found(await findRecord(edit.tx, 'apiKeys', id));
        await deleteRecord(edit, 'apiKeys', { id, name, subject: name });
      }
      return null;
    }),
  ),
];
