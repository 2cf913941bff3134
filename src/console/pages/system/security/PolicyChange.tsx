import { Alert, Flex } from 'antd';
import type { ReactNode } from 'react';
import type { PolicyEffect, SecurityPolicy } from '../../../../contract/accounts/security-policy';
import { Facts } from '../../../kit/display/Facts';
import { useSession } from '../../../kit/session';
import { usePolicyWords } from './policy-words';
import { useText } from './text';

const GROUPS = ['mustChangePassword', 'mustEnrol', 'disabled', 'signedOut', 'limitedKeys'] as const;

interface PolicyChangeProps {
  before: SecurityPolicy;
  after: SecurityPolicy;
  effect: PolicyEffect;
}

/** What a change of the policy changes, and whom it affects at once. */
export function PolicyChange({ before, after, effect }: PolicyChangeProps): ReactNode {
  const t = useText();
  const username = useSession((session) => session.username);
  const wordsOf = usePolicyWords();
  const old = wordsOf(before);
  const changed = wordsOf(after).flatMap(([label, value], index): [string, string][] =>
    value === old[index]?.[1] ? [] : [[label, `${old[index]?.[1]} → ${value}`]],
  );
  const affected = GROUPS.filter((group) => effect[group].length);
  const nameOf = (name: string): string => (name === username ? t('you', { username }) : name.replace(/^key:/, ''));
  return (
    <Flex vertical gap="small">
      {changed.length ? <Facts items={changed} /> : t('noChanges')}
      {affected.map((group) => (
        <Alert
          key={group}
          type="warning"
          showIcon
          title={t(group)}
          description={effect[group].map(nameOf).join(', ')}
        />
      ))}
      {!affected.length && <Alert type="success" showIcon title={t('nobody')} />}
    </Flex>
  );
}
