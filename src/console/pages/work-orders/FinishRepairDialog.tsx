import { Alert, Checkbox, Form } from 'antd';
import type { ReactNode } from 'react';
import { swapPile } from '../../../contract/piles/pile-life';
import { recordRepair } from '../../../contract/work-orders/work-order-steps';
import { Can } from '../../kit/Can';
import { useDialogHost } from '../../kit/dialog/use-dialog';
import { Field } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { day, yuan } from '../../kit/format';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { KeyDialog } from '../connections/access/KeyDialog';
import { CoverField } from './opening-dialogs';
import { SwapFields } from './SwapFields';
import { NoteField, type StepProps } from './step-parts';
import { useText } from './text';

function RepairOutcome({ order }: StepProps): ReactNode {
  const t = useText();
  const cover = Form.useWatch('cover') ?? order.cover;
  const isSwapped = Form.useWatch('swapped');
  const openedOn = day(order.createdAt);
  const isFree = order.warranties.some(
    (each) => each.cover === cover && each.firstDay <= openedOn && openedOn <= each.lastDay,
  );
  return (
    <>
      {isFree ? (
        <Form.Item>
          <Alert type="success" showIcon title={t('free')} />
        </Form.Item>
      ) : (
        <Field name="feeFen" label={t('fee')}>
          <NumberInput unit={yuan} />
        </Field>
      )}
      <Can need={swapPile}>
        <Field name="swapped" valuePropName="checked">
          <Checkbox>{t('swapped')}</Checkbox>
        </Field>
      </Can>
      {isSwapped && <SwapFields at={['swap']} protocol={order.protocol} />}
    </>
  );
}

export function FinishRepairDialog({ order }: StepProps): ReactNode {
  const t = useText();
  const { show } = useDialogHost();
  return (
    <FormDialog
      title={t('repair')}
      endpoint={recordRepair}
      fixed={{ id: order.id }}
      initial={{ cover: order.cover }}
      draftKey={`repair-${order.id}`}
      onSaved={({ password }, { swap }) =>
        password && show(<KeyDialog code={swap?.newCode ?? order.pileCode ?? ''} password={password} />)
      }
    >
      <NoteField label={t('whatWasDone')} />
      <CoverField />
      <RepairOutcome order={order} />
    </FormDialog>
  );
}
