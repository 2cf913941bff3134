import { Card } from 'antd';
import type { ReactElement } from 'react';
import { ChangePasswordForm } from '../../../kit/account/ChangePasswordForm';
import { useText } from '../../../kit/account/text';

export default function ChangePasswordPage(): ReactElement {
  return (
    <Card title={useText()('title')}>
      <ChangePasswordForm />
    </Card>
  );
}
