import type { ReactNode } from 'react';
import { deleteOwners, editOwner, listOwners, type Owner } from '../../../contract/owners/owners';
import { PageLink } from '../../kit/display/PageLink';
import { count, dateMinute } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useClientColumn, usePlaceFilters } from '../../kit/list/party-columns';
import { useTableHeight } from '../../kit/list/table-height';
import { useList } from '../../kit/list/use-list';
import { OwnerDialog } from './OwnerDialog';
import { useText } from './text';

export default function OwnerListPage(): ReactNode {
  const t = useText();
  const [clientColumn, placeFilters] = [useClientColumn<Owner>(), usePlaceFilters()];
  return (
    <DataTable
      title={t('owners')}
      list={useList(listOwners)}
      height={useTableHeight(2)}
      columns={[
        { field: 'name', title: t('name'), filter: 'text', width: 260, link: ({ id }) => ['owner', id] },
        { field: 'phone', title: t('phone'), filter: { title: t('phoneFilter') } },
        { field: 'pileCount', title: t('piles'), format: count },
        { field: 'carCount', title: t('cars'), format: count },
        { field: 'cardCount', title: t('cards'), format: count },
        { field: 'note', title: t('note'), width: 280 },
        ...clientColumn,
        { field: 'createdAt', title: t('createdAt'), format: dateMinute },
      ]}
      filters={placeFilters}
      toolbar={<PageLink to="/charging/calls">{t('allCalls')}</PageLink>}
      editing={{ need: editOwner, addLabel: t('addOwner'), dialog: (owner) => <OwnerDialog owner={owner} /> }}
      deleting={{ endpoint: deleteOwners, nameOf: (owner) => owner.name }}
      empty={t('noOwners')}
    />
  );
}
