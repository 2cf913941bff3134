import { Form } from 'antd';
import type { ReactNode } from 'react';
import { OtpInput } from '../../../kit/account/OtpInput';
import { useText } from './text';

/** The second step of signing in. */
export function OtpField(): ReactNode {
  const t = useText();
  return (
    <Form.Item
      name="otp"
      label={t('otp')}
      extra={t('otpHelp')}
      rules={[{ required: true, whitespace: true, message: t('otpEmpty') }]}
    >
      <OtpInput autoFocus />
    </Form.Item>
  );
}
