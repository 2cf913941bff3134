import { Checkbox, Form, Typography } from 'antd';
import type { ReactNode } from 'react';
import { correctOrder, previewCorrection } from '../../../contract/corrections/corrections';
import type { OrderDetail } from '../../../contract/orders/orders';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import type { Values } from '../../kit/form/values';
import { BLANK, kwh, yuan } from '../../kit/format';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { OwnerPicker, TariffPicker } from '../../kit/pickers/record-pickers';
import { EffectDialog } from './EffectDialog';
import { ReasonField } from './PreviewDialog';
import { useText } from './text';

function EnergyField({ order }: { order: OrderDetail }): ReactNode {
  const t = useText();
  const usesMeter = Form.useWatch<boolean | undefined>('useMeter');
  return (
    <div>
      {!usesMeter && (
        <Field name="energyWh" label={t('energy')} extra={t('now', { value: kwh(order.energyWh) })}>
          <NumberInput unit={kwh} />
        </Field>
      )}
      {order.flags.includes('settled') && !order.readingsPruned && (
        <Field name="useMeter" valuePropName="checked">
          <Checkbox>{t('useMeter')}</Checkbox>
        </Field>
      )}
    </div>
  );
}

export function CorrectDialog({ order }: { order: OrderDetail }): ReactNode {
  const t = useText();
  const isAmountSet = order.flags.includes('amountSet');
  const now = (value: string | null | undefined): string => t('now', { value: value ?? BLANK });

  /** An empty field keeps its figure, so it is left out. Only an amount that was set by hand can be cleared. */
  function toInput({ useMeter, energyWh, amountFen, ...others }: Values): Values {
    const energy = useMeter ? { energyWh: null } : typeof energyWh === 'number' && { energyWh };
    return { ...others, ...energy, ...((isAmountSet || typeof amountFen === 'number') && { amountFen }) };
  }

  return (
    <EffectDialog
      title={t('correctTitle', { id: order.id })}
      okText={t('correctNow')}
      preview={previewCorrection}
      endpoint={correctOrder}
      fixed={{ id: order.id }}
      initial={isAmountSet ? { amountFen: order.amountFen } : {}}
      toInput={toInput}
    >
      <Typography.Paragraph>{t('correctHelp')}</Typography.Paragraph>
      <FieldRow>
        <EnergyField order={order} />
        <Field name="amountFen" label={t('amount')} extra={`${now(yuan(order.amountFen ?? 0))} · ${t('amountHelp')}`}>
          <NumberInput unit={yuan} />
        </Field>
      </FieldRow>
      <Field name="tariffId" label={t('tariff')} extra={now(order.tariff?.name)}>
        <TariffPicker />
      </Field>
      <Field name="payerId" label={t('payer')} extra={`${now(order.guestName ?? order.ownerName)} · ${t('payerHelp')}`}>
        <OwnerPicker />
      </Field>
      <ReasonField />
    </EffectDialog>
  );
}
