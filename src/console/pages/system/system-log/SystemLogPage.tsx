import type { ReactNode } from 'react';
import { listLog } from '../../../../contract/system/system-log';
import { BLANK, dateTime } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useTableHeight } from '../../../kit/list/table-height';
import { useList } from '../../../kit/list/use-list';
import { useLanguage } from '../../../kit/text';
import { LogDialog } from './LogDialog';
import { detailsOf, RESULTS, subjectOf, TYPES } from './labels';
import { useText } from './text';

const ONE_LINE = { maxWidth: 260, overflow: 'hidden', textOverflow: 'ellipsis' };

export default function SystemLogPage(): ReactNode {
  const t = useText();
  const language = useLanguage();
  return (
    <DataTable
      title={t('log')}
      summary={t('summary')}
      list={useList(listLog)}
      height={useTableHeight(2)}
      columns={[
        { field: 'datetime', title: t('time'), format: dateTime, filter: { name: 'from', untilName: 'to' } },
        { field: 'account', title: t('account'), width: 160, filter: 'text' },
        { field: 'description', title: t('action') },
        {
          field: 'subject',
          title: t('subject'),
          width: 180,
          filter: 'text',
          render: (line) => subjectOf(line) ?? BLANK,
          exported: subjectOf,
        },
        { field: 'executeResult', title: t('result'), labels: RESULTS, filter: 'select' },
        {
          key: 'story',
          title: t('what'),
          render: (line) => <div style={ONE_LINE}>{detailsOf(line, language) || BLANK}</div>,
          exported: (line) => detailsOf(line, language),
        },
        { field: 'type', title: t('type'), labels: TYPES, filter: 'select', hidden: true },
        { field: 'ip', title: t('ip'), filter: 'text' },
        { field: 'action', title: t('endpoint'), hidden: true },
        { field: 'status', title: t('status'), hidden: true },
      ]}
      actions={[{ label: t('details'), dialog: (line) => <LogDialog line={line} /> }]}
      empty={t('empty')}
    />
  );
}
