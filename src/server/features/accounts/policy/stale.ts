import { sql } from 'kysely';
import { DAY_MS } from '../../../../calendar/business-time';
import { ADMIN_ROLE } from '../../../../contract/kernel/access';
import { SYSTEM } from '../../../kernel/actor';
import type { App } from '../../../kernel/app';
import type { Db } from '../../../platform/db/database';
import { endSessionsOf } from '../ended-sessions';
import { notifyAll } from '../notices/notify';
import { rulesOf } from '../policy-rules';
import { heldRoles } from '../users/queries';

const lastUseMs = sql<number>`case when coalesce("enabledAtMs", 0) > coalesce("lastSignInAtMs", "createdAtMs")
  then "enabledAtMs" else coalesce("lastSignInAtMs", "createdAtMs") end`;

/** The enabled accounts that have not signed in for this long. If that is every Admin, the last to be seen is spared. */
export async function staleAccounts(db: Db, staleDays: number): Promise<{ id: number; username: string }[]> {
  if (!staleDays) return [];
  const enabled = db.selectFrom('users').select(['id', 'username']).where('disabled', '=', 0);
  const admins = heldRoles(db).select('userId').where('roles.name', '=', ADMIN_ROLE);
  const spared = await enabled.where('id', 'in', admins).orderBy(lastUseMs, 'desc').orderBy('id').executeTakeFirst();
  const stale = enabled.where(lastUseMs, '<=', Date.now() - staleDays * DAY_MS);
  return stale
    .where('id', '!=', spared?.id ?? 0)
    .orderBy('username')
    .execute();
}

const ORIGIN = { action: '/userManagement/disableStale', ip: '', status: 200 };

export async function disableStaleAccounts({ db, change }: Pick<App, 'db' | 'change'>): Promise<void> {
  const { staleDays } = await rulesOf(db);
  if (!(await staleAccounts(db, staleDays)).length) return;
  await change({ ...SYSTEM, origin: ORIGIN }, async ({ tx, audit }) => {
    const stale = await staleAccounts(tx, staleDays);
    for (const { id, username } of stale) {
      await tx.updateTable('users').set({ disabled: 1, version: sql`version + 1` }).where('id', '=', id).execute();
      await endSessionsOf(tx, id, 'disabled');
      audit({ subject: username, detail: { changes: { disabled: { from: 0, to: 1 } }, staleDays } });
    }
    const text = {
      zh: `${stale.length} 个账号超过 ${staleDays} 天未登录，已停用；其名下的 API 密钥随之暂停`,
      en: `Accounts disabled after ${staleDays} days with no sign-in: ${stale.length}. Any API keys that they keep stop too`,
    };
    await notifyAll(
      tx,
      { access: ADMIN_ROLE, departmentId: null },
      { text, link: '/setting/userManagement?status=disabled' },
    );
  });
}
