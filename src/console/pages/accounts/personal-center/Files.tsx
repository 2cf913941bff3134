import type { ReactNode } from 'react';
import { deleteFiles, FILE_QUOTA, listFiles, MIB } from '../../../../contract/files/files';
import { ConfirmDialog } from '../../../kit/dialog/ConfirmDialog';
import { dateMinute, quantity } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useEmbeddedList } from '../../../kit/list/use-list';
import { useText } from './text';

const kib = quantity(1024, 1);
const mib = quantity(MIB, 1);

export function Files(): ReactNode {
  const t = useText();
  const list = useEmbeddedList(listFiles);
  const { data } = list.query;
  return (
    <DataTable
      title={t('files')}
      summary={data && t('used', { used: mib(data.usedBytes), quota: FILE_QUOTA.bytes / MIB })}
      list={list}
      columns={[
        {
          field: 'name',
          title: t('fileName'),
          width: 420,
          render: ({ name, url }) => (
            <a href={url} target="_blank" rel="noreferrer">
              {name}
            </a>
          ),
        },
        { field: 'size', title: t('size'), format: kib },
        { field: 'createdAt', title: t('uploadedAt'), format: dateMinute },
      ]}
      actions={[
        {
          label: t('delete'),
          danger: true,
          dialog: ({ id, name }) => (
            <ConfirmDialog endpoint={deleteFiles} input={{ ids: [id] }} okText={t('delete')} danger>
              {t('deleteAsk', { name })}
            </ConfirmDialog>
          ),
        },
      ]}
      empty={t('noFiles')}
    />
  );
}
