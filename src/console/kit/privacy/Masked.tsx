import { Button, Input, Typography } from 'antd';
import { type ReactNode, useEffect, useState } from 'react';
import { revealPhone } from '../../../contract/owners/privacy';
import { revealAddress } from '../../../contract/piles/piles';
import { Can } from '../Can';
import { useDialog } from '../dialog/use-dialog';
import { Field } from '../form/EndpointForm';
import { FormDialog } from '../form/FormDialog';
import { BLANK } from '../format';
import { useText } from './text';

const REVEALS = { revealPhone, revealAddress };
/** A revealed value is masked again after this long, in case the tab is left open. */
const SHOWN_FOR_MS = 60_000;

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
  const [revealed, setRevealed] = useState<{ value: string; version: number }>();
  useEffect(() => {
    const timer = revealed && setTimeout(() => setRevealed(undefined), SHOWN_FOR_MS);
    return () => clearTimeout(timer);
  }, [revealed]);
  // Hiding the tab cancels the timer above, so mask the value at that moment.
  useEffect(() => () => setRevealed(undefined), []);

  if (!children) return BLANK;
  const value = revealed?.version === version ? revealed.value : undefined;
  const ask = (
    <FormDialog
      title={t(by)}
      okText={t('reveal')}
      width={440}
      endpoint={REVEALS[by]}
      fixed={{ id }}
      onSaved={(reply) => setRevealed({ ...reply, version })}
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
