import { Alert, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import type * as z from 'zod';
import type { Effect } from '../../../contract/corrections/effect';
import type { Endpoint } from '../../../contract/kernel/endpoint';
import { dateMinute, yuan } from '../../kit/format';
import { Totals, useFigureChanges } from './FigureChanges';
import { PreviewDialog, type PreviewProps } from './PreviewDialog';
import { useText } from './text';

function AffectedOrder({ order }: { order: Effect['list'][number] }): ReactNode {
  const t = useText();
  const changes = useFigureChanges()(order);
  const { before, after } = order;
  const heading = [t('order', { id: order.id }), dateMinute(order.startedAt), before.payerName];
  return (
    <Flex vertical role="listitem">
      <strong>{heading.filter(Boolean).join(' · ')}</strong>
      {changes.map((line) => (
        <div key={line}>{line}</div>
      ))}
      {order.isClosed && <Typography.Text type="secondary">{t('closedNote')}</Typography.Text>}
      {order.paidFen !== 0 && (before.amountFen !== after.amountFen || before.payerId !== after.payerId) && (
        <Typography.Text type="secondary">{t('paidNote', { yuan: yuan(order.paidFen) })}</Typography.Text>
      )}
    </Flex>
  );
}

function EffectView({ effect }: { effect: Effect }): ReactNode {
  const t = useText();
  const { orders, list, notes } = effect;
  return (
    <>
      {notes.map((note) => (
        <Alert key={note} type="info" showIcon title={note} />
      ))}
      {orders ? <Totals {...effect} /> : <div>{t('noOrders')}</div>}
      {orders > 0 && (
        <Flex vertical gap="small" role="list">
          {list.map((order) => (
            <AffectedOrder key={order.id} order={order} />
          ))}
        </Flex>
      )}
      {orders > list.length && <div>{t('more', { total: orders - list.length })}</div>}
    </>
  );
}

/** For an action whose `preview` returns an `Effect`, and whose `endpoint` takes its digest as `shown`. */
export function EffectDialog<P extends Endpoint<z.ZodType, typeof Effect>, E extends Endpoint>(
  props: PreviewProps<P, E>,
): ReactNode {
  return (
    <PreviewDialog
      {...props}
      view={(effect) => <EffectView effect={effect as Effect} />}
      proofOf={(effect) => ({ shown: (effect as Effect).digest })}
    />
  );
}
