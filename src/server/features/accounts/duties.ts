import type { Expression } from 'kysely';
import { sql } from 'kysely';
import { DAY_MS } from '../../../calendar/business-time';
import type { Duty } from '../../../contract/accounts/session';
import { Refusal } from '../../kernel/refusal';
import type { Bit } from '../../platform/db/columns';
import type { Rules } from './policy-rules';

const bitOf = (condition: Expression<unknown>) => sql<Bit>`case when ${condition} then 1 else 0 end`;

export const hasSecondFactor = bitOf(
  sql`exists (select 1 from "secondFactors" as factor where factor."userId" = users.id and factor.secret is not null)`,
);

export const needsSecondFactor = bitOf(
  sql`exists (select 1 from "userRoles" as held join roles as role on role.id = held."roleId"
    where held."userId" = users.id and role."needsSecondFactor" = 1)`,
);

/** What `dutyOf` needs, from a query on `users`. */
export const DUTY_FACTS = [
  'passwordWasGiven',
  'passwordIsWeak',
  sql<number>`coalesce(users."passwordSetAtMs", users."createdAtMs")`.as('passwordSinceMs'),
  hasSecondFactor.as('hasSecondFactor'),
  needsSecondFactor.as('needsSecondFactor'),
] as const;

export type DutyFacts = Record<'passwordWasGiven' | 'passwordIsWeak' | 'hasSecondFactor' | 'needsSecondFactor', Bit> & {
  passwordSinceMs: number;
};

export function passwordDutyOf(user: DutyFacts, rules: Rules, nowMs: number): Duty | undefined {
  if (rules.changeAtFirstUse && user.passwordWasGiven) return 'firstPassword';
  if (rules.strongPasswords && rules.replaceWeakPasswords && user.passwordIsWeak) return 'weakPassword';
  return rules.passwordDays && nowMs - user.passwordSinceMs >= rules.passwordDays * DAY_MS
    ? 'expiredPassword'
    : undefined;
}

/** The password comes first, because enrolling takes it. */
export function dutyOf(user: DutyFacts, rules: Rules, nowMs: number): Duty | undefined {
  return (
    passwordDutyOf(user, rules, nowMs) ?? (user.needsSecondFactor && !user.hasSecondFactor ? 'secondFactor' : undefined)
  );
}

export function dutyRefusal(duty: Duty): Refusal {
  return duty === 'secondFactor'
    ? new Refusal(403, 'secondFactorDue', { zh: '请先启用两步验证', en: 'Turn on two-step verification first' })
    : new Refusal(403, 'passwordChangeDue', { zh: '请先修改密码', en: 'Change your password first' });
}
