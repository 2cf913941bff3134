import { Button, Card, Flex, Radio } from 'antd';
import type { ReactNode } from 'react';
import {
  customerDueFen,
  recordCustomerPayment,
  recordCustomerRefund,
  setFee,
} from '../../../contract/work-orders/payments';
import { useCan } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Facts } from '../../kit/display/Facts';
import { Field } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { yuan } from '../../kit/format';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { useSession } from '../../kit/session';
import { METHOD_LABELS, useOptions } from './labels';
import type { StepProps } from './step-parts';
import { NoteField } from './step-parts';
import { useText } from './text';

function PaymentDialog({ order, isRefund }: StepProps & { isRefund: boolean }): ReactNode {
  const t = useText();
  const dueFen = customerDueFen(order) * (isRefund ? -1 : 1);
  return (
    <FormDialog
      title={t(isRefund ? 'refund' : 'pay')}
      endpoint={isRefund ? (recordCustomerRefund as unknown as typeof recordCustomerPayment) : recordCustomerPayment}
      fixed={{ id: order.id, version: order.version }}
      initial={{ amountFen: dueFen > 0 ? dueFen : undefined }}
    >
      <Field name="amountFen" label={t('amount')}>
        <NumberInput unit={yuan} />
      </Field>
      <Field name="method" label={t('method')}>
        <Radio.Group options={useOptions(METHOD_LABELS)} />
      </Field>
      <NoteField label={t(isRefund ? 'reason' : 'note')} />
    </FormDialog>
  );
}

function FeeDialog({ order: { id, version, feeFen } }: StepProps): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('setFee')} endpoint={setFee} fixed={{ id, version }} initial={{ feeFen }}>
      <Field name="feeFen" label={t('fee')} extra={t('setFeeHelp', { amount: yuan(feeFen ?? 0) })}>
        <NumberInput unit={yuan} />
      </Field>
      <NoteField name="reason" label={t('reason')} />
    </FormDialog>
  );
}

/** What the customer owes and has paid. There is none until something has been priced. */
export function MoneyCard({ order }: StepProps): ReactNode {
  const [t, can, dialog] = [useText(), useCan(), useDialog()];
  const { clientId, firmId } = useSession();
  const { quoteFen, feeFen, paidFen, extras, stage, coveredUntil } = order;
  if (quoteFen === null && (feeFen === null || coveredUntil)) return null;
  const dueFen = customerDueFen(order);
  const button = (name: 'pay' | 'refund' | 'setFee', form: ReactNode): ReactNode => (
    <Button onClick={() => dialog.show(form)}>{t(name)}</Button>
  );
  const lines = extras.map(({ name, quantity, unit, amountFen }, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: one item may be on the bill twice, and the lines never move
    <div key={index}>
      {name} {quantity} {unit} · {yuan(amountFen)}
    </div>
  ));
  return (
    <Card role="region" aria-label={t('money')} title={t('money')}>
      <Flex vertical gap="middle">
        <Facts
          items={[
            quoteFen !== null && [t('quote'), yuan(quoteFen)],
            order.agreedFen !== null && [t('agreed'), yuan(order.agreedFen)],
            [t('fee'), feeFen === null ? null : yuan(feeFen)],
            [t('paid'), yuan(paidFen)],
            [t(dueFen < 0 ? 'overpaid' : 'due'), yuan(Math.abs(dueFen))],
            lines.length > 0 && [t('extras'), lines],
          ]}
        />
        {clientId === null && can(recordCustomerPayment) && (
          <Flex wrap gap="small">
            {dueFen > 0 && button('pay', <PaymentDialog order={order} isRefund={false} />)}
            {paidFen > 0 &&
              (firmId === null || stage !== 'done') &&
              button('refund', <PaymentDialog order={order} isRefund />)}
            {stage === 'done' && firmId === null && can(setFee) && button('setFee', <FeeDialog order={order} />)}
          </Flex>
        )}
      </Flex>
      {dialog.element}
    </Card>
  );
}
