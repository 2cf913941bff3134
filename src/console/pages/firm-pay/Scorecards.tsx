import type { ReactNode } from 'react';
import { listScorecards, type Scorecard } from '../../../contract/firm-pay/scorecards';
import { REPAIRED_WITHIN_DAYS } from '../../../contract/work-orders/work-steps';
import { PageLink } from '../../kit/display/PageLink';
import type { Quantity } from '../../kit/format';
import { BLANK, inDays, inHours } from '../../kit/format';
import type { Column } from '../../kit/list/columns';
import { DataTable } from '../../kit/list/DataTable';
import { useClientFilter } from '../../kit/list/party-columns';
import type { Params } from '../../kit/list/use-list';
import { useEmbeddedList } from '../../kit/list/use-list';
import { useText } from './text';

export function Scorecards({ firmId }: { firmId?: number }): ReactNode {
  const t = useText();
  const list = useEmbeddedList(listScorecards, firmId ? { firmId } : {});
  function ordersOf({ id }: Scorecard, more: Params): string {
    const query = Object.entries({ ...list.filters, firmId: id, kind: 'install', stage: 'done', ...more }).filter(
      ([, value]) => value,
    );
    return `/service/workOrders?${new URLSearchParams(query as string[][])}`;
  }
  function mean(field: 'contactMs' | 'workMs', title: string, format: Quantity): Column<Scorecard> {
    const render = (card: Scorecard): ReactNode => {
      const value = card[field];
      const hint = field === 'contactMs' ? t('contacted', card) : undefined;
      return value === null ? (
        BLANK
      ) : (
        <PageLink to={ordersOf(card, { sortBy: field, sortOrder: 'desc' })} title={hint}>
          {format(value)}
        </PageLink>
      );
    };
    return { field, title, format, render };
  }
  /** A rate leads to the work orders that spoil it, since those are what one looks for. */
  function rate(key: 'onTime' | 'firstPass' | 'repaired', outcome: string): Column<Scorecard> {
    const words = (card: Scorecard): string | null =>
      card.installations
        ? `${Math.round((card[key] / card.installations) * 100)}% (${card[key]}/${card.installations})`
        : null;
    const isFlawless = (card: Scorecard): boolean => key !== 'repaired' && card[key] === card.installations;
    const render = (card: Scorecard): ReactNode =>
      card.installations ? (
        <PageLink to={ordersOf(card, { outcome: isFlawless(card) ? key : outcome })}>{words(card)}</PageLink>
      ) : (
        BLANK
      );
    return { key, title: t(key, { days: REPAIRED_WITHIN_DAYS }), exported: words, render };
  }
  return (
    <DataTable
      title={t('scorecards')}
      summary={t('scorecardHelp')}
      list={list}
      columns={[
        {
          field: 'firmName',
          title: t('firm'),
          render: ({ id, firmName }) => <PageLink to={`/service/firms/${id}`}>{firmName}</PageLink>,
        },
        {
          field: 'installations',
          title: t('installations'),
          render: (card) => <PageLink to={ordersOf(card, {})}>{card.installations}</PageLink>,
        },
        mean('contactMs', t('contactTook'), inHours),
        mean('workMs', t('workTook'), inDays),
        rate('onTime', 'late'),
        rate('firstPass', 'returned'),
        rate('repaired', 'repaired'),
      ]}
      filters={[{ name: 'endedFrom', untilName: 'endedTo', title: t('passedOn') }, ...useClientFilter()]}
      empty={t('noFirms')}
    />
  );
}
