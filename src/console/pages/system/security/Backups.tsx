import { Alert, Button, Checkbox, Flex, Input, Select, Typography } from 'antd';
import type { ReactNode } from 'react';
import {
  type Backup,
  editBackupPlan,
  getBackupPlan,
  listBackups,
  makeBackupKey,
  OVERDUE_HOURS,
  requestBackup,
} from '../../../../contract/backups/backups';
import type { OutputOf } from '../../../../contract/kernel/endpoint';
import { useAction, useApi } from '../../../kit/api/hooks';
import { useDialog } from '../../../kit/dialog/use-dialog';
import { Copyable } from '../../../kit/display/Copyable';
import { Facts } from '../../../kit/display/Facts';
import { Loaded } from '../../../kit/display/Loaded';
import { HeadCard } from '../../../kit/display/Page';
import type { Labels } from '../../../kit/display/StatusTag';
import { download } from '../../../kit/download';
import { Field, FieldRow } from '../../../kit/form/EndpointForm';
import { FormDialog } from '../../../kit/form/FormDialog';
import { dateMinute, dateTime, quantity } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useEmbeddedList } from '../../../kit/list/use-list';
import type { ControlProps } from '../../../kit/pickers/control';
import { NumberInput } from '../../../kit/pickers/NumberInput';
import { useText } from './text';

type Plan = OutputOf<typeof getBackupPlan>;

const STATUSES: Labels<Backup['status']> = {
  good: { zh: '成功', en: 'Good', tone: 'good' },
  failed: { zh: '失败', en: 'Failed', tone: 'bad' },
  deleted: { zh: '已轮换删除', en: 'Deleted in turn', tone: 'idle' },
};
const ENCRYPTION: Labels = { true: { zh: '已加密', en: 'Encrypted' }, false: { zh: '未加密', en: 'Plain' } };
const HOURS = Array.from({ length: 24 }, (_, value) => ({ value, label: `${value}:00` }));
const megabytes = quantity(1_000_000, 1);

function RecipientInput({ value, onChange, ...control }: ControlProps<string>): ReactNode {
  const t = useText();
  const make = useAction(makeBackupKey, { announce: false });
  function keep({ secret, recipient }: OutputOf<typeof makeBackupKey>): void {
    download(
      new Blob([`# public key: ${recipient}\n${secret}\n`], { type: 'text/plain' }),
      `homepile-backup-key-${recipient.slice(-6)}.txt`,
    );
    onChange?.(recipient);
  }
  return (
    <Flex vertical gap="small" align="start">
      <Input {...control} value={value ?? ''} placeholder="age1…" onChange={({ target }) => onChange?.(target.value)} />
      <Button loading={make.isPending} onClick={() => make.mutate(undefined, { onSuccess: keep })}>
        {t('makeKey')}
      </Button>
      {make.data && make.data.recipient === value && (
        <Alert type="warning" showIcon title={t('secretOnce')} description={<Copyable>{make.data.secret}</Copyable>} />
      )}
    </Flex>
  );
}

function PlanDialog({ plan }: { plan: Plan }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t('editPlan')}
      width={560}
      endpoint={editBackupPlan}
      initial={plan}
      fixed={{ version: plan.version }}
    >
      <Field name="enabled" valuePropName="checked">
        <Checkbox>{t('enabled')}</Checkbox>
      </Field>
      <FieldRow>
        <Field name="hour" label={t('hour')}>
          <Select options={HOURS} />
        </Field>
        <Field name="keep" label={t('keep')} extra={t('keepHelp')}>
          <NumberInput />
        </Field>
      </FieldRow>
      <Field name="recipient" label={t('recipient')} extra={t('recipientHelp')}>
        <RecipientInput />
      </Field>
    </FormDialog>
  );
}

function PlanView({ plan }: { plan: Plan }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const request = useAction(requestBackup);
  const { lastGood, recipient, nextAt } = plan;
  const actions = (
    <>
      <Button type="primary" onClick={() => dialog.show(<PlanDialog plan={plan} />)}>
        {t('editPlan')}
      </Button>
      <Button loading={request.isPending || plan.isUnderWay} onClick={() => request.mutate(undefined)}>
        {t('backUpNow')}
      </Button>
    </>
  );
  return (
    <HeadCard title={t('backups')} actions={actions}>
      <Flex vertical gap="middle">
        {plan.isOverdue && <Alert type="error" showIcon title={t('overdue', { hours: OVERDUE_HOURS })} />}
        {plan.lastProblem && (
          <Alert type="error" showIcon title={t('lastFailed')} description={t('lastProblem', plan)} />
        )}
        <Facts
          items={[
            [t('lastGood'), lastGood ? dateMinute(lastGood.startedAt) : t('never')],
            [t('schedule'), plan.enabled ? t('daily', plan) : t('off')],
            [t('nextAt'), plan.isUnderWay ? t('underWay') : nextAt && dateMinute(nextAt)],
            [t('encryption'), recipient ? t('encryptedTo', { ending: recipient.slice(-6) }) : t('notEncrypted')],
            [t('folder'), plan.folder],
          ]}
        />
        <Typography.Text type="secondary">{t('folderHelp')}</Typography.Text>
      </Flex>
      {dialog.element}
    </HeadCard>
  );
}

export function Backups(): ReactNode {
  const t = useText();
  return (
    <>
      <Loaded query={useApi(getBackupPlan)}>{(plan) => <PlanView plan={plan} />}</Loaded>
      <DataTable
        title={t('history')}
        list={useEmbeddedList(listBackups, {})}
        columns={[
          { field: 'startedAt', title: t('startedAt'), format: dateTime },
          { field: 'status', title: t('status'), labels: STATUSES },
          { field: 'file', title: t('file'), hidden: true, format: (path) => path.replace(/^.*[\\/]/, '') },
          { field: 'bytes', title: t('size'), format: megabytes },
          { field: 'isEncrypted', title: t('encryption'), labels: ENCRYPTION },
          { field: 'requestedBy', title: t('requestedBy'), render: ({ requestedBy }) => requestedBy ?? t('scheduled') },
          { field: 'problem', title: t('problem'), width: 280 },
        ]}
        empty={t('noBackups')}
      />
    </>
  );
}
