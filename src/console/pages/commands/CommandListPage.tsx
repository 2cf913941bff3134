import type { ReactNode } from 'react';
import { listCommands } from '../../../contract/commands/commands';
import { COMMAND_ACTION_LABELS, COMMAND_STATUS_LABELS } from '../../kit/charging/labels';
import { dateTime } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useList } from '../../kit/list/use-list';
import { useText } from './text';

const FAILED_LABELS = {
  true: { zh: '只看失败的', en: 'Only failed' },
  false: { zh: '不看失败的', en: 'All but failed' },
};

export default function CommandListPage(): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={t('commands')}
      list={useList(listCommands)}
      filters={[{ name: 'failed', title: t('failed'), labels: FAILED_LABELS }]}
      columns={[
        { field: 'pileCode', title: t('pile'), filter: 'text', link: ({ pileId }) => ['pile', pileId] },
        { field: 'action', title: t('command'), labels: COMMAND_ACTION_LABELS, filter: 'select' },
        { field: 'parameters', title: t('parameters'), width: 220 },
        { field: 'status', title: t('result'), labels: COMMAND_STATUS_LABELS, filter: 'select' },
        { field: 'explanation', title: t('detail'), width: 240 },
        { field: 'createdBy', title: t('by') },
        { field: 'createdAt', title: t('time'), format: dateTime, filter: { name: 'from', untilName: 'to' } },
      ]}
      empty={t('noCommands')}
    />
  );
}
