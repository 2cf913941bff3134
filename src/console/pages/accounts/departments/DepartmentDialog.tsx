import { Input } from 'antd';
import type { ReactNode } from 'react';
import { type Department, editDepartment, listDepartments } from '../../../../contract/accounts/departments';
import { findRow } from '../../../kit/api/list-endpoint';
import { Field } from '../../../kit/form/EndpointForm';
import { FormDialog } from '../../../kit/form/FormDialog';
import { DepartmentPicker } from '../../../kit/pickers/DepartmentPicker';
import { NumberInput } from '../../../kit/pickers/NumberInput';
import { useText } from './text';

export function DepartmentDialog({
  department,
  parent,
}: {
  department?: Department | undefined;
  parent?: Department;
}): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t(department ? 'editDepartment' : 'addDepartment')}
      endpoint={editDepartment}
      record={department}
      reload={(id) => findRow(listDepartments, { flat: true }, id)}
      initial={{ parentId: parent?.id, order: (parent?.children?.at(-1)?.order ?? -1) + 1 }}
    >
      <Field name="name" label={t('name')}>
        <Input />
      </Field>
      <Field name="parentId" label={t('parent')}>
        <DepartmentPicker without={department?.id} placeholder={t('topLevel')} />
      </Field>
      <Field name="order" label={t('order')} extra={t('orderHint')}>
        <NumberInput />
      </Field>
    </FormDialog>
  );
}
