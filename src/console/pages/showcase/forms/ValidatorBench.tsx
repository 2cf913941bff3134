import { Input } from 'antd';
import { type ReactNode, useState } from 'react';
import { Icon } from '../../../kit/icons/Icon';
import * as validators from '../../../kit/validators';
import { Specimen } from '../parts/Specimen';
import styles from './forms.module.css';
import { useText } from './text';

const NAMES = Object.keys(validators) as (keyof typeof validators)[];

/** Runs every validator of the kit on whatever is typed. */
export function ValidatorBench(): ReactNode {
  const t = useText();
  const [typed, setTyped] = useState('13900001234');
  const results = Object.values(validators).map((check) => check(typed));
  return (
    <Specimen title={t('validators')} hint={t('validatorsHint')}>
      <Input
        allowClear
        aria-label={t('tryValue')}
        maxLength={300}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <ul className={styles.checks}>
        {NAMES.map((name, index) => (
          <li key={name} data-passes={results[index]}>
            <Icon name={results[index] ? 'checkbox-circle-fill' : 'close-circle-line'} />
            {t(name)}
            <span className="visually-hidden">{t(results[index] ? 'passes' : 'fails')}</span>
          </li>
        ))}
      </ul>
    </Specimen>
  );
}
