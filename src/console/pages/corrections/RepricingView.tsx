import { Alert, Progress } from 'antd';
import { type ReactNode, useEffect } from 'react';
import {
  getRepricing,
  type ItemOutcome,
  listRepricingItems,
  type Repricing,
} from '../../../contract/corrections/repricing';
import { useApi } from '../../kit/api/hooks';
import type { Labels } from '../../kit/display/StatusTag';
import { dateMinute, yuan } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList } from '../../kit/list/use-list';
import { Totals } from './FigureChanges';
import { useText } from './text';

const OUTCOME_LABELS: Labels<ItemOutcome> = {
  waiting: { zh: '等待中', en: 'Waiting', tone: 'idle' },
  done: { zh: '已重算', en: 'Repriced', tone: 'good' },
  skipped: { zh: '已跳过', en: 'Skipped', tone: 'warning' },
};
const CLOSED_LABELS = { true: { zh: '是', en: 'Yes' }, false: { zh: '否', en: 'No' } };

export function percentDone({ status, orders, done, skipped }: Repricing): number {
  return status === 'done' ? 100 : Math.min(99, Math.floor((100 * (done + skipped)) / (orders || 1)));
}

function Items({ repricing: { id, status } }: { repricing: Repricing }): ReactNode {
  const t = useText();
  const outcome = { field: 'outcome', title: t('outcome'), labels: OUTCOME_LABELS } as const;
  return (
    <DataTable
      title={t('items')}
      list={useEmbeddedList(listRepricingItems, { repricingId: id })}
      columns={[
        { field: 'id', title: t('number'), link: (item) => ['order', item.id] },
        { field: 'pileCode', title: t('pile') },
        { field: 'startedAt', title: t('startedAt'), format: dateMinute },
        { field: 'payerName', title: t('payer') },
        { field: 'beforeFen', title: t('before'), format: yuan },
        { field: 'afterFen', title: t('after'), format: yuan },
        { field: 'isClosed', title: t('closed'), labels: CLOSED_LABELS },
        { field: 'paidFen', title: t('paid'), format: yuan, hidden: true },
        ...(status === 'previewed' ? [] : [outcome]),
      ]}
      unfiltered
      empty={t('noOrders')}
    />
  );
}

/** A repricing or its preview, kept up to date while it is worked on. */
export function RepricingView({ first, onReady }: { first: Repricing; onReady?(isReady: boolean): void }): ReactNode {
  const t = useText();
  const repricing = useApi(getRepricing, { id: first.id }).data ?? first;
  const { status, orders, beforeFen, afterFen, examined, covered, kept, skipped } = repricing;
  useEffect(() => onReady?.(status !== 'previewing'), [status, onReady]);

  if (orders === null || beforeFen === null || afterFen === null) {
    const words = t('examining', { examined, covered });
    return (
      <div>
        {words}
        <Progress aria-label={words} percent={Math.min(99, Math.floor((100 * examined) / (covered || 1)))} />
      </div>
    );
  }
  return (
    <>
      {status !== 'previewed' && <Progress aria-label={t('progress')} percent={percentDone(repricing)} />}
      {status === 'running' && <div>{t('runningHelp')}</div>}
      <Totals {...{ orders, beforeFen, afterFen }} />
      {kept > 0 && <Alert type="info" showIcon title={t('keptNote', { total: kept })} />}
      {skipped > 0 && <Alert type="warning" showIcon title={t('skippedNote', { total: skipped })} />}
      <Items repricing={repricing} />
    </>
  );
}
