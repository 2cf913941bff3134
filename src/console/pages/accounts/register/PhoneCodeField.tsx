import { Button, Form, Input } from 'antd';
import { type ReactNode, useState } from 'react';
import { sendPhoneCode } from '../../../../contract/accounts/sign-in';
import type { ApiError } from '../../../kit/api/client';
import { useAction } from '../../../kit/api/hooks';
import { useNowMs } from '../../../kit/display/RelativeTime';
import { Icon } from '../../../kit/icons/Icon';
import { useText } from './text';

/** The code, with the button that sends one to the form's phone. */
export function PhoneCodeField({ onSend, onFailure }: { onSend(): void; onFailure(error: ApiError): void }): ReactNode {
  const t = useText();
  const form = Form.useFormInstance<{ phone: string }>();
  const sending = useAction(sendPhoneCode, { quiet: true, announce: false });
  const [againAtMs, setAgainAtMs] = useState(0);
  const seconds = Math.ceil((againAtMs - useNowMs(1000)) / 1000);

  async function send(): Promise<void> {
    const valid = await form.validateFields(['phone']).catch(() => undefined);
    if (!valid) return;
    onSend();
    sending.mutate(valid, {
      onSuccess: ({ resendAfterS }) => setAgainAtMs(Date.now() + resendAfterS * 1000),
      onError: onFailure,
    });
  }

  const sent = sending.data && (sending.data.code ? t('demoCode', sending.data) : t('codeSent'));
  const button = (
    <Button type="link" size="small" disabled={seconds > 0} loading={sending.isPending} onClick={send}>
      {seconds > 0 ? t('resendIn', { seconds }) : t('sendCode')}
    </Button>
  );
  return (
    <Form.Item name="phoneCode" label={t('code')} extra={sent} rules={[{ required: true, message: t('codeEmpty') }]}>
      <Input
        prefix={<Icon name="message-2-line" />}
        suffix={button}
        autoComplete="one-time-code"
        inputMode="numeric"
        maxLength={10}
      />
    </Form.Item>
  );
}
