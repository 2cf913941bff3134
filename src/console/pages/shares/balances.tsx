import type { ReactNode } from 'react';
import { listOwners } from '../../../contract/owners/owners';
import { listBalances } from '../../../contract/shares/ledger';
import { useApi } from '../../kit/api/hooks';
import { useCan } from '../../kit/Can';
import { PageLink } from '../../kit/display/PageLink';
import { yuan } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList } from '../../kit/list/use-list';
import { useText } from './text';

const STANDING_LABELS = {
  owes: { zh: '欠平台', en: 'Owes the platform' },
  isOwed: { zh: '平台欠其', en: 'Is owed' },
};

const sharingOf = (ownerId: number): string => `/charging/owners/${ownerId}?tab=shares`;

export function BalanceTable(): ReactNode {
  const t = useText();
  const mayOpenOwners = useCan()(listOwners);
  const list = useEmbeddedList(listBalances);
  const totals = list.query.data?.totals;
  return (
    <DataTable
      title={t('balances')}
      list={list}
      summary={
        totals &&
        t('ledgerTotals', {
          cash: yuan(totals.cashFen),
          owes: yuan(totals.owesFen),
          isOwed: yuan(totals.isOwedFen),
          income: yuan(totals.incomeFen),
        })
      }
      columns={[
        {
          field: 'name',
          title: t('person'),
          filter: 'text',
          render: ({ id, name }) => (mayOpenOwners ? <PageLink to={sharingOf(id)}>{name}</PageLink> : name),
        },
        { field: 'owesFen', title: t('owes'), format: yuan },
        { field: 'isOwedFen', title: t('isOwed'), format: yuan },
        { field: 'netFen', title: t('net'), format: yuan },
      ]}
      filters={[{ name: 'standing', title: t('standing'), labels: STANDING_LABELS }]}
      empty={t('allSquare')}
    />
  );
}

/** For the head of an owner's page: what they owe and are owed, if anything. */
export function useBalanceFact(personId: number): [label: string, value: ReactNode] | false {
  const t = useText();
  const balance = useApi(listBalances, { personId }, { enabled: useCan()(listBalances) }).data?.list[0];
  if (!balance) return false;
  const parts = [
    balance.owesFen && t('owesAmount', { amount: yuan(balance.owesFen) }),
    balance.isOwedFen && t('isOwedAmount', { amount: yuan(balance.isOwedFen) }),
  ];
  const link = (
    <PageLink replace to={sharingOf(personId)}>
      {parts.filter(Boolean).join(' · ')}
    </PageLink>
  );
  return [t('balance'), link];
}
