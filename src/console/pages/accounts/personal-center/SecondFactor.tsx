import { Alert, Button, Card, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import type { getProfile } from '../../../../contract/accounts/profile';
import { renewRecoveryCodes, stopTotp } from '../../../../contract/accounts/second-factor';
import type { OutputOf } from '../../../../contract/kernel/endpoint';
import { Enrolment, ProofFields } from '../../../kit/account/Enrolment';
import { RecoveryCodes } from '../../../kit/account/RecoveryCodes';
import { Dialog } from '../../../kit/dialog/Dialog';
import { useDialog, useDialogHost } from '../../../kit/dialog/use-dialog';
import { FormDialog } from '../../../kit/form/FormDialog';
import { dateMinute } from '../../../kit/format';
import { useText } from './text';

const FEW_CODES = 3;

function EnrolDialog({ isReplacing }: { isReplacing: boolean }): ReactNode {
  const t = useText();
  const { close } = useDialogHost();
  return (
    <Dialog title={t(isReplacing ? 'replaceFactor' : 'enrol')} width={460} keyboard={false} footer={null}>
      <Enrolment isReplacing={isReplacing} onDone={close} />
    </Dialog>
  );
}

function CodesDialog({ codes }: { codes: string[] }): ReactNode {
  const { close } = useDialogHost();
  return (
    <Dialog title={useText()('renewCodes')} width={460} keyboard={false} footer={null}>
      <RecoveryCodes codes={codes} onDone={close} />
    </Dialog>
  );
}

export function SecondFactor({
  secondFactor,
  needsSecondFactor,
}: Pick<OutputOf<typeof getProfile>, 'secondFactor' | 'needsSecondFactor'>): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const renew = (
    <FormDialog
      title={t('renewCodes')}
      okText={t('renewNow')}
      endpoint={renewRecoveryCodes}
      announce={false}
      onSaved={({ recoveryCodes }) => dialog.show(<CodesDialog codes={recoveryCodes} />)}
    >
      <Typography.Paragraph>{t('renewAsk')}</Typography.Paragraph>
      <ProofFields withOtp />
    </FormDialog>
  );
  const stop = (
    <FormDialog title={t('stopFactor')} okText={t('stopFactor')} danger endpoint={stopTotp}>
      <Typography.Paragraph>{t('stopAsk')}</Typography.Paragraph>
      <ProofFields withOtp />
    </FormDialog>
  );
  const left = secondFactor?.recoveryCodesLeft ?? 0;
  return (
    <Card role="region" aria-label={t('secondFactor')} title={t('secondFactor')}>
      <Flex vertical gap="middle">
        <Typography.Text type={secondFactor ? undefined : 'secondary'}>
          {secondFactor ? t('factorOn', { time: dateMinute(secondFactor.enrolledAt), left }) : t('factorOff')}{' '}
          {needsSecondFactor && t('factorRequired')}
        </Typography.Text>
        {secondFactor && left <= FEW_CODES && <Alert type="warning" showIcon title={t('fewCodes')} />}
        <Flex wrap gap="small">
          <Button
            type={secondFactor ? 'default' : 'primary'}
            onClick={() => dialog.show(<EnrolDialog isReplacing={!!secondFactor} />)}
          >
            {t(secondFactor ? 'replaceFactor' : 'enrol')}
          </Button>
          {secondFactor && <Button onClick={() => dialog.show(renew)}>{t('renewCodes')}</Button>}
          {secondFactor && !needsSecondFactor && (
            <Button danger onClick={() => dialog.show(stop)}>
              {t('stopFactor')}
            </Button>
          )}
        </Flex>
      </Flex>
      {dialog.element}
    </Card>
  );
}
