import { Typography } from 'antd';
import type { ReactNode } from 'react';
import type { WorkOrder } from '../../../contract/work-orders/work-orders';
import { installerOf } from '../../../contract/work-orders/work-orders';
import { KIND_NAMES } from '../../../contract/work-orders/work-words';
import { PageLink } from '../../kit/display/PageLink';
import { useSay } from '../../kit/text';
import { pathOf } from './labels';
import { TimeLeft } from './TimeLeft';
import styles from './work-orders.module.css';

export function WorkOrderCard({ order }: { order: WorkOrder }): ReactNode {
  const say = useSay();
  const { id, kind, ownerName, pileCode, regionName, assigneeName } = order;
  const lines = [[ownerName, pileCode], [regionName], [installerOf(order), assigneeName]].map((parts) =>
    parts.filter(Boolean).join(' · '),
  );
  return (
    <PageLink to={pathOf(id)} className={styles.card}>
      <span className={styles.cardHead}>
        <strong>
          {say(KIND_NAMES[kind])} {id}
        </strong>
        <TimeLeft order={order} />
      </span>
      <span>{lines[0]}</span>
      <Typography.Text type="secondary">{lines[1]}</Typography.Text>
      <Typography.Text type="secondary">{lines[2]}</Typography.Text>
    </PageLink>
  );
}
