import { Button, Flex, Input, Typography } from 'antd';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { confirmTotp, startTotp } from '../../../contract/accounts/second-factor';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import { Copyable } from '../display/Copyable';
import { QrCode } from '../display/QrCode';
import { EndpointForm, Field } from '../form/EndpointForm';
import { useEndpointForm } from '../form/use-endpoint-form';
import styles from './account.module.css';
import { OtpInput } from './OtpInput';
import { RecoveryCodes } from './RecoveryCodes';
import { useText } from './text';

type Offer = OutputOf<typeof startTotp>;

/** The password and, for an account that has one, the present second factor. */
export function ProofFields({ withOtp }: { withOtp: boolean }): ReactNode {
  const t = useText();
  return (
    <>
      <Field name="password" label={t('oldPassword')}>
        <Input.Password autoComplete="current-password" autoFocus />
      </Field>
      {withOtp && (
        <Field name="otp" label={t('presentOtp')} extra={t('otpHelp')} required>
          <OtpInput />
        </Field>
      )}
    </>
  );
}

function Start({ isReplacing, onOffer }: { isReplacing: boolean; onOffer(offer: Offer): void }): ReactNode {
  const t = useText();
  const form = useEndpointForm({ endpoint: startTotp, announce: false, onSaved: onOffer });
  return (
    <EndpointForm form={form}>
      <Typography.Paragraph type="secondary">{t('enrolIntro')}</Typography.Paragraph>
      <ProofFields withOtp={isReplacing} />
      <Button type="primary" block loading={form.saving} onClick={form.submit}>
        {t('next')}
      </Button>
    </EndpointForm>
  );
}

function Confirm({ offer, onCodes }: { offer: Offer; onCodes(codes: string[]): void }): ReactNode {
  const t = useText();
  const form = useEndpointForm({ endpoint: confirmTotp, onSaved: ({ recoveryCodes }) => onCodes(recoveryCodes) });
  return (
    <Flex vertical gap="small">
      {t('scan')}
      <QrCode className={styles.qr} value={offer.uri} label={t('qr')} />
      <Typography.Text type="secondary">{t('cannotScan')}</Typography.Text>
      <Copyable>{offer.secret}</Copyable>
      <EndpointForm form={form}>
        <Field name="otp" label={t('otp')}>
          <OtpInput inputMode="numeric" autoFocus />
        </Field>
        <Button type="primary" block loading={form.saving} onClick={form.submit}>
          {t('turnOn')}
        </Button>
      </EndpointForm>
    </Flex>
  );
}

interface EnrolmentProps {
  /** The account has an authenticator already, which works until the new one is confirmed. */
  isReplacing?: boolean;
  onBegun?(): void;
  onDone(): void;
}

/** The three steps to a second factor: prove who you are, scan and confirm, keep the recovery codes. */
export function Enrolment({ isReplacing = false, onBegun, onDone }: EnrolmentProps): ReactNode {
  const [offer, setOffer] = useState<Offer>();
  const [codes, setCodes] = useState<string[]>();
  function begin(made: Offer): void {
    setOffer(made);
    onBegun?.();
  }
  if (codes) return <RecoveryCodes codes={codes} onDone={onDone} />;
  return offer ? <Confirm offer={offer} onCodes={setCodes} /> : <Start isReplacing={isReplacing} onOffer={begin} />;
}
