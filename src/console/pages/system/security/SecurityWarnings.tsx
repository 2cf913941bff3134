import { Alert } from 'antd';
import type { ReactNode } from 'react';
import { getSecurityConcerns } from '../../../../contract/accounts/security-policy';
import { getBackupPlan, OVERDUE_HOURS } from '../../../../contract/backups/backups';
import { useApi } from '../../../kit/api/hooks';
import { useCan } from '../../../kit/Can';
import { PageLink } from '../../../kit/display/PageLink';
import { useSession } from '../../../kit/session';
import { useText } from './text';

const NAMES_SHOWN = 5;
const BACKUPS = '/setting/security?tab=backups';

const listed = (names: string[]): string =>
  names.slice(0, NAMES_SHOWN).join(', ') + (names.length > NAMES_SHOWN ? ` … (${names.length})` : '');

/** For the workbench: what is unsafe about one's own account and, for those who look after it, the installation. */
export function SecurityWarnings(): ReactNode {
  const t = useText();
  const enabled = useCan()(getSecurityConcerns);
  const hasWeakPassword = useSession((session) => session.hasWeakPassword);
  const concerns = useApi(getSecurityConcerns, undefined, { enabled, background: true }).data;
  const backups = useApi(getBackupPlan, undefined, { enabled, background: true }).data;
  const { weakPasswords = [], adminsWithoutSecondFactor: unprotected = [] } = concerns ?? {};
  const warnings = [
    backups?.isOverdue && [t('overdue', { hours: OVERDUE_HOURS }), BACKUPS],
    backups?.lastProblem && [t('lastFailed'), BACKUPS],
    hasWeakPassword && [t('ownWeakPassword'), '/changePassword'],
    concerns?.allowsWeakPasswords && [t('allowsWeakPasswords'), '/setting/security'],
    weakPasswords.length > 0 && [t('weakPasswords', { names: listed(weakPasswords) }), '/setting/security'],
    unprotected.length > 0 && [
      t('adminsWithoutSecondFactor', { names: listed(unprotected) }),
      '/setting/personalCenter',
    ],
    backups?.enabled === false && [t('noSchedule'), BACKUPS],
  ].filter((warning) => Array.isArray(warning));
  if (!warnings.length) return null;
  return (
    <Alert
      role="region"
      aria-label={t('warnings')}
      style={{ gridColumn: '1 / -1' }}
      type={backups?.isOverdue ? 'error' : 'warning'}
      showIcon
      title={t('warnings')}
      description={
        <ul style={{ margin: 0, paddingInlineStart: '1.2em' }}>
          {warnings.map(([words, to = '']) => (
            <li key={words}>
              <PageLink to={to}>{words}</PageLink>
            </li>
          ))}
        </ul>
      }
    />
  );
}
