import { Alert, Button, Input, Typography } from 'antd';
import type { ReactNode } from 'react';
import type { Owner } from '../../../contract/owners/owners';
import { eraseOwner } from '../../../contract/owners/privacy';
import { queryClient } from '../../kit/api/cache';
import { Can } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Field } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { dropHiddenPages } from '../../kit/tabs/store';
import { useText } from './erase-text';

/** Drops hidden pages and cached answers. They are not refetched, so they would still show the erased name. */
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
