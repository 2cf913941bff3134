import { Flex, Skeleton, Typography } from 'antd';
import type { ReactNode } from 'react';
import { listWorkOrders } from '../../../contract/work-orders/work-orders';
import { OPEN_STAGES, type Stage } from '../../../contract/work-orders/work-steps';
import { STAGE_NAMES } from '../../../contract/work-orders/work-words';
import { useApi } from '../../kit/api/hooks';
import { LoadFailure } from '../../kit/display/Loaded';
import { HeadCard, Page } from '../../kit/display/Page';
import { PageLink } from '../../kit/display/PageLink';
import { FilterBar } from '../../kit/list/FilterBar';
import { type Params, useList } from '../../kit/list/use-list';
import { useSay } from '../../kit/text';
import { useFilters } from './filters';
import { Toolbar } from './Toolbar';
import { useText } from './text';
import { WorkOrderCard } from './WorkOrderCard';
import styles from './work-orders.module.css';

const CARDS_PER_LANE = 20;
const LATEST_DONE = { sortBy: 'endedAt', sortOrder: 'desc', pageSize: 5 } as const;

function Lane({ stage, filters }: { stage: Stage; filters: Params }): ReactNode {
  const t = useText();
  const name = useSay()(STAGE_NAMES[stage]);
  const mostPressing = { sortBy: stage === 'dispatch' ? 'createdAt' : 'deadlineAt', pageSize: CARDS_PER_LANE } as const;
  const input = { ...filters, stage, ...(stage === 'done' ? LATEST_DONE : mostPressing) };
  const { data, error, refetch } = useApi(listWorkOrders, input, { keepPrevious: true, quiet: true });
  const wholeList = `/service/workOrders?${new URLSearchParams({ ...filters, stage } as Record<string, string>)}`;
  return (
    <section className={styles.lane} aria-label={name} data-empty={data?.total === 0}>
      <Flex align="center" gap="small">
        <h2>{name}</h2>
        <span className={styles.count}>{data?.total}</span>
      </Flex>
      {error && <LoadFailure error={error} retry={refetch} />}
      {!data && !error && <Skeleton active title={false} />}
      {data?.list.map((order) => (
        <WorkOrderCard key={order.id} order={order} />
      ))}
      {data?.total === 0 && <Typography.Text type="secondary">{t('nothingHere')}</Typography.Text>}
      {data && data.total > data.list.length && (
        <PageLink to={wholeList}>{t('seeAll', { total: data.total })}</PageLink>
      )}
    </section>
  );
}

/** A card moves by having its step recorded, not by being dragged: every step has facts to fill in. */
export default function WorkOrderBoardPage(): ReactNode {
  const t = useText();
  const list = useList(listWorkOrders, { stage: 'open' });
  return (
    <Page>
      <HeadCard title={t('board')} actions={<Toolbar filters={list.filters} selected={[]} />}>
        <FilterBar list={list} filters={useFilters()} />
      </HeadCard>
      <div className={styles.board}>
        {[...OPEN_STAGES, 'done' as const].map((stage) => (
          <Lane key={stage} stage={stage} filters={list.filters} />
        ))}
      </div>
    </Page>
  );
}
