import { STRONG_PASSWORD_RULE } from '../../../../contract/accounts/password-rule';
import { roleNamesIn } from '../../../../contract/accounts/role-names';
import type { SecurityPolicy } from '../../../../contract/accounts/security-policy';
import { useLanguage } from '../../../kit/text';
import { useText } from './text';

/** The policy in words, a rule a line. */
export function usePolicyWords(): (policy: SecurityPolicy) => [label: string, value: string][] {
  const t = useText();
  const language = useLanguage();
  const orOff = (value: number): string => (value ? String(value) : t('off'));
  return (policy) => [
    [t('strongPasswords'), policy.strongPasswords ? STRONG_PASSWORD_RULE[language] : t('anyPassword')],
    [t('guessable'), t(policy.strongPasswords && policy.refuseGuessable ? 'refused' : 'mayStay')],
    [t('replaceWeakPasswords'), t(policy.strongPasswords && policy.replaceWeakPasswords ? 'mustChange' : 'mayStay')],
    [t('changeAtFirstUse'), t(policy.changeAtFirstUse ? 'mustChange' : 'mayStay')],
    [t('passwordDays'), orOff(policy.passwordDays)],
    [
      t('lockOut'),
      policy.lockAfterFailures
        ? t('lockWords', { failures: policy.lockAfterFailures, minutes: policy.lockMinutes })
        : t('throttleOnly'),
    ],
    [t('idleMinutes'), orOff(policy.idleMinutes)],
    [t('staleDays'), orOff(policy.staleDays)],
    [t('secondFactorRoles'), roleNamesIn(language, policy.secondFactorRoles) || t('none')],
    [t('adminAddresses'), policy.adminAddresses.join(', ') || t('anyAddress')],
  ];
}
