import type { ReactElement } from 'react';
import { useMaskCount } from '../kit/feedback';
import styles from './Status.module.css';
import { useText } from './text';

export function Loading(): ReactElement {
  const t = useText();
  return <div className={styles.loading} role="status" aria-label={t('loading')} />;
}

/** The mask blocks clicks at once, but becomes visible only if the wait is long enough to notice. */
export function LoadingMask(): ReactElement | null {
  if (!useMaskCount()) return null;
  return (
    <div className={styles.mask} data-mask>
      <Loading />
    </div>
  );
}
