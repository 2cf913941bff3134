import { Button, Checkbox, Flex, Form, Input, Select, Tag, Typography } from 'antd';
import type { ReactNode } from 'react';
import { roleNameIn } from '../../../../contract/accounts/role-names';
import {
  editSecurityPolicy,
  getSecurityPolicy,
  type PolicyEffect,
  previewSecurityPolicy,
  strictPolicy,
} from '../../../../contract/accounts/security-policy';
import type { OutputOf } from '../../../../contract/kernel/endpoint';
import { useAction, useApi } from '../../../kit/api/hooks';
import { ConfirmDialog } from '../../../kit/dialog/ConfirmDialog';
import { useDialog } from '../../../kit/dialog/use-dialog';
import { Facts } from '../../../kit/display/Facts';
import { Loaded } from '../../../kit/display/Loaded';
import { HeadCard } from '../../../kit/display/Page';
import { Field, FieldRow } from '../../../kit/form/EndpointForm';
import type { Values } from '../../../kit/form/values';
import { typedList } from '../../../kit/form/values';
import { NumberInput } from '../../../kit/pickers/NumberInput';
import { useLanguage } from '../../../kit/text';
import { PreviewDialog } from '../../corrections/PreviewDialog';
import { PolicyChange } from './PolicyChange';
import { usePolicyWords } from './policy-words';
import { useText } from './text';

type Stored = OutputOf<typeof getSecurityPolicy>;

const NUMBERS = ['passwordDays', 'staleDays', 'lockAfterFailures', 'lockMinutes', 'idleMinutes'] as const;
const TICKS = {
  strongPasswords: 'requireStrong',
  refuseGuessable: 'requireUnguessable',
  replaceWeakPasswords: 'requireReplacing',
  changeAtFirstUse: 'requireFirstChange',
} as const;

function toInput({ adminAddresses, ...values }: Values): Values {
  const numbers = NUMBERS.filter((name) => name in values).map((name) => [name, values[name] ?? 0]);
  return {
    ...values,
    ...Object.fromEntries(numbers),
    adminAddresses: typedList(adminAddresses),
  };
}

function Ticks(): ReactNode {
  const t = useText();
  const isStrong = Form.useWatch('strongPasswords');
  return Object.entries(TICKS).map(([name, words]) => (
    <Field
      key={name}
      name={name}
      valuePropName="checked"
      hidden={!isStrong && (name === 'refuseGuessable' || name === 'replaceWeakPasswords')}
      style={{ marginBottom: 0 }}
    >
      <Checkbox>{t(words)}</Checkbox>
    </Field>
  ));
}

function Numbers(): ReactNode {
  const t = useText();
  const locks = Form.useWatch('lockAfterFailures');
  return (
    <FieldRow>
      {NUMBERS.filter((name) => name !== 'lockMinutes' || locks).map((name) => (
        <Field key={name} name={name} label={t(name)}>
          <NumberInput />
        </Field>
      ))}
    </FieldRow>
  );
}

function EditDialog({ policy }: { policy: Stored }): ReactNode {
  const t = useText();
  const language = useLanguage();
  return (
    <PreviewDialog
      title={t('editPolicy')}
      okText={t('apply')}
      preview={previewSecurityPolicy}
      endpoint={editSecurityPolicy}
      initial={{ ...policy, adminAddresses: policy.adminAddresses.join('\n') }}
      fixed={{ version: policy.version }}
      toInput={toInput}
      proofOf={() => ({})}
      view={(effect, _, input) => <PolicyChange before={policy} after={{ ...policy, ...input }} effect={effect} />}
    >
      <Ticks />
      <Typography.Paragraph type="secondary" style={{ marginTop: 'var(--ant-margin-sm)' }}>
        {t('offHelp')}
      </Typography.Paragraph>
      <Numbers />
      <Field name="secondFactorRoles" label={t('secondFactorRoles')}>
        <Select
          mode="multiple"
          allowClear
          showSearch={{ optionFilterProp: 'label' }}
          options={policy.roles.map((value) => ({ value, label: roleNameIn(language, value) }))}
        />
      </Field>
      <Field name="adminAddresses" label={t('adminAddresses')} extra={t('addressesHelp', { ip: policy.yourIp })}>
        <Input.TextArea autoSize={{ minRows: 2, maxRows: 8 }} placeholder={policy.yourIp} />
      </Field>
    </PreviewDialog>
  );
}

function PolicyView({ policy }: { policy: Stored }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const wordsOf = usePolicyWords();
  const preview = useAction(previewSecurityPolicy, { announce: false });
  const strict = { ...strictPolicy(policy), version: policy.version };
  const isStrict = JSON.stringify(wordsOf(strict)) === JSON.stringify(wordsOf(policy));
  const confirmStrict = (effect: PolicyEffect): void =>
    dialog.show(
      <ConfirmDialog
        endpoint={editSecurityPolicy}
        input={strict}
        title={t('applyStrict')}
        okText={t('apply')}
        width={640}
      >
        <PolicyChange before={policy} after={strict} effect={effect} />
      </ConfirmDialog>,
    );
  const actions = (
    <>
      {!isStrict && (
        <Button
          type="primary"
          loading={preview.isPending}
          onClick={() => preview.mutate(strict, { onSuccess: confirmStrict })}
        >
          {t('applyStrict')}
        </Button>
      )}
      <Button onClick={() => dialog.show(<EditDialog policy={policy} />)}>{t('edit')}</Button>
    </>
  );
  const tag = <Tag color={isStrict ? 'success' : 'warning'}>{t(isStrict ? 'isStrict' : 'isNotStrict')}</Tag>;
  return (
    <HeadCard title={t('policy')} tags={tag} actions={actions}>
      <Flex vertical gap="middle">
        <Facts items={wordsOf(policy)} />
        <Typography.Text type="secondary">{t('strictHelp')}</Typography.Text>
      </Flex>
      {dialog.element}
    </HeadCard>
  );
}

export function Policy(): ReactNode {
  return <Loaded query={useApi(getSecurityPolicy)}>{(policy) => <PolicyView policy={policy} />}</Loaded>;
}
