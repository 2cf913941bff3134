import type { ReactNode } from 'react';
import { listFileTransfers } from '../../../../contract/commands/maintenance';
import { pileWordsIn } from '../../../../contract/commands/pile-words';
import { dateTime } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useList } from '../../../kit/list/use-list';
import { useLanguage } from '../../../kit/text';
import { KIND_LABELS, STAGE_LABELS } from './file-transfers';
import { useText } from './text';

export function FileTransferTable(): ReactNode {
  const t = useText();
  const language = useLanguage();
  return (
    <DataTable
      title={t('fileTransfers')}
      summary={t('fileTransfersHelp')}
      list={useList(listFileTransfers)}
      columns={[
        { field: 'pileCode', title: t('pile'), filter: 'text', link: ({ pileId }) => ['pile', pileId] },
        { field: 'kind', title: t('kind'), labels: KIND_LABELS, filter: 'select' },
        { field: 'stage', title: t('stage'), labels: STAGE_LABELS, filter: 'select' },
        { field: 'detail', title: t('pileWord'), format: (said) => pileWordsIn(language, said) },
        { field: 'firmwareBefore', title: t('before') },
        { field: 'firmwareNow', title: t('after') },
        { field: 'url', title: t('address'), width: 300 },
        { field: 'fileName', title: t('fileName'), hidden: true },
        { field: 'updatedAt', title: t('updatedAt'), format: dateTime },
      ]}
      empty={t('noFileTransfers')}
    />
  );
}
