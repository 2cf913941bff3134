import { Empty } from 'antd';
import type { CSSProperties, ReactNode } from 'react';
import { PageLink } from '../../../kit/display/PageLink';
import styles from './dashboard.module.css';

export function percent(fraction: number): string {
  return `${(fraction * 100).toFixed(1)}%`;
}

interface Entry {
  name: string;
  amount: number;
  /** The amount as it is written, and any figures beside it. */
  figures: string[];
  /** The list behind it. */
  to: string;
  colour?: string;
}

/** Bars that are links, so that they work by keyboard and read as text. */
export function Ranking({ entries, empty }: { entries: Entry[]; empty: string }): ReactNode {
  if (!entries.length) return <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={empty} />;
  const largest = Math.max(...entries.map(({ amount }) => amount));
  return (
    <ol className={styles.ranking}>
      {entries.map(({ name, amount, figures, to, colour }) => (
        <li key={name}>
          <PageLink to={to} style={{ '--fraction': percent(amount / largest), '--bar': colour } as CSSProperties}>
            <span className={styles.name}>{name}</span>
            <span className={styles.bar} />
            {figures.map((figure) => (
              <span key={figure} className={styles.amount}>
                {figure}
              </span>
            ))}
          </PageLink>
        </li>
      ))}
    </ol>
  );
}
