import type { ReactNode } from 'react';
import { pileWordsIn } from '../../../contract/commands/pile-words';
import type { OrderDetail } from '../../../contract/orders/orders';
import { Facts } from '../../kit/display/Facts';
import { RecordLink } from '../../kit/display/RecordLink';
import { dateTime, kwh } from '../../kit/format';
import { useLanguage } from '../../kit/text';
import { startOf } from './OrderTable';
import { useText } from './text';

export function OrderFacts({ order }: { order: OrderDetail }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const pile = (
    <RecordLink to="pile" id={order.pileId}>
      {order.pileCode}
    </RecordLink>
  );
  const owner = (
    <RecordLink to="owner" id={order.ownerId}>
      {order.ownerName}
    </RecordLink>
  );
  return (
    <Facts
      items={[
        [t('pile'), pile],
        [t('connector'), order.connector],
        [t('owner'), owner],
        [t('car'), order.carName],
        [t('startMethod'), [startOf(order)[language], order.tag].filter(Boolean).join(' ')],
        [t('startedAt'), dateTime(order.startedAt)],
        [t('endedAt'), order.endedAt && !order.flags.includes('endMissing') ? dateTime(order.endedAt) : null],
        !order.imported && [t('meterStart'), order.meterStartWh === null ? null : kwh(order.meterStartWh)],
        !order.imported && [t('meterStop'), order.meterStopWh === null ? null : kwh(order.meterStopWh)],
        [t('stopReason'), order.stopReason && pileWordsIn(language, order.stopReason)],
      ]}
    />
  );
}
