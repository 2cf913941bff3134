import { Button, Input, Select, Typography } from 'antd';
import type { ReactNode } from 'react';
import type { Call } from '../../../contract/service-desk/calls';
import { CALL_TOPICS, deleteCalls, editCall, finishFollowUp, listCalls } from '../../../contract/service-desk/calls';
import { findRow } from '../../kit/api/list-endpoint';
import { Can } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { dateMinute, day } from '../../kit/format';
import { Icon } from '../../kit/icons/Icon';
import { DataTable } from '../../kit/list/DataTable';
import type { List } from '../../kit/list/use-list';
import { useEmbeddedList } from '../../kit/list/use-list';
import { DayPicker } from '../../kit/pickers/DayPicker';
import { useSay } from '../../kit/text';
import { FOLLOW_UP_LABELS, TOPIC_LABELS } from './labels';
import { useText } from './text';

const FOLLOW_UP_CHOICES = { open: { zh: '待回访', en: 'Open' }, ...FOLLOW_UP_LABELS };

function CallDialog({ ownerId, call }: { ownerId: number; call?: Call | undefined }): ReactNode {
  const t = useText();
  const say = useSay();
  return (
    <FormDialog
      title={t(call ? 'editCall' : 'logCall')}
      endpoint={editCall}
      record={call}
      reload={(id) => findRow(listCalls, { ownerId }, id)}
      initial={{ topic: 'notCharging' }}
      fixed={{ ownerId }}
    >
      <Field name="summary" label={t('summary')}>
        <Input.TextArea rows={3} />
      </Field>
      <FieldRow>
        <Field name="topic" label={t('topic')}>
          <Select options={CALL_TOPICS.map((value) => ({ value, label: say(TOPIC_LABELS[value]) }))} />
        </Field>
        <Field name="followUpOn" label={t('followUpOn')} extra={t('followUpHelp')}>
          <DayPicker min={day(Date.now())} placeholder={t('noFollowUp')} />
        </Field>
      </FieldRow>
    </FormDialog>
  );
}

function FinishDialog({ call }: { call: Call }): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('finish')} endpoint={finishFollowUp} fixed={{ id: call.id }}>
      <Typography.Paragraph type="secondary">{call.summary}</Typography.Paragraph>
      <Field name="outcome" label={t('outcome')}>
        <Input.TextArea rows={2} />
      </Field>
    </FormDialog>
  );
}

export function CallTable({ list }: { list: List<typeof listCalls> }): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={t('calls')}
      list={list}
      unfiltered={list.embedded}
      columns={[
        { field: 'createdAt', title: t('at'), format: dateMinute, filter: { name: 'from', untilName: 'to' } },
        {
          field: 'ownerName',
          title: t('owner'),
          filter: 'text',
          hidden: list.embedded,
          link: ({ ownerId }) => ['owner', ownerId],
        },
        { field: 'topic', title: t('topic'), labels: TOPIC_LABELS, filter: 'select' },
        { field: 'summary', title: t('summary'), width: 240 },
        { field: 'followUp', title: t('followUp'), labels: FOLLOW_UP_LABELS, filter: { labels: FOLLOW_UP_CHOICES } },
        { field: 'followUpOn', title: t('followUpOn') },
        { field: 'outcome', title: t('outcome'), width: 180 },
        { field: 'createdBy', title: t('by'), filter: 'text' },
        { field: 'doneBy', title: t('doneBy'), hidden: true },
      ]}
      actions={[
        {
          label: t('finish'),
          need: finishFollowUp,
          when: ({ followUp }) => followUp === 'due' || followUp === 'waiting',
          dialog: (call) => <FinishDialog call={call} />,
        },
      ]}
      editing={{
        need: editCall,
        addLabel: false,
        dialog: (call) => call && <CallDialog ownerId={call.ownerId} call={call} />,
      }}
      deleting={{ endpoint: deleteCalls, nameOf: ({ createdAt }) => dateMinute(createdAt) }}
      empty={t('noCalls')}
    />
  );
}

export function CallsOf({ ownerId }: { ownerId: number }): ReactNode {
  return <CallTable list={useEmbeddedList(listCalls, { ownerId })} />;
}

export function LogCallButton({ ownerId }: { ownerId: number }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  return (
    <Can need={editCall}>
      <Button
        type="primary"
        icon={<Icon name="phone-line" />}
        onClick={() => dialog.show(<CallDialog ownerId={ownerId} />)}
      >
        {t('logCall')}
      </Button>
      {dialog.element}
    </Can>
  );
}
