import { Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { Icon } from '../../../kit/icons/Icon';
import { useText } from './text';

/** How the login and registration forms both begin. */
export function UsernameField(): ReactNode {
  const t = useText();
  return (
    <Form.Item
      name="username"
      label={t('username')}
      rules={[{ required: true, whitespace: true, message: t('usernameEmpty') }]}
    >
      <Input
        prefix={<Icon name="user-3-line" />}
        autoComplete="username"
        autoCapitalize="none"
        maxLength={64}
        autoFocus
      />
    </Form.Item>
  );
}
