import type { InputProps } from 'antd';
import { Input } from 'antd';
import type { ReactNode } from 'react';
import { Icon } from '../icons/Icon';

/** Takes six digits or a recovery code, so it is plain text. */
export function OtpInput(control: InputProps): ReactNode {
  return (
    <Input
      prefix={<Icon name="shield-keyhole-line" />}
      autoComplete="one-time-code"
      autoCapitalize="none"
      maxLength={40}
      {...control}
    />
  );
}
