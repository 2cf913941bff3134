import { Input } from 'antd';
import type { PasswordProps } from 'antd/es/input';
import type { ReactNode } from 'react';
import { useEffect, useMemo, useState } from 'react';
import { FAIR_SCORE, isStrongPassword, STRONG_PASSWORD_RULE } from '../../../contract/accounts/password-rule';
import { useSignInOptions } from '../entrance/options';
import { useSay } from '../text';
import styles from './account.module.css';
import { useText } from './text';

type Scorer = (password: string, username: string) => number;

/** The word lists are large, so they are fetched only once someone types. */
function useScorer(isNeeded: boolean): Scorer | undefined {
  const [loaded, setLoaded] = useState<{ scoreOf: Scorer }>();
  useEffect(() => {
    if (isNeeded) import('../../../contract/accounts/password-score').then(setLoaded, () => undefined);
  }, [isNeeded]);
  return loaded?.scoreOf;
}

/** A field for choosing a password, with a meter of its strength and the rule that applies. */
export function NewPasswordInput({ username, ...control }: PasswordProps & { username: string }): ReactNode {
  const t = useText();
  const rule = useSay()(STRONG_PASSWORD_RULE);
  const isRequired = useSignInOptions().options?.strongPasswords;
  const password = String(control.value ?? '');
  const scoreOf = useScorer(password !== '');
  const meetsRule = isStrongPassword(password, username);
  const score = useMemo(
    () => (password && scoreOf ? scoreOf(password, username) : undefined),
    [password, username, scoreOf],
  );
  const level =
    score === undefined ? undefined : score < FAIR_SCORE || !meetsRule ? 'weak' : score < 3 ? 'fair' : 'strong';
  // A form's own message already gives the rule once it has refused.
  const advice = meetsRule
    ? level === 'weak' && t('guessable')
    : (isRequired || password) && !control['aria-invalid'] && t(isRequired ? 'ruleRequired' : 'ruleAdvised', { rule });
  return (
    <>
      <Input.Password autoComplete="new-password" maxLength={128} {...control} />
      <div className={styles.strength} data-level={level} aria-live="polite">
        {level && <strong>{t(level)}</strong>}
        {advice && <span>{advice}</span>}
      </div>
    </>
  );
}
