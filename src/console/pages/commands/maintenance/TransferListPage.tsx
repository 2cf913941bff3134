import type { ReactNode } from 'react';
import { listTransfers } from '../../../../contract/commands/maintenance';
import { dateTime } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useList } from '../../../kit/list/use-list';
import { useText } from './text';
import { KIND_LABELS, STAGE_LABELS } from './transfers';

export default function TransferListPage(): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={t('transfers')}
      summary={t('transfersHelp')}
      list={useList(listTransfers)}
      columns={[
        { field: 'pileCode', title: t('pile'), filter: 'text', link: ({ pileId }) => ['pile', pileId] },
        { field: 'kind', title: t('kind'), labels: KIND_LABELS, filter: 'select' },
        { field: 'stage', title: t('stage'), labels: STAGE_LABELS, filter: 'select' },
        { field: 'detail', title: t('pileWord') },
        { field: 'firmwareBefore', title: t('before') },
        { field: 'firmwareNow', title: t('after') },
        { field: 'url', title: t('address'), width: 300 },
        { field: 'fileName', title: t('fileName'), hidden: true },
        { field: 'updatedAt', title: t('updatedAt'), format: dateTime },
      ]}
      empty={t('noTransfers')}
    />
  );
}
