import { Button } from 'antd';
import type { ReactNode } from 'react';
import type { Window } from '../../../../calendar/windows';
import { sendCommand } from '../../../../contract/commands/commands';
import type { Schedule } from '../../../../contract/power/schedules';
import { useAction } from '../../../kit/api/hooks';
import { ConfirmDialog } from '../../../kit/dialog/ConfirmDialog';
import { FormDialog } from '../../../kit/form/FormDialog';
import { Icon } from '../../../kit/icons/Icon';
import { initialPlan, PlanFields } from '../../commands/plan/PlanFields';
import { useText } from './text';

/** Schedules a pile in one click. */
export function ValleyButton({ code }: { code: string }): ReactNode {
  const t = useText();
  const send = useAction(sendCommand, { announce: false });
  return (
    <Button
      type="primary"
      icon={<Icon name="moon-clear-line" />}
      loading={send.isPending}
      onClick={() => send.mutate({ code, action: 'setSchedule', plan: { kind: 'valley' } })}
    >
      {t('useValley')}
    </Button>
  );
}

interface ScheduleDialogProps {
  code: string;
  schedule: Schedule | null;
  /** The tariff's valley hours, which a new weekly plan starts with. */
  valley?: Window[];
}

export function ScheduleDialog({ code, schedule, valley }: ScheduleDialogProps): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={`${t('schedule')} · ${code}`}
      okText={t('send')}
      width={600}
      endpoint={sendCommand}
      fixed={{ code, action: 'setSchedule' }}
      initial={{ plan: initialPlan(schedule?.plan ?? { kind: 'weekly' }, valley) }}
    >
      <PlanFields at={['plan']} />
    </FormDialog>
  );
}

export function RemoveDialog({ code }: { code: string }): ReactNode {
  const t = useText();
  return (
    <ConfirmDialog endpoint={sendCommand} input={{ code, action: 'clearSchedule' }} okText={t('remove')} danger>
      {t('askRemove', { code })}
    </ConfirmDialog>
  );
}
