import { Form, Select, Typography } from 'antd';
import type { ReactNode } from 'react';
import { cancelWorkOrder, dispatchWorkOrder, pauseWorkOrder } from '../../../contract/work-orders/work-order-steps';
import { listWorkers } from '../../../contract/work-orders/work-orders';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { day } from '../../kit/format';
import { DayPicker } from '../../kit/pickers/DayPicker';
import { DepartmentPicker } from '../../kit/pickers/DepartmentPicker';
import { type PickerProps, RecordPicker } from '../../kit/pickers/RecordPicker';
import { NoteField, type StepProps } from './step-parts';
import { useText } from './text';

const USUAL_TIME_MS = 7 * 86_400_000;

function WorkerPicker(props: PickerProps): ReactNode {
  const departmentId: number | undefined = Form.useWatch('departmentId');
  if (!departmentId) return <Select id={props.id} disabled />;
  return (
    <RecordPicker
      {...props}
      endpoint={listWorkers}
      search={(name) => ({ name, departmentId })}
      nameOf={({ username }) => username}
    />
  );
}

function InstallerField(): ReactNode {
  const form = Form.useFormInstance();
  return (
    <Field name="departmentId" label={useText()('installer')}>
      <DepartmentPicker onChange={() => form.setFieldValue('assigneeId', undefined)} />
    </Field>
  );
}

export function DispatchDialog({ order }: StepProps): ReactNode {
  const t = useText();
  const { id, departmentId, assigneeId, deadlineAt } = order;
  const initial = { departmentId, assigneeId, deadline: day(deadlineAt ?? Date.now() + USUAL_TIME_MS) };
  return (
    <FormDialog
      title={t(deadlineAt ? 'redispatch' : 'dispatch')}
      endpoint={dispatchWorkOrder}
      fixed={{ id }}
      initial={initial}
    >
      <InstallerField />
      <FieldRow>
        <Field name="assigneeId" label={t('assignee')}>
          <WorkerPicker chosenName={order.assigneeName} />
        </Field>
        <Field name="deadline" label={t('deadline')}>
          <DayPicker min={day(Date.now())} />
        </Field>
      </FieldRow>
      <NoteField />
    </FormDialog>
  );
}

export function PauseDialog({ order: { id } }: StepProps): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('pause')} endpoint={pauseWorkOrder} fixed={{ id }}>
      <Typography.Paragraph type="secondary">{t('pauseHelp')}</Typography.Paragraph>
      <NoteField name="reason" label={t('reason')} />
    </FormDialog>
  );
}

export function CancelDialog({ order: { id } }: StepProps): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('cancel')} okText={t('cancel')} danger endpoint={cancelWorkOrder} fixed={{ id }}>
      <NoteField name="reason" label={t('reason')} />
    </FormDialog>
  );
}
