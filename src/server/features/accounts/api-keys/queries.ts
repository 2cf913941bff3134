import type * as api from '../../../../contract/accounts/api-keys';
import type { Given, OutputOf } from '../../../../contract/kernel/endpoint';
import { isoOf, paginate } from '../../../kernel/lists';
import type { View } from '../../../kernel/view';
import { allOf, contains, equals } from '../../../platform/db/conditions';
import { keyStatus } from './keys';

export function listApiKeys(
  { db }: View,
  input: Given<typeof api.listApiKeys>,
): Promise<OutputOf<typeof api.listApiKeys>> {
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
}
