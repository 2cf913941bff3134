import { Button, Input, Typography } from 'antd';
import type { ReactNode } from 'react';
import { revealPhone } from '../../../contract/owners/privacy';
import { revealAddress } from '../../../contract/piles/piles';
import { Can } from '../Can';
import { useDialog } from '../dialog/use-dialog';
import { Field } from '../form/EndpointForm';
import { FormDialog } from '../form/FormDialog';
import { BLANK } from '../format';
import { useText } from './text';
import { useRevealed } from './use-revealed';

const REVEALS = { revealPhone, revealAddress };

interface MaskedProps {
  by: keyof typeof REVEALS;
  /** The owner or pile that the value belongs to. */
  record: { id: number; version: number };
  /** The masked value, as the API gave it. */
  children: string | null;
}

/** A masked value. Those who may can reveal it, with a reason that is logged. */
export function Masked({ by, record: { id, version }, children }: MaskedProps): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const [value, setRevealed] = useRevealed<string>(version);

  if (!children) return BLANK;
  const ask = (
    <FormDialog
      title={t(by)}
      okText={t('reveal')}
      width={440}
      endpoint={REVEALS[by]}
      fixed={{ id }}
      onSaved={(reply) => setRevealed(reply.value)}
    >
      <Typography.Paragraph type="secondary">{t('revealNote')}</Typography.Paragraph>
      <Field name="reason" label={t('reason')}>
        <Input autoFocus placeholder={t('revealExample')} />
      </Field>
    </FormDialog>
  );
  return (
    <>
      {value ?? children}
      <Can need={REVEALS[by]}>
        <Button
          type="link"
          size="small"
          aria-label={value ? undefined : t(by)}
          onClick={() => (value ? setRevealed(undefined) : dialog.show(ask))}
        >
          {t(value ? 'hide' : 'reveal')}
        </Button>
      </Can>
      {dialog.element}
    </>
  );
}
