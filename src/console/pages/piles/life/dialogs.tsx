import { DatePicker, Input, Typography } from 'antd';
import type { Dayjs } from 'dayjs';
import type { ReactNode } from 'react';
import { instantAt } from '../../../../calendar/business-time';
import { retirePile, swapPile, transferPile } from '../../../../contract/piles/pile-life';
import type { Pile } from '../../../../contract/piles/piles';
import { getPileTimeline } from '../../../../contract/reports/pile-timeline';
import { useApi } from '../../../kit/api/hooks';
import { useDialogHost } from '../../../kit/dialog/use-dialog';
import { Field, FieldRow } from '../../../kit/form/EndpointForm';
import { FormDialog } from '../../../kit/form/FormDialog';
import type { Values } from '../../../kit/form/values';
import { kwh } from '../../../kit/format';
import { DAY_FORMAT } from '../../../kit/pickers/DayPicker';
import { OwnerPicker } from '../../../kit/pickers/record-pickers';
import { UnitInput } from '../../../kit/pickers/UnitInput';
import { useSession } from '../../../kit/session';
import { KeyDialog } from '../../connections/access/KeyDialog';
import { SwapFields } from '../../work-orders/SwapFields';
import { useText } from './text';

/** The time is picked as business time, whatever the browser's zone. */
function withInstant({ effectiveAt, ...values }: Values): Values {
  const picked = effectiveAt as Dayjs | null | undefined;
  if (!picked) return values;
  const minute = picked.hour() * 60 + picked.minute();
  const atMs = instantAt(picked.format(DAY_FORMAT), minute, useSession.getState().timeZone);
  return { ...values, effectiveAt: new Date(atMs).toISOString() };
}

function HandoverFields({ pile }: { pile: Pile }): ReactNode {
  const t = useText();
  const meterWh = useApi(getPileTimeline, { id: pile.id }, { quiet: true }).data?.meterWh ?? null;
  return (
    <>
      <FieldRow>
        <Field name="effectiveAt" label={t('effectiveAt')}>
          <DatePicker showTime showNow={false} format={`${DAY_FORMAT} HH:mm`} placeholder={t('now')} />
        </Field>
        <Field name="closingWh" label={t('closingKwh')} extra={t('lastReported')}>
          <UnitInput unit={kwh} placeholder={meterWh === null ? '' : kwh(meterWh)} />
        </Field>
      </FieldRow>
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
    <FormDialog
      title={title}
      okText={t('transfer')}
      endpoint={transferPile}
      fixed={{ code: pile.code }}
      toInput={withInstant}
    >
      <Typography.Paragraph type="secondary">{t('transferHelp')}</Typography.Paragraph>
      <Field name="toOwnerId" label={t('buyer')}>
        <OwnerPicker />
      </Field>
      <HandoverFields pile={pile} />
    </FormDialog>
  );
}

export function RetireDialog({ pile }: { pile: Pile }): ReactNode {
  const t = useText();
  const title = `${t('retire')} ${pile.code}`;
  return (
    <FormDialog
      title={title}
      okText={t('retire')}
      danger
      endpoint={retirePile}
      fixed={{ code: pile.code }}
      toInput={withInstant}
    >
      <Typography.Paragraph type="secondary">{t('retireHelp')}</Typography.Paragraph>
      <HandoverFields pile={pile} />
    </FormDialog>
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
