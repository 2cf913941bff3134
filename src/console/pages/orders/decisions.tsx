import { Alert, Input, Typography } from 'antd';
import type { ReactNode } from 'react';
import { endOrder, type OrderDetail, settleOrder } from '../../../contract/orders/orders';
import { Field } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { kwh } from '../../kit/format';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { TariffPicker } from '../../kit/pickers/record-pickers';
import { useText } from './text';

/** The endpoint's limit on settled energy, converted from Wh. */
const MOST_KWH = 10_000;

function ReasonField(): ReactNode {
  const t = useText();
  return (
    <Field name="reason" label={t('reason')} extra={t('reasonHelp')}>
      <Input.TextArea rows={2} />
    </Field>
  );
}

export function SettleDialog({ order }: { order: OrderDetail }): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('settle')} okText={t('settleNow')} endpoint={settleOrder} fixed={{ id: order.id }}>
      <Field
        name="energyWh"
        label={t('energyToBill')}
        extra={t('energyToBillHelp', { kwh: kwh(order.energyWh), most: MOST_KWH })}
      >
        <NumberInput unit={kwh} placeholder={kwh(order.energyWh)} />
      </Field>
      {!order.tariff && (
        <Field name="tariffId" label={t('tariff')} required>
          <TariffPicker />
        </Field>
      )}
      <ReasonField />
    </FormDialog>
  );
}

export function EndDialog({ order }: { order: OrderDetail }): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('end')} okText={t('endNow')} endpoint={endOrder} fixed={{ id: order.id }}>
      <Typography.Paragraph>{t('endHelp')}</Typography.Paragraph>
      {!!order.livePowerW && (
        <Typography.Paragraph>
          <Alert type="warning" showIcon title={t('stillCharging')} />
        </Typography.Paragraph>
      )}
      <ReasonField />
    </FormDialog>
  );
}
