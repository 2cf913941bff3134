import { Form, Select, Typography } from 'antd';
import type { ReactNode } from 'react';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import { cancelMany, proposeDispatch, setDeadline } from '../../../contract/work-orders/dispatching';
import { cancelWorkOrder, dispatchWorkOrder, pauseWorkOrder } from '../../../contract/work-orders/work-order-steps';
import { listWorkers, type WorkOrder } from '../../../contract/work-orders/work-orders';
import { useApi } from '../../kit/api/hooks';
import { useCan } from '../../kit/Can';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { day, yuan } from '../../kit/format';
import { DayPicker } from '../../kit/pickers/DayPicker';
import { type PickerProps, RecordPicker } from '../../kit/pickers/RecordPicker';
import { useSession } from '../../kit/session';
import { InstallerPicker } from './InstallerPicker';
import { NoteField, type StepProps } from './step-parts';
import { useText } from './text';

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

function InstallerField({ proposed }: { proposed: OutputOf<typeof proposeDispatch> | undefined }): ReactNode {
  const t = useText();
  const form = Form.useFormInstance();
  const isProposed =
    Form.useWatch('departmentId') === proposed?.list[0]?.departmentId && !!proposed?.list[0]?.departmentId;
  return (
    <Field name="departmentId" label={t('installer')} extra={isProposed && t('proposed')}>
      <InstallerPicker loads={proposed?.loads} onChange={() => form.setFieldValue('assigneeId', undefined)} />
    </Field>
  );
}

export function DispatchDialog({ order }: StepProps): ReactNode {
  const t = useText();
  const { id, departmentId, assigneeId, deadlineAt } = order;
  const mayMove = useMayChangeDeadline();
  const { data, isFetchedAfterMount } = useApi(proposeDispatch, { ids: [id] }, { quiet: true });
  if (!isFetchedAfterMount) return null;
  const proposal = data?.list[0];
  const initial = {
    departmentId: proposal?.departmentId ?? departmentId,
    assigneeId,
    deadline: deadlineAt ? day(deadlineAt) : proposal?.deadline,
  };
  return (
    <FormDialog
      title={t(deadlineAt ? 'redispatch' : 'dispatch')}
      endpoint={dispatchWorkOrder}
      fixed={{ id }}
      initial={initial}
    >
      <InstallerField proposed={data} />
      <FieldRow>
        <Field name="assigneeId" label={t('assignee')}>
          <WorkerPicker chosenName={order.assigneeName} />
        </Field>
        <Field name="deadline" label={t('deadline')}>
          <DayPicker min={day(Date.now())} disabled={!!deadlineAt && !mayMove} />
        </Field>
      </FieldRow>
      <NoteField />
    </FormDialog>
  );
}

export function useMayChangeDeadline(): boolean {
  const isFirm = useSession(({ firmId }) => firmId !== null);
  return useCan()(setDeadline) && !isFirm;
}

export function DeadlineDialog({ order: { id, deadlineAt, lateMs } }: StepProps): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t('setDeadline')}
      endpoint={setDeadline}
      fixed={{ id }}
      initial={{ deadline: deadlineAt && day(deadlineAt) }}
    >
      <Field name="deadline" label={t('deadline')} extra={lateMs !== null && t('setDeadlineHelp')}>
        <DayPicker />
      </Field>
      <NoteField name="reason" label={t('reason')} />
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

function PaidWarning({ orders }: { orders: WorkOrder[] }): ReactNode {
  const t = useText();
  const paidFen = orders.reduce((sum, order) => sum + order.paidFen, 0);
  return (
    paidFen > 0 && (
      <Typography.Paragraph type="warning">{t('cancelPaid', { amount: yuan(paidFen) })}</Typography.Paragraph>
    )
  );
}

export function CancelDialog({ order }: StepProps): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('cancel')} okText={t('cancel')} danger endpoint={cancelWorkOrder} fixed={{ id: order.id }}>
      <PaidWarning orders={[order]} />
      <NoteField name="reason" label={t('reason')} />
    </FormDialog>
  );
}

export function CancelManyDialog({ orders }: { orders: WorkOrder[] }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t('cancel')}
      okText={t('cancel')}
      danger
      endpoint={cancelMany}
      fixed={{ ids: orders.map(({ id }) => id) }}
    >
      <Typography.Paragraph>{t('cancelManyAsk', { total: orders.length })}</Typography.Paragraph>
      <PaidWarning orders={orders} />
      <NoteField name="reason" label={t('reason')} />
    </FormDialog>
  );
}
