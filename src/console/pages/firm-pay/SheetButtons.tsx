import { Button, Input, Radio, Typography } from 'antd';
import type { ReactNode } from 'react';
import {
  adjustSheet,
  type FirmSheet,
  freezeSheet,
  markSheetPaid,
  markSheetUnpaid,
  reopenSheet,
} from '../../../contract/firm-pay/sheets';
import { ConfirmDialog } from '../../kit/dialog/ConfirmDialog';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { yuan } from '../../kit/format';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { useText } from './text';

function TextField({ name, label }: { name: string; label: string }): ReactNode {
  return (
    <Field name={name} label={label}>
      <Input />
    </Field>
  );
}

/** What the operator can do with a sheet in its present state. */
export function SheetButtons({ sheet }: { sheet: FirmSheet }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const fixed = { firmId: sheet.id, month: sheet.month };
  const words = { ...sheet, total: yuan(sheet.totalFen) };
  const reason = <TextField name="reason" label={t('reason')} />;
  const dialogs = {
    freeze: (
      <ConfirmDialog
        endpoint={freezeSheet}
        input={{ ...fixed, totalFen: sheet.totalFen }}
        title={t('sheetOf', sheet)}
        okText={t('freeze')}
      >
        {t('freezeAsk', words)}
      </ConfirmDialog>
    ),
    adjust: (
      <FormDialog title={t('adjust')} endpoint={adjustSheet} fixed={fixed}>
        <FieldRow>
          <Field name="kind" label={t('kind')}>
            <Radio.Group options={(['bonus', 'penalty'] as const).map((value) => ({ value, label: t(value) }))} />
          </Field>
          <Field name="amountFen" label={t('amount')}>
            <NumberInput unit={yuan} />
          </Field>
        </FieldRow>
        {reason}
      </FormDialog>
    ),
    markPaid: (
      <FormDialog title={t('markPaid')} okText={t('markPaid')} endpoint={markSheetPaid} fixed={fixed}>
        <Typography.Paragraph>{t('payHelp', words)}</Typography.Paragraph>
        <TextField name="note" label={t('paidNote')} />
      </FormDialog>
    ),
    reopen: (
      <FormDialog title={t('reopen')} okText={t('reopen')} endpoint={reopenSheet} fixed={fixed}>
        <Typography.Paragraph>{t('reopenHelp')}</Typography.Paragraph>
        {reason}
      </FormDialog>
    ),
    markUnpaid: (
      <FormDialog title={t('markUnpaid')} okText={t('markUnpaid')} endpoint={markSheetUnpaid} fixed={fixed}>
        {reason}
      </FormDialog>
    ),
  };
  const offered = ({ open: ['freeze', 'adjust'], frozen: ['markPaid', 'reopen'], paid: ['markUnpaid'] } as const)[
    sheet.state
  ];
  return (
    <>
      {offered.map((name) => (
        <Button
          key={name}
          type={name === 'freeze' || name === 'markPaid' ? 'primary' : 'default'}
          onClick={() => dialog.show(dialogs[name])}
        >
          {t(name)}
        </Button>
      ))}
      {dialog.element}
    </>
  );
}
