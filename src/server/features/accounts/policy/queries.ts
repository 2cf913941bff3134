import type * as api from '../../../../contract/accounts/security-policy';
import type { PolicyEffect } from '../../../../contract/accounts/security-policy';
import type { Given, OutputOf } from '../../../../contract/kernel/endpoint';
import type { View } from '../../../kernel/view';
import type { Db } from '../../../platform/db/database';
import type { DutyFacts } from '../duties';
import { DUTY_FACTS, passwordDutyOf } from '../duties';
import { isAdministrator, isAllowedAddress, plainIp, rulesOf } from '../policy-rules';
import type { StaffMember } from '../rights';
import { staffWithRights } from '../rights';
import { permissionsOf } from '../roles/queries';
import { SESSION_LIFE_MS } from '../tokens';
import { editedPolicy, policyOf } from './edit';
import { staleAccounts } from './stale';

export async function getPolicy({ db }: View, ip: string): Promise<OutputOf<typeof api.getSecurityPolicy>> {
  const roles = await db.selectFrom('roles').select('name').orderBy('id').execute();
  return { ...(await policyOf(db)), yourIp: plainIp(ip), roles: roles.map(({ name }) => name) };
}

/** The enabled accounts, with their rights and all that their duties follow from. */
async function staffWithFacts(db: Db): Promise<(StaffMember & DutyFacts)[]> {
  const facts = new Map(
    (await db.selectFrom('users').select('id').select(DUTY_FACTS).execute()).map((row) => [row.id, row]),
  );
  return (await staffWithRights(db)).flatMap((member) => {
    const known = facts.get(member.id);
    return known ? { ...member, ...known } : [];
  });
}

const namesOf = (accounts: { username: string }[]): string[] => accounts.map(({ username }) => username);

async function administratorsKeys(db: Db): Promise<string[]> {
  const keys = await db
    .selectFrom('apiKeys')
    .innerJoin('roles', 'roles.id', 'apiKeys.roleId')
    .selectAll('roles')
    .select('apiKeys.name as keyName')
    .orderBy('apiKeys.name')
    .execute();
  return keys.filter((role) => permissionsOf(role).includes('manage:security')).map(({ keyName }) => `key:${keyName}`);
}

export async function previewPolicy(
  { db }: View,
  edit: Given<typeof api.previewSecurityPolicy>,
  ip: string,
): Promise<PolicyEffect> {
  const before = await policyOf(db);
  const policy = await editedPolicy(db, before, edit, ip);
  const stale = await staleAccounts(db, policy.staleDays);
  const staff = (await staffWithFacts(db)).filter(({ id }) => !stale.some((account) => account.id === id));
  const sessions = await db
    .selectFrom('sessions')
    .select(['userId', 'ip'])
    .where('createdAtMs', '>', Date.now() - SESSION_LIFE_MS)
    .execute();
  const isNewList = policy.adminAddresses.length > 0 && `${policy.adminAddresses}` !== `${before.adminAddresses}`;
  const outside = new Set(
    sessions.flatMap(({ userId, ip: from }) => (isNewList && !isAllowedAddress(policy, from) ? userId : [])),
  );
  const needsFactor = ({ rights }: StaffMember): boolean =>
    rights.roles.some((role) => policy.secondFactorRoles.includes(role));
  return {
    mustChangePassword: namesOf(staff.filter((member) => passwordDutyOf(member, policy, Date.now()))),
    mustEnrol: namesOf(staff.filter((member) => needsFactor(member) && !member.hasSecondFactor)),
    disabled: namesOf(stale),
    signedOut: namesOf(staff.filter(({ id, rights }) => isAdministrator(rights) && outside.has(id))),
    limitedKeys: isNewList ? await administratorsKeys(db) : [],
  };
}

export async function getConcerns({ db }: View): Promise<OutputOf<typeof api.getSecurityConcerns>> {
  const staff = (await staffWithFacts(db)).filter(({ rights }) => rights.roles.length);
  return {
    allowsWeakPasswords: !(await rulesOf(db)).strongPasswords,
    weakPasswords: namesOf(staff.filter(({ passwordIsWeak }) => passwordIsWeak)),
    adminsWithoutSecondFactor: namesOf(
      staff.filter((member) => isAdministrator(member.rights) && !member.hasSecondFactor),
    ),
  };
}
