import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Icon } from '../icons/Icon';
import styles from './figure.module.css';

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
    <Link className={styles.figure} data-alarming={alarming || undefined} to={to}>
      <span className={styles.label}>
        {label} <Icon name={icon} size={18} />
      </span>
      <strong>{value}</strong>
      <span>{note}</span>
    </Link>
  );
}

export function FigureRow({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.figures}>{children}</div>;
}
