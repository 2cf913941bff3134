import { Button } from 'antd';
import type { ComponentType, ReactNode } from 'react';
import { resumeWorkOrder } from '../../../contract/work-orders/work-order-steps';
import { stageAfter } from '../../../contract/work-orders/work-steps';
import { useAction } from '../../kit/api/hooks';
import { Can } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { CancelDialog, DispatchDialog, PauseDialog } from './dispatch-dialogs';
import { FinishRepairDialog } from './FinishRepairDialog';
import { AcceptDialog, InstallDialog, RenewKeyDialog, SurveyDialog } from './install-dialogs';
import type { StepProps } from './step-parts';
import { useText } from './text';

/** The steps' dialogs, in the order of their buttons. The first allowed step is the next thing to do. */
const STEP_DIALOGS = [
  ['survey', SurveyDialog],
  ['install', InstallDialog],
  ['accept', AcceptDialog],
  ['repair', FinishRepairDialog],
  ['dispatch', DispatchDialog],
] as const;

export function StepButtons({ order }: StepProps): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const resume = useAction(resumeWorkOrder);
  const open = (StepDialog: ComponentType<StepProps>): void => dialog.show(<StepDialog order={order} />);
  const isPaused = order.urgency === 'paused';
  const allowed = isPaused ? [] : STEP_DIALOGS.filter(([step]) => stageAfter(order, step));
  return (
    <Can need={resumeWorkOrder}>
      {allowed.map(([step, StepDialog], index) => (
        <Button key={step} type={index ? 'default' : 'primary'} onClick={() => open(StepDialog)}>
          {t(step === 'dispatch' && index ? 'redispatch' : step)}
        </Button>
      ))}
      {isPaused && (
        <Button type="primary" loading={resume.isPending} onClick={() => resume.mutate({ id: order.id })}>
          {t('resume')}
        </Button>
      )}
      {order.canRenewKey && <Button onClick={() => open(RenewKeyDialog)}>{t('renewKey')}</Button>}
      {order.urgency && !isPaused && <Button onClick={() => open(PauseDialog)}>{t('pause')}</Button>}
      {stageAfter(order, 'cancel') && (
        <Button danger onClick={() => open(CancelDialog)}>
          {t('cancel')}
        </Button>
      )}
      {dialog.element}
    </Can>
  );
}
