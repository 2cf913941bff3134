import { Select } from 'antd';
import type { ReactNode } from 'react';
import { listDepartmentChoices } from '../../../contract/accounts/departments';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import type { proposeDispatch } from '../../../contract/work-orders/dispatching';
import { useApi } from '../../kit/api/hooks';
import type { ControlProps } from '../../kit/pickers/control';
import { useFirms } from '../../kit/pickers/parties';
import { useText } from './text';

type Loads = OutputOf<typeof proposeDispatch>['loads'];

/** Picks the department that is to do the work: any firm's, or another that the user sees. */
export function InstallerPicker({
  loads,
  value,
  onChange,
  ...control
}: ControlProps<number> & { loads?: Loads | undefined }): ReactNode {
  const t = useText();
  const firms = useFirms() ?? [];
  const departments = useApi(listDepartmentChoices).data?.list ?? [];
  const firmOptions = firms
    .filter(({ takesWork, departmentId }) => takesWork || departmentId === value)
    .map(({ departmentId, name }) => {
      const load = loads?.find((each) => each.departmentId === departmentId)?.openWorkOrders;
      return { value: departmentId, title: name, label: load === undefined ? name : t('withLoad', { name, load }) };
    });
  const others = departments
    .filter(({ id }) => !firms.some(({ departmentId }) => departmentId === id))
    .map(({ id, name }) => ({ value: id, title: name, label: name }));
  return (
    <Select<number>
      {...control}
      allowClear
      showSearch={{ optionFilterProp: 'title' }}
      popupMatchSelectWidth={false}
      optionLabelProp="title"
      value={value ?? undefined}
      onChange={(chosen) => onChange?.(chosen)}
      options={
        firms.length
          ? [
              { label: t('firms'), options: firmOptions },
              { label: t('departments'), options: others },
            ].filter(({ options }) => options.length)
          : others
      }
    />
  );
}
