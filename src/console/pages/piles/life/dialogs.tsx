import { Input, Typography } from 'antd';
import type { ReactNode } from 'react';
import { previewRetirement, previewTransfer } from '../../../../contract/corrections/handovers';
import { retirePile, swapPile, transferPile } from '../../../../contract/piles/pile-life';
import type { Pile } from '../../../../contract/piles/piles';
import { getPileTimeline } from '../../../../contract/reports/pile-timeline';
import { useApi } from '../../../kit/api/hooks';
import { useDialogHost } from '../../../kit/dialog/use-dialog';
import { Field } from '../../../kit/form/EndpointForm';
import { FormDialog } from '../../../kit/form/FormDialog';
import { kwh } from '../../../kit/format';
import { NumberInput } from '../../../kit/pickers/NumberInput';
import { OwnerPicker } from '../../../kit/pickers/record-pickers';
import { KeyDialog } from '../../connections/access/KeyDialog';
import { EffectDialog } from '../../corrections/EffectDialog';
import { EffectiveAtField, withInstant } from '../../corrections/handovers/EffectiveAtField';
import { OddReadingField, SwapFields } from '../../work-orders/SwapFields';
import { useText } from './text';

function HandoverFields({ pile }: { pile: Pile }): ReactNode {
  const t = useText();
  const meterWh = useApi(getPileTimeline, { id: pile.id }, { quiet: true }).data?.meterWh ?? null;
  return (
    <>
      <EffectiveAtField placeholder={t('now')} />
      <Field name="closingWh" label={t('closingKwh')} extra={t('lastReported')}>
        <NumberInput unit={kwh} placeholder={meterWh === null ? '' : kwh(meterWh)} />
      </Field>
      <OddReadingField />
      <Field name="reason" label={t('reason')}>
        <Input />
      </Field>
    </>
  );
}

export function TransferDialog({ pile }: { pile: Pile }): ReactNode {
  const t = useText();
  const title = `${t('transfer')} ${pile.code}`;
  return (
    <EffectDialog
      title={title}
      okText={t('transfer')}
      preview={previewTransfer}
      endpoint={transferPile}
      fixed={{ code: pile.code }}
      toInput={withInstant}
    >
      <Typography.Paragraph type="secondary">{t('transferHelp')}</Typography.Paragraph>
      <Field name="toOwnerId" label={t('buyer')}>
        <OwnerPicker />
      </Field>
      <HandoverFields pile={pile} />
    </EffectDialog>
  );
}

export function RetireDialog({ pile }: { pile: Pile }): ReactNode {
  const t = useText();
  const title = `${t('retire')} ${pile.code}`;
  return (
    <EffectDialog
      title={title}
      okText={t('retire')}
      preview={previewRetirement}
      danger
      endpoint={retirePile}
      fixed={{ code: pile.code }}
      toInput={withInstant}
    >
      <Typography.Paragraph type="secondary">{t('retireHelp')}</Typography.Paragraph>
      <HandoverFields pile={pile} />
    </EffectDialog>
  );
}

export function SwapDialog({ pile: { code, protocol } }: { pile: Pile }): ReactNode {
  const t = useText();
  const { show } = useDialogHost();
  return (
    <FormDialog
      title={`${t('swap')} ${code}`}
      okText={t('swap')}
      endpoint={swapPile}
      fixed={{ code }}
      onSaved={({ password }, { newCode }) =>
        password && show(<KeyDialog code={newCode ?? code} password={password} />)
      }
    >
      <SwapFields at={[]} protocol={protocol} />
    </FormDialog>
  );
}
