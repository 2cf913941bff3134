import { Input } from 'antd';
import type { ReactNode } from 'react';
import { editOwner, getOwner, type Owner } from '../../../contract/owners/owners';
import { call } from '../../kit/api/client';
import { Field } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { OverrideField } from '../../kit/form/OverrideField';
import { DepartmentField } from '../../kit/pickers/DepartmentField';
import { ClientField } from '../../kit/pickers/parties';
import { useText } from './text';

export function OwnerDialog({ owner }: { owner?: Owner | undefined }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t(owner ? 'editOwner' : 'addOwner')}
      endpoint={editOwner}
      record={owner}
      reload={(id) => call(getOwner, { id })}
    >
      <Field name="name" label={t('name')}>
        <Input />
      </Field>
      <Field name="phone" label={t('phone')} extra={owner && t('phoneMasked')}>
        <Input inputMode="tel" />
      </Field>
      <OverrideField name="allowTwin">{t('allowTwin')}</OverrideField>
      <DepartmentField />
      <ClientField />
      <Field name="note" label={t('note')}>
        <Input.TextArea rows={3} />
      </Field>
    </FormDialog>
  );
}
