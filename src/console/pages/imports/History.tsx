import type { ReactNode } from 'react';
import type { ImportKind } from '../../../contract/imports/import-fields';
import { listImports } from '../../../contract/imports/imports';
import { count, dateMinute } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList } from '../../kit/list/use-list';
import { RUN_STATUSES } from './RunReport';
import { useText } from './text';

export function History({ kind, onOpen }: { kind: ImportKind; onOpen(id: number): void }): ReactNode {
  const t = useText();
  const list = useEmbeddedList(listImports, { kind });

  function open(id: number): void {
    onOpen(id);
    window.scrollTo({ top: 0 });
  }

  return (
    <DataTable
      title={t('history')}
      list={list}
      columns={[
        { field: 'createdAt', title: t('time'), format: dateMinute },
        { field: 'fileName', title: t('file'), width: 280 },
        { field: 'status', title: t('status'), labels: RUN_STATUSES },
        { field: 'added', title: t('added'), format: count },
        { field: 'updated', title: t('known'), format: count },
        { field: 'rejected', title: t('rejected'), format: count },
        { field: 'keysWaiting', title: t('keysLeft'), format: count },
      ]}
      actions={[{ label: t('open'), onClick: ({ id }) => open(id) }]}
      empty={t('noHistory')}
    />
  );
}
