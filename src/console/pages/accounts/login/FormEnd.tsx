import { Alert, Button, Form } from 'antd';
import type { ReactElement, ReactNode } from 'react';
import { useText } from './text';

interface FormEndProps {
  /** Empty while there is none. */
  failure: string;
  busy: boolean;
  /** The button's words. */
  children: string;
}

export function PasswordField({ children }: { children: ReactElement }): ReactNode {
  const t = useText();
  return (
    <Form.Item name="password" label={t('password')} rules={[{ required: true, min: 6, message: t('passwordShort') }]}>
      {children}
    </Form.Item>
  );
}

/** How the forms for getting in all end: any refusal, and the button. */
export function FormEnd({ failure, busy, children }: FormEndProps): ReactNode {
  return (
    <>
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
