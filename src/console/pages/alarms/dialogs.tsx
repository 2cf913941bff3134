import { Alert, Form, Input, Radio, Select, Typography } from 'antd';
import type { ReactNode } from 'react';
import type { AlarmChoice } from '../../../contract/alarms/alarms';
import {
  type Alarm,
  type AlarmRules,
  acknowledgeAlarms,
  assignAlarms,
  closeAlarms,
  editAlarmRules,
  listAlarms,
  listAssignees,
  snoozeAlarms,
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

/** Ticked alarms, or every open one that a filter lets through. */
export type Chosen = { alarms: Alarm[] } | { filter: NonNullable<AlarmChoice['filter']> };

function choiceOf(chosen: Chosen): AlarmChoice {
  return 'filter' in chosen ? chosen : { ids: chosen.alarms.map(({ id }) => id) };
}

/** Says how many alarms a filter reaches, and keeps that up to date. */
function Reach({ chosen }: { chosen: Chosen }): ReactNode {
  const t = useText();
  const filter = 'filter' in chosen ? chosen.filter : undefined;
  const total = useApi(listAlarms, { status: 'open', ...filter, pageSize: 1 }, { enabled: !!filter }).data?.total;
  if (total === undefined) return null;
  return (
    <Form.Item>
      <Alert type="warning" showIcon title={t('reach', { count: total })} />
    </Form.Item>
  );
}

export function AcknowledgeDialog(chosen: Chosen): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t('acknowledge')}
      okText={t('acknowledge')}
      width={440}
      endpoint={acknowledgeAlarms}
      fixed={choiceOf(chosen)}
    >
      <Reach chosen={chosen} />
    </FormDialog>
  );
}

export function AssignDialog(chosen: Chosen): ReactNode {
  const t = useText();
  const [only, another] = 'alarms' in chosen ? chosen.alarms : [];
  return (
    <FormDialog
      title={t('assign')}
      width={440}
      endpoint={assignAlarms}
      fixed={choiceOf(chosen)}
      initial={{ assigneeId: (!another && only?.assigneeId) || null }}
    >
      <Reach chosen={chosen} />
      <Field name="assigneeId" label={t('assignee')} extra={t('assignHelp')} required={false}>
        <AssigneePicker />
      </Field>
    </FormDialog>
  );
}

const SNOOZE_HOURS = [1, 4, 24, 72, 168];

export function SnoozeDialog(chosen: Chosen): ReactNode {
  const t = useText();
  const mayBeSnoozed = 'filter' in chosen || chosen.alarms.some(({ snoozedUntil }) => snoozedUntil);
  const options = [
    ...SNOOZE_HOURS.map((value) => ({
      value,
      label: value < 24 ? t('hours', { count: value }) : t('days', { count: value / 24 }),
    })),
    ...(mayBeSnoozed ? [{ value: 0, label: t('wake') }] : []),
  ];
  return (
    <FormDialog
      title={t('snooze')}
      width={440}
      endpoint={snoozeAlarms}
      fixed={choiceOf(chosen)}
      initial={{ hours: 24 }}
    >
      <Reach chosen={chosen} />
      <Field name="hours" label={t('snoozeFor')} extra={t('snoozeHelp')}>
        <Radio.Group options={options} />
      </Field>
    </FormDialog>
  );
}

export function CloseDialog(chosen: Chosen): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('close')} okText={t('close')} endpoint={closeAlarms} fixed={choiceOf(chosen)}>
      <Reach chosen={chosen} />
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
      <Field name="incidentPiles" label={t('incidentPiles')} extra={t('incidentPilesHelp')}>
        <NumberInput />
      </Field>
      <Field name="incidentSeconds" label={t('incidentSeconds')} extra={t('incidentSecondsHelp')}>
        <NumberInput />
      </Field>
    </FormDialog>
  );
}
