import type { ComponentProps, ReactElement } from 'react';
import { Icon } from '../../kit/icons/Icon';
import styles from './Widgets.module.css';

interface WidgetButtonProps extends ComponentProps<'button'> {
  icon: string;
  label: string;
  /** Shown in a badge, unless it is 0. */
  count?: number;
}

/** An icon button that takes the colour of the bar it is on. */
export function WidgetButton({ icon, label, count = 0, className = '', ...rest }: WidgetButtonProps): ReactElement {
  return (
    <button
      type="button"
      className={`${styles.button} ${className}`}
      title={label}
      aria-label={count ? `${label} (${count})` : label}
      {...rest}
    >
      <Icon name={icon} />
      {count > 0 && <span className={styles.count}>{count > 99 ? '99+' : count}</span>}
    </button>
  );
}
