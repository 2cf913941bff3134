import type { ButtonProps } from 'antd';
import { Button } from 'antd';
import type { ComponentType, ReactNode } from 'react';
import { cancelWorkOrder, resumeWorkOrder } from '../../../contract/work-orders/work-order-steps';
import { stageAfter } from '../../../contract/work-orders/work-steps';
import { useAction } from '../../kit/api/hooks';
import { useCan } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { useSession } from '../../kit/session';
import { ContactDialog } from './contact';
import { CancelDialog, DeadlineDialog, DispatchDialog, PauseDialog, useMayChangeDeadline } from './dispatch-dialogs';
import { FinishRepairDialog } from './FinishRepairDialog';
import { BindDialog, InstallDialog, RenewKeyDialog, SurveyDialog } from './install-dialogs';
import type { StepProps } from './step-parts';
import { useText } from './text';

/** The steps' dialogs, in the order of their buttons. The first allowed step is the next thing to do. */
const STEP_DIALOGS = [
  ['survey', SurveyDialog],
  ['install', InstallDialog],
  ['repair', FinishRepairDialog],
  ['dispatch', DispatchDialog],
] as const;

export function StepButtons({ order }: StepProps): ReactNode {
  const [t, can, dialog] = [useText(), useCan(), useDialog()];
  const resume = useAction(resumeWorkOrder);
  const mayChangeDeadline = useMayChangeDeadline();
  const { stage, urgency, kind, dispatchedAt } = order;
  const isPaused = urgency === 'paused';
  const mayWrite = can(resumeWorkOrder);
  const mayWork = useSession(({ clientId }) => clientId === null) && mayWrite && !isPaused;
  const button = (label: string, StepDialog: ComponentType<StepProps>, look: ButtonProps = {}): ReactNode => (
    <Button key={label} {...look} onClick={() => dialog.show(<StepDialog order={order} />)}>
      {label}
    </Button>
  );
  const isFirm = useSession(({ firmId }) => firmId !== null);
  const mayDispatch = order.firmId === null ? !isFirm : stage !== 'acceptance';
  const allowed = STEP_DIALOGS.filter(
    ([step]) => mayWork && stageAfter(order, step) && (step !== 'dispatch' || mayDispatch),
  );
  const isOnSite = mayWork && ['survey', 'install', 'repair'].includes(stage);
  const steps = allowed.map(([step, StepDialog]) =>
    step === 'dispatch' && stage !== 'dispatch'
      ? button(t('redispatch'), StepDialog)
      : button(t(step), StepDialog, { type: 'primary' }),
  );
  return (
    <>
      {isOnSite && steps.shift()}
      {isOnSite && kind === 'install' && stage === 'install' && button(t('bind'), BindDialog)}
      {isOnSite && button(t('contact'), ContactDialog)}
      {steps}
      {mayWrite && isPaused && (
        <Button type="primary" loading={resume.isPending} onClick={() => resume.mutate({ id: order.id })}>
          {t('resume')}
        </Button>
      )}
      {mayWork && order.canRenewKey && button(t('renewKey'), RenewKeyDialog)}
      {mayWrite && urgency && !isPaused && button(t('pause'), PauseDialog)}
      {mayChangeDeadline && dispatchedAt && stage !== 'cancelled' && button(t('setDeadline'), DeadlineDialog)}
      {can(cancelWorkOrder) && stageAfter(order, 'cancel') && button(t('cancel'), CancelDialog, { danger: true })}
      {dialog.element}
    </>
  );
}
