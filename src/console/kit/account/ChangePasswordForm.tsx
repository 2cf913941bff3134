import { Button, Form, Input, Typography } from 'antd';
import type { ReactElement } from 'react';
import { useState } from 'react';
import { changePassword } from '../../../contract/accounts/session';
import { useAction } from '../api/hooks';
import type { ApiError } from '../api/reply';
import { showError } from '../feedback';
import { useSession } from '../session';
import { useUnsavedInput } from '../tab';
import { NewPasswordInput } from './NewPasswordInput';
import { useText } from './text';

interface Passwords {
  oldPassword: string;
  password: string;
  repeated: string;
}

export function ChangePasswordForm({ onChanged }: { onChanged?(): void }): ReactElement {
  const t = useText();
  const username = useSession((session) => session.username);
  const [form] = Form.useForm<Passwords>();
  const change = useAction(changePassword, { quiet: true });
  // Not `Form.useWatch`, which reports typing only in a later task, when the tab may be hidden already.
  const [dirty, setDirty] = useState(false);
  useUnsavedInput(dirty);

  function clear(): void {
    form.resetFields();
    setDirty(false);
    onChanged?.();
  }

  function showFailure({ fields, message }: ApiError): void {
    const name = (['oldPassword', 'password'] as const).find((field) => fields?.[field]);
    if (name) form.setFields([{ name, errors: [fields?.[name] ?? message] }]);
    else showError(message);
  }

  function submit({ oldPassword, password }: Passwords): void {
    if (!change.isPending) change.mutate({ oldPassword, password }, { onSuccess: clear, onError: showFailure });
  }

  async function matchesNew(_: unknown, repeated?: string): Promise<void> {
    if (repeated !== form.getFieldValue('password')) throw new Error(t('mismatch'));
  }

  return (
    <Form
      form={form}
      name="changePassword"
      layout="vertical"
      onFinish={submit}
      onValuesChange={(_, values) => setDirty(Object.values(values).some(Boolean))}
      style={{ maxWidth: 400 }}
    >
      {/* Tells a password manager which account to update. */}
      <input autoComplete="username" value={username} readOnly hidden />
      <Form.Item name="oldPassword" label={t('oldPassword')} rules={[{ required: true, message: t('oldEmpty') }]}>
        <Input.Password autoComplete="current-password" maxLength={128} />
      </Form.Item>
      <Form.Item name="password" label={t('password')} rules={[{ required: true, min: 6, message: t('short') }]}>
        <NewPasswordInput username={username} />
      </Form.Item>
      <Form.Item
        name="repeated"
        label={t('repeated')}
        dependencies={['password']}
        required
        rules={[{ validator: matchesNew }]}
      >
        <Input.Password autoComplete="new-password" maxLength={128} />
      </Form.Item>
      <Typography.Paragraph type="secondary">{t('hint')}</Typography.Paragraph>
      <Button type="primary" htmlType="submit" loading={change.isPending}>
        {t('submit')}
      </Button>
    </Form>
  );
}
