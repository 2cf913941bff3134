import { Input, Select, Typography } from 'antd';
import type { ReactNode } from 'react';
import {
  type Alarm,
  type AlarmRules,
  assignAlarms,
  closeAlarms,
  editAlarmRules,
  listAssignees,
} from '../../../contract/alarms/alarms';
import { useApi } from '../../kit/api/hooks';
import { Field } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import type { ControlProps } from '../../kit/pickers/control';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { useText } from './text';

export function AssigneePicker({ value, ...control }: ControlProps<number | string>): ReactNode {
  const { data, isPending } = useApi(listAssignees);
  return (
    <Select
      {...control}
      allowClear
      loading={isPending}
      showSearch={{ optionFilterProp: 'label' }}
      value={value ? Number(value) : undefined}
      options={data?.list.map(({ id, username }) => ({ value: id, label: username }))}
    />
  );
}

export function AssignDialog({ alarms }: { alarms: Alarm[] }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t('assign')}
      width={440}
      endpoint={assignAlarms}
      fixed={{ ids: alarms.map(({ id }) => id) }}
      initial={{ assigneeId: alarms.length === 1 ? alarms[0]?.assigneeId : null }}
    >
      <Field name="assigneeId" label={t('assignee')} extra={t('assignHelp')} required={false}>
        <AssigneePicker />
      </Field>
    </FormDialog>
  );
}

export function CloseDialog({ alarms }: { alarms: Alarm[] }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t('close')}
      okText={t('close')}
      endpoint={closeAlarms}
      fixed={{ ids: alarms.map(({ id }) => id) }}
    >
      <Typography.Paragraph>{t('closeHelp')}</Typography.Paragraph>
      <Field name="reason" label={t('reason')}>
        <Input.TextArea rows={2} />
      </Field>
    </FormDialog>
  );
}

export function RulesDialog({ rules }: { rules: AlarmRules }): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('rules')} endpoint={editAlarmRules} initial={rules}>
      <Field name="offlineMinutes" label={t('offlineMinutes')} extra={t('offlineHelp')}>
        <NumberInput />
      </Field>
      <Field name="stuckMinutes" label={t('stuckMinutes')} extra={t('stuckHelp')}>
        <NumberInput />
      </Field>
    </FormDialog>
  );
}
