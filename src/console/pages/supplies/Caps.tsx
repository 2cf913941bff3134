import { Alert, Button, Input, Typography } from 'antd';
import type { ReactNode } from 'react';
import { HOUR_MS } from '../../../calendar/business-time';
import { addCap, deleteCaps, type SupplyDetail } from '../../../contract/supplies/supplies';
import { Can } from '../../kit/Can';
import { ConfirmDialog } from '../../kit/dialog/ConfirmDialog';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { dateMinute } from '../../kit/format';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { useText } from './text';

export function CapDialog({ supplyId }: { supplyId: number }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t('addCap')}
      endpoint={addCap}
      fixed={{ supplyId }}
      initial={{ to: `${dateMinute(Date.now() + 3 * HOUR_MS).slice(0, -2)}00` }}
    >
      <Typography.Paragraph>{t('capHelp')}</Typography.Paragraph>
      <Field name="amps" label={t('capAmps')}>
        <NumberInput />
      </Field>
      <FieldRow>
        <Field name="from" label={t('capFrom')}>
          <Input placeholder={t('capNow')} />
        </Field>
        <Field name="to" label={t('capTo')}>
          <Input />
        </Field>
      </FieldRow>
      <Field name="reason" label={t('reason')}>
        <Input />
      </Field>
    </FormDialog>
  );
}

export function CapNotice({ cap }: { cap: SupplyDetail['caps'][number] }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const ending = (
    <ConfirmDialog title={t('endCap')} endpoint={deleteCaps} input={{ ids: [cap.id] }}>
      {t('askEndCap')}
    </ConfirmDialog>
  );
  const words = t('cap', { amps: cap.amps, from: dateMinute(cap.from), to: dateMinute(cap.to) });
  return (
    <Alert
      showIcon
      type="info"
      title={[words, cap.reason, cap.createdBy].filter(Boolean).join(' · ')}
      action={
        <Can need={deleteCaps}>
          <Button size="small" onClick={() => dialog.show(ending)}>
            {t('endCap')}
          </Button>
          {dialog.element}
        </Can>
      }
    />
  );
}
