import { Checkbox, Input } from 'antd';
import type { ReactNode } from 'react';
import { editFirm, type Firm, listFirms, MAX_CONTACTS } from '../../../contract/firms/firms';
import { findRow } from '../../kit/api/list-endpoint';
import { Field } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { RowsField } from '../../kit/form/RowsField';
import { DepartmentPicker } from '../../kit/pickers/DepartmentPicker';
import { RegionsPicker } from '../../kit/pickers/RegionsPicker';
import { useText } from './text';

export function FirmDialog({ firm }: { firm?: Firm | undefined }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t(firm ? 'edit' : 'add')}
      width={640}
      endpoint={editFirm}
      record={firm}
      reload={(id) => findRow(listFirms, { id }, id)}
      initial={{ takesWork: true, contacts: [], territory: [] }}
    >
      <Field name="name" label={t('name')} required={!!firm}>
        <Input />
      </Field>
      {!firm && (
        <Field name="departmentId" label={t('department')} extra={t('departmentHint')}>
          <DepartmentPicker />
        </Field>
      )}
      <Field name="territory" label={t('territory')} extra={t('territoryHint')}>
        <RegionsPicker />
      </Field>
      <RowsField
        name="contacts"
        label={t('contacts')}
        most={MAX_CONTACTS}
        cells={[
          { name: 'name', title: t('contactName'), input: <Input /> },
          { name: 'duty', title: t('duty'), input: <Input /> },
          { name: 'phone', title: t('phone'), grow: 1.6, input: <Input inputMode="tel" /> },
        ]}
      />
      <Field name="takesWork" valuePropName="checked">
        <Checkbox>{t('takesWork')}</Checkbox>
      </Field>
    </FormDialog>
  );
}
