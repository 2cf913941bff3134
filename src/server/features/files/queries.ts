import type * as api from '../../../contract/files/files';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Actor } from '../../kernel/actor';
import { userIdOf } from '../../kernel/actor';
import { paginate } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import { allOf, contains } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { showFile, usageOf } from './store';

/** Only their own uploads, also for an Admin. */
function visibleFiles(db: Db, actor: Actor) {
  return db.selectFrom('files').where('userId', '=', userIdOf(actor));
}

export async function listFiles(
  { db, actor }: View,
  input: Given<typeof api.listFiles>,
): Promise<OutputOf<typeof api.listFiles>> {
  const own = visibleFiles(db, actor)
    .select(['id', 'name', 'type', 'size', 'createdAtMs'])
    .where(allOf(input.name && contains('name', input.name)));
  const page = await paginate(own, input, {
    sorting: { name: 'name', size: 'size', createdAt: 'createdAtMs' },
    newestFirst: ['createdAtMs', 'id'],
    show: showFile,
  });
  return { ...page, usedBytes: (await usageOf(db, userIdOf(actor))).bytes };
}

/** A file with its content. It takes no actor, because whoever knows the id may read the file. */
export async function findStoredFile(
  db: Db,
  id: string,
): Promise<Pick<Row<'files'>, 'name' | 'type' | 'bytes'> | undefined> {
  if (!/^\w+$/.test(id)) return undefined;
  return db.selectFrom('files').select(['name', 'type', 'bytes']).where('id', '=', id).executeTakeFirst();
}
