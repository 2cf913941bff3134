import type { ReactNode } from 'react';
import { deleteSupplies, editSupply, type listSupplies } from '../../../contract/supplies/supplies';
import { count } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import type { List } from '../../kit/list/use-list';
import { SAFETY_LABELS } from './labels';
import { ListedSupplyDialog, SupplyDialog } from './SupplyDialog';
import { useText } from './text';

export function SupplyTable({ title, list }: { title: string; list: List<typeof listSupplies> }): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={title}
      list={list}
      columns={[
        { field: 'name', title: t('name'), filter: 'text', link: ({ id }) => ['supply', id] },
        { field: 'parentName', title: t('parent'), link: ({ parentId }) => ['supply', parentId] },
        { field: 'isSafe', title: t('status'), labels: SAFETY_LABELS },
        { field: 'maxAmps', title: t('maxAmps'), format: count },
        { field: 'loadAmps', title: t('loadAmps'), format: count },
        { field: 'pileCount', title: t('pileCount'), format: count },
        { field: 'chargingCount', title: t('charging'), format: count },
        { field: 'queuedCount', title: t('queued'), format: count },
      ]}
      editing={{
        need: editSupply,
        addLabel: t('add'),
        dialog: (supply) => (supply ? <ListedSupplyDialog id={supply.id} /> : <SupplyDialog />),
      }}
      deleting={{ endpoint: deleteSupplies, nameOf: ({ name }) => name }}
      empty={t('empty')}
    />
  );
}
