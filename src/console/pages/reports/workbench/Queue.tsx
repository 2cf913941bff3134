import { Card, Skeleton } from 'antd';
import type { ReactNode } from 'react';
import type { InputOf } from '../../../../contract/kernel/endpoint';
import { useApi } from '../../../kit/api/hooks';
import type { ListEndpoint, PageOf, RowOf } from '../../../kit/api/list-endpoint';
import { useCan } from '../../../kit/Can';
import { LoadFailure } from '../../../kit/display/Loaded';
import { PageLink } from '../../../kit/display/PageLink';
import { RelativeTime } from '../../../kit/display/RelativeTime';
import { count } from '../../../kit/format';
import { Icon } from '../../../kit/icons/Icon';
import { useText } from './text';
import styles from './workbench.module.css';

const ROWS_SHOWN = 5;

export interface Item {
  name: string;
  about: string | null | undefined;
  at: string | null;
  /** Its own page, if it has one. */
  to?: string;
}

interface QueueProps<E extends ListEndpoint> {
  title: string;
  icon: string;
  endpoint: E;
  /** The same filters fetch the rows and open the list, so the count is that of the list behind it. */
  filters: Partial<InputOf<E>>;
  page: string;
  describe(row: RowOf<E>): Item;
}

function Row({ name, about, at, to }: Required<Item>): ReactNode {
  return (
    <li>
      <PageLink to={to}>
        <strong>{name}</strong>
        <span className={styles.about}>{about}</span>
        <span className={styles.when}>{at && <RelativeTime at={at} />}</span>
      </PageLink>
    </li>
  );
}

/** A card of one kind of record that needs attention. It is left out for a user who may not see it. */
export function Queue<E extends ListEndpoint>({
  title,
  icon,
  endpoint,
  filters,
  page,
  describe,
}: QueueProps<E>): ReactNode {
  const t = useText();
  const enabled = useCan()(endpoint);
  const query = useApi(endpoint, { ...filters, pageSize: ROWS_SHOWN } as InputOf<E>, { enabled, quiet: true });
  if (!enabled) return null;

  const found = query.data as PageOf<E> | undefined;
  const list = `${page}${page.includes('?') ? '&' : '?'}${new URLSearchParams(filters as Record<string, string>)}`;
  const heading = (
    <span className={styles.title}>
      <Icon name={icon} size={18} /> {title}
    </span>
  );
  return (
    <Card
      role="region"
      aria-label={title}
      size="small"
      className={found?.total === 0 ? styles.clear : undefined}
      title={heading}
      extra={
        found && (
          <PageLink to={list}>{found.total ? t('seeAll', { total: count(found.total) }) : t('nothing')}</PageLink>
        )
      }
    >
      {query.error && <LoadFailure error={query.error} retry={query.refetch} />}
      {query.isPending && <Skeleton active title={false} />}
      <ul className={styles.rows}>
        {found?.list.map((row) => (
          <Row key={String(row.id)} to={list} {...describe(row)} />
        ))}
      </ul>
    </Card>
  );
}
