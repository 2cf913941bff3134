import type { NoticeKind } from '../../../../contract/accounts/notices';
import { type Access, mayCall } from '../../../../contract/kernel/access';
import type { Text } from '../../../../contract/kernel/text';
import { maySee } from '../../../kernel/actor';
import type { Db } from '../../../platform/db/database';
import { staffWithRights } from '../rights';

const NOTICES_KEPT = 50;

export interface NewNotice {
  text: Text;
  /** A route of the console, such as `/charging/orders/7`. */
  link?: string;
  /** When it happened. By default, now. */
  atMs?: number;
}

export async function notifyUser(
  tx: Db,
  userId: number,
  kind: NoticeKind,
  { text, link, atMs = Date.now() }: NewNotice,
): Promise<void> {
  await tx
    .insertInto('notices')
    .values({ userId, kind, text: JSON.stringify(text), link, atMs })
    .execute();
  const own = tx.selectFrom('notices').select('id').where('userId', '=', userId).where('kind', '=', kind);
  const newestDropped = own.orderBy('id', 'desc').limit(1).offset(NOTICES_KEPT);
  await tx.deleteFrom('notices').where('id', 'in', own).where('id', '<=', newestDropped).execute();
}

/** Tells everyone who has this access and may see the department's records. */
export async function notifyAll(
  tx: Db,
  audience: { access: Access; departmentId: number | null; clientId?: number | null },
  notice: NewNotice,
): Promise<void> {
  for (const { id, rights } of await staffWithRights(tx)) {
    if (mayCall(rights, audience.access) && maySee(rights, audience.departmentId, audience.clientId)) {
      await notifyUser(tx, id, 'notice', notice);
    }
  }
}
