import { Alert, Button, Input, Typography } from 'antd';
import type { ReactNode } from 'react';
import type { Owner } from '../../../contract/owners/owners';
import { eraseOwner } from '../../../contract/owners/privacy';
import { queryClient } from '../api/cache';
import { Can } from '../Can';
import { useDialog } from '../dialog/use-dialog';
import { Field } from '../form/EndpointForm';
import { FormDialog } from '../form/FormDialog';
import { dropHiddenPages } from '../tabs/store';
import { useText } from './text';

/** A hidden page is not refetched, and would show the identity once more when its tab is chosen. */
function forgetOldAnswers(): void {
  dropHiddenPages();
  queryClient.removeQueries({ type: 'inactive' });
}

/** Erases an owner's identity, after saying what goes and what stays. */
export function EraseButton({ owner }: { owner: Owner }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const ask = (
    <FormDialog
      title={t('erase')}
      okText={t('eraseNow')}
      danger
      endpoint={eraseOwner}
      fixed={{ id: owner.id }}
      onSaved={forgetOldAnswers}
    >
      <Typography.Paragraph>
        <Alert type="warning" showIcon title={t('eraseWarning', { name: owner.name })} />
      </Typography.Paragraph>
      <Typography.Paragraph>{t('eraseGone')}</Typography.Paragraph>
      <Typography.Paragraph>{t('eraseKept')}</Typography.Paragraph>
      <Field name="reason" label={t('reason')}>
        <Input placeholder={t('eraseExample')} />
      </Field>
    </FormDialog>
  );
  return (
    <Can need={eraseOwner}>
      {!owner.erased && (
        <Button danger onClick={() => dialog.show(ask)}>
          {t('erase')}
        </Button>
      )}
      {dialog.element}
    </Can>
  );
}
