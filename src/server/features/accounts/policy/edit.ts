import { sql } from 'kysely';
import { MINUTE_MS } from '../../../../calendar/business-time';
import type * as api from '../../../../contract/accounts/security-policy';
import type { SecurityPolicy } from '../../../../contract/accounts/security-policy';
import type { Given } from '../../../../contract/kernel/endpoint';
import type { Actor } from '../../../kernel/actor';
import type { App } from '../../../kernel/app';
import { changesBetween } from '../../../kernel/audit';
import type { Change } from '../../../kernel/change';
import { staleEdit } from '../../../kernel/records';
import { fieldRefusal } from '../../../kernel/refusal';
import { among } from '../../../platform/db/conditions';
import type { Db } from '../../../platform/db/database';
import { endSessions } from '../ended-sessions';
import { isAllowedAddress, plainIp, rulesOf, storedRules } from '../policy-rules';
import { chosenRole } from '../roles/queries';
import { disableStaleAccounts } from './stale';

type PolicyEdit = Given<typeof api.editSecurityPolicy>;
type Policy = SecurityPolicy & { version: number };

export async function policyOf(db: Db): Promise<Policy> {
  const roles = await db.selectFrom('roles').select('name').where('needsSecondFactor', '=', 1).orderBy('id').execute();
  return { ...(await rulesOf(db)), secondFactorRoles: roles.map(({ name }) => name) };
}

/** The policy as this edit would leave it. It refuses an edit that would shut its own author out. */
export async function editedPolicy(
  db: Db,
  before: Policy,
  { version, ...edit }: PolicyEdit,
  ip: string,
): Promise<Policy> {
  if (version !== undefined && version !== before.version) throw staleEdit();
  const policy = { ...before, ...edit, version: before.version + 1 };
  if (!isAllowedAddress(policy, ip)) {
    throw fieldRefusal('adminAddresses', 'locksYouOut', {
      zh: `列表须包含你现在的地址（${plainIp(ip)}），否则保存后你就无法再登录`,
      en: `The list must include your present address (${plainIp(ip)}), or saving it would lock you out`,
    });
  }
  const roles = new Set<string>();
  for (const name of policy.secondFactorRoles) roles.add((await chosenRole(db, 'secondFactorRoles', name)).name);
  return { ...policy, adminAddresses: [...new Set(policy.adminAddresses)], secondFactorRoles: [...roles] };
}

/** Those who idled out stay out under a longer limit, and nobody is taken for idle from before there was one. */
async function restartIdleClocks({ tx, atMs }: Change, { idleMinutes }: Policy): Promise<void> {
  if (idleMinutes) await endSessions(tx, sql`"activeAtMs" <= ${atMs - idleMinutes * MINUTE_MS}`, 'idle');
  await tx.updateTable('sessions').set({ activeAtMs: atMs }).execute();
}

async function storePolicy(change: Change, edit: PolicyEdit, ip: string): Promise<void> {
  const { tx, audit } = change;
  const before = await policyOf(tx);
  const after = await editedPolicy(tx, before, edit, ip);
  const { secondFactorRoles, ...rules } = after;
  await storedRules.write(tx, rules);
  await tx
    .updateTable('roles')
    .set({ needsSecondFactor: sql`case when ${among('name', secondFactorRoles)} then 1 else 0 end` })
    .execute();
  if (after.idleMinutes !== before.idleMinutes) await restartIdleClocks(change, before);
  audit({ detail: { changes: changesBetween(before, after) } });
}

export async function savePolicy(app: App, actor: Actor, edit: PolicyEdit, ip: string): Promise<void> {
  await app.change(actor, (change) => storePolicy(change, edit, ip));
  await disableStaleAccounts(app);
}
