import type { ReactNode } from 'react';
import { Field } from '../../kit/form/EndpointForm';
import { PeriodsEditor } from './PeriodsEditor';
import { SeasonsEditor } from './SeasonsEditor';
import { TiersEditor } from './TiersEditor';
import styles from './tariffs.module.css';
import { useText } from './text';

/** A form's `periods`, `seasons` and `tiers`. */
export function RatesFields(): ReactNode {
  const t = useText();
  return (
    <>
      <h2 className={styles.section}>{t('periods')}</h2>
      <PeriodsEditor />
      <h2 className={styles.section}>{t('seasons')}</h2>
      <SeasonsEditor />
      <h2 className={styles.section}>{t('tiers')}</h2>
      <Field name="tiers">
        <TiersEditor />
      </Field>
    </>
  );
}
