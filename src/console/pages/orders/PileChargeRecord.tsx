import { Typography } from 'antd';
import type { ReactNode } from 'react';
import type { OrderDetail } from '../../../contract/orders/orders';
import { Copyable } from '../../kit/display/Copyable';
import { yuan } from '../../kit/format';
import { useText } from './text';

/**
 * The pile's own record of a charge: its amount compared with our bill, its id for the charge, and any unreadable
 * record.
 */
export function PileChargeRecord({ order }: { order: OrderDetail }): ReactNode {
  const t = useText();
  const { amountFen, pileAmountFen, pileRef, unreadableRecord } = order;
  const moreFen = (pileAmountFen ?? 0) - (amountFen ?? 0);
  const comparison = (moreFen > 0 && 'pileAmountMore') || (moreFen < 0 && 'pileAmountLess') || 'pileAmount';
  return (
    <>
      {pileAmountFen !== null && (
        <div>
          {t(amountFen === null ? 'pileAmountOnly' : comparison, {
            amount: yuan(pileAmountFen),
            difference: yuan(Math.abs(moreFen)),
          })}
        </div>
      )}
      {pileRef && (
        <Typography.Text type="secondary" style={{ overflowWrap: 'anywhere' }}>
          {t('pileRef')}: {pileRef}
        </Typography.Text>
      )}
      {unreadableRecord && (
        <details>
          <summary>{t('rawRecord')}</summary>
          <Copyable>{unreadableRecord}</Copyable>
        </details>
      )}
    </>
  );
}
