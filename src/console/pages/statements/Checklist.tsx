import { Alert } from 'antd';
import type { ReactNode } from 'react';
import { listOrders, listUnmatchedStops } from '../../../contract/orders/orders';
import { listGuestOrders } from '../../../contract/shares/shares';
import { getClosingChecklist } from '../../../contract/statements/statements';
import { useApi } from '../../kit/api/hooks';
import { useCan } from '../../kit/Can';
import { Loaded } from '../../kit/display/Loaded';
import { PageLink } from '../../kit/display/PageLink';
import { count } from '../../kit/format';
import { useText } from './text';

/** Each item with the list in which it is mended. Pricing needs nobody. */
const ITEMS = [
  { name: 'inReview', list: { need: listOrders, path: '/charging/orders?status=review' } },
  { name: 'stillOpen', list: { need: listOrders, path: '/charging/orders?status=charging' } },
  { name: 'unmatchedStops', list: { need: listUnmatchedStops, path: '/charging/unmatchedStops?dismissed=false' } },
  { name: 'unpaidGuestOrders', list: { need: listGuestOrders, path: '/billing/guestOrders?state=unpaid' } },
  { name: 'overpayments', list: { need: listGuestOrders, path: '/billing/payments?tab=debts' } },
  { name: 'beingPriced', list: undefined },
] as const;

/** What should be settled before a month is closed. `onLeave` is called when one of its links is followed. */
export function Checklist({ month, onLeave }: { month: string; onLeave?(): void }): ReactNode {
  const t = useText();
  const can = useCan();
  return (
    <Loaded query={useApi(getClosingChecklist, { month }, { quiet: true })}>
      {({ lastDay, ...counts }) => {
        const items = ITEMS.filter(({ name }) => counts[name] > 0).map(({ name, list }) => {
          const words = t(name, { total: count(counts[name]) });
          return (
            <div key={name}>
              {list && can(list.need) ? (
                <PageLink to={`${list.path}&to=${lastDay}`} onClick={onLeave} style={{ textDecoration: 'underline' }}>
                  {words}
                </PageLink>
              ) : (
                words
              )}
              {' · '}
              {t(`${name}Help`)}
            </div>
          );
        });
        return items.length ? (
          <Alert type="warning" role="note" showIcon title={t('checklist')} description={items} />
        ) : (
          <Alert type="success" role="note" showIcon title={t('allSettled', { day: lastDay })} />
        );
      }}
    </Loaded>
  );
}
