import { Button, Flex } from 'antd';
import type { ReactElement } from 'react';
import { ChangePasswordForm } from '../kit/account/ChangePasswordForm';
import { Enrolment } from '../kit/account/Enrolment';
import { EntranceFrame } from '../kit/entrance/EntranceFrame';
import { useSession } from '../kit/session';
import { logOut, refreshAccount } from './router/account';
import { useText } from './text';

/** Stands in front of the console until the account has done what the security policy asks. */
export default function DutyScreen({ hold }: { hold(isHeld: boolean): void }): ReactElement {
  const t = useText();
  const duty = useSession((session) => session.duty) ?? 'secondFactor';
  const isEnrolling = duty === 'secondFactor';
  return (
    <EntranceFrame title={t(isEnrolling ? 'enrol' : 'changePassword')} subtitle={t(duty)}>
      <Flex vertical gap="middle">
        {isEnrolling ? (
          <Enrolment onBegun={() => hold(true)} onDone={() => void refreshAccount().then(() => hold(false))} />
        ) : (
          <ChangePasswordForm onChanged={refreshAccount} />
        )}
        <Button type="link" onClick={logOut}>
          {t('logOut')}
        </Button>
      </Flex>
    </EntranceFrame>
  );
}
