import type { ReactNode } from 'react';
import { Icon } from '../icons/Icon';
import styles from './figure.module.css';
import { PageLink } from './PageLink';

interface FigureProps {
  label: string;
  icon: string;
  value: string;
  note?: string;
  /** The list behind the figure. */
  to: string;
  alarming?: boolean;
}

/** A headline number. */
export function Figure({ label, icon, value, note, to, alarming }: FigureProps): ReactNode {
  return (
    <PageLink className={styles.figure} data-alarming={alarming || undefined} to={to}>
      <span className={styles.label}>
        {label} <Icon name={icon} size={18} />
      </span>
      <strong>{value}</strong>
      <span>{note}</span>
    </PageLink>
  );
}

export function FigureRow({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.figures}>{children}</div>;
}
