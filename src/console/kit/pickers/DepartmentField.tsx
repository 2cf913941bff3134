import type { ReactNode } from 'react';
import { listDepartmentChoices } from '../../../contract/accounts/departments';
import { useApi } from '../api/hooks';
import { Field } from '../form/EndpointForm';
import { DepartmentPicker } from './DepartmentPicker';
import { useDepartmentText } from './text';

/** A record's `departmentId`. The field is left out when there are no departments. */
export function DepartmentField(): ReactNode {
  const t = useDepartmentText();
  if (!useApi(listDepartmentChoices).data?.total) return null;
  return (
    <Field name="departmentId" label={t('label')} extra={t('hint')}>
      <DepartmentPicker />
    </Field>
  );
}
