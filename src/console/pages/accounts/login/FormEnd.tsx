import { Alert, Button, Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { Icon } from '../../../kit/icons/Icon';
import { useText } from './text';

interface FormEndProps {
  autoComplete: 'current-password' | 'new-password';
  /** Empty while there is none. */
  failure: string;
  busy: boolean;
  /** The button's words. */
  children: string;
}

/** How the login and registration forms both end: the password, any refusal, and the button. */
export function FormEnd({ autoComplete, failure, busy, children }: FormEndProps): ReactNode {
  const t = useText();
  return (
    <>
      <Form.Item
        name="password"
        label={t('password')}
        rules={[{ required: true, min: 6, message: t('passwordShort') }]}
      >
        <Input.Password prefix={<Icon name="lock-line" />} autoComplete={autoComplete} maxLength={128} />
      </Form.Item>
      {failure && (
        <Form.Item>
          <Alert type="error" title={failure} showIcon />
        </Form.Item>
      )}
      <Button type="primary" htmlType="submit" loading={busy} block>
        {children}
      </Button>
    </>
  );
}
