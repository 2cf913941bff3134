import type { ReactNode } from 'react';
import { listRefusedStarts, START_REFUSALS } from '../../../../contract/orders/refused-starts';
import { dateTime } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import type { List } from '../../../kit/list/use-list';
import { useEmbeddedList } from '../../../kit/list/use-list';
import { useText } from './text';

export function RefusedStartTable({ list }: { list: List<typeof listRefusedStarts> }): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={t('title')}
      list={list}
      unfiltered={list.embedded}
      columns={[
        { field: 'at', title: t('at'), format: dateTime, filter: { name: 'from', untilName: 'to' } },
        {
          field: 'pileCode',
          title: t('pile'),
          filter: 'text',
          hidden: list.embedded,
          link: ({ pileId }) => ['pile', pileId],
        },
        { field: 'tag', title: t('tag'), filter: 'text' },
        { field: 'reason', title: t('reason'), labels: START_REFUSALS, filter: 'select', width: 360 },
      ]}
      empty={t('empty')}
    />
  );
}

export function RefusedStartsOf({ pileId }: { pileId: number }): ReactNode {
  return <RefusedStartTable list={useEmbeddedList(listRefusedStarts, { pileId })} />;
}
