import { Input, Typography } from 'antd';
import type { ReactNode } from 'react';
import { type ApiKey, editApiKey, listApiKeys } from '../../../../contract/accounts/api-keys';
import { findRow } from '../../../kit/api/list-endpoint';
import { SecretDialog } from '../../../kit/dialog/SecretDialog';
import { useDialogHost } from '../../../kit/dialog/use-dialog';
import { Field, FieldRow } from '../../../kit/form/EndpointForm';
import { FormDialog } from '../../../kit/form/FormDialog';
import { day } from '../../../kit/format';
import { DayPicker } from '../../../kit/pickers/DayPicker';
import { DepartmentPicker } from '../../../kit/pickers/DepartmentPicker';
import { ClientField } from '../../../kit/pickers/parties';
import { RolePicker } from '../roles/RolePicker';
import { useText } from './text';

export function ApiKeyDialog({ apiKey }: { apiKey?: ApiKey | undefined }): ReactNode {
  const t = useText();
  const { show } = useDialogHost();
  const reveal = (key: string): ReactNode => (
    <SecretDialog title={t('newKey')} secret={key}>
      <div>
        {t('usage')} <Typography.Text code>Authorization: Bearer hpk_…</Typography.Text>
      </div>
    </SecretDialog>
  );
  return (
    <FormDialog
      title={t(apiKey ? 'editKey' : 'addKey')}
      endpoint={editApiKey}
      record={apiKey}
      reload={(id) => findRow(listApiKeys, { id }, id)}
      onSaved={({ key }) => key && show(reveal(key))}
    >
      <Field name="name" label={t('name')} extra={t('nameHint')}>
        <Input />
      </Field>
      <FieldRow>
        <Field name="role" label={t('role')}>
          <RolePicker />
        </Field>
        <Field name="validUntil" label={t('validUntil')}>
          <DayPicker min={day(Date.now())} placeholder={t('forever')} />
        </Field>
      </FieldRow>
      <Field name="departmentId" label={t('department')} extra={t('departmentHint')}>
        <DepartmentPicker />
      </Field>
      <ClientField hint={t('clientHint')} />
      <Typography.Paragraph type="secondary">{t('keeperHint')}</Typography.Paragraph>
    </FormDialog>
  );
}
