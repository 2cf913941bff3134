import { TreeSelect } from 'antd';
import type { ReactNode } from 'react';
import { listDepartmentChoices } from '../../../contract/accounts/departments';
import { useApi } from '../api/hooks';
import type { ControlProps } from './control';

interface DepartmentPickerProps extends ControlProps<number | string> {
  /** Leaves this department out, with all below it. */
  without?: number | undefined;
}

interface Choice {
  value: number;
  title: string;
  children: Choice[];
}

/** Picks the id of one of the departments that the user may see. */
export function DepartmentPicker({ value, onChange, without, ...control }: DepartmentPickerProps): ReactNode {
  const { data, isPending } = useApi(listDepartmentChoices);
  const below = (parentId: number | null): Choice[] =>
    (data?.list ?? [])
      .filter((department) => department.parentId === parentId && department.id !== without)
      .map(({ id, name }) => ({ value: id, title: name, children: below(id) }));
  return (
    <TreeSelect<number | undefined>
      {...control}
      allowClear
      showSearch={{ treeNodeFilterProp: 'title' }}
      treeDefaultExpandAll
      popupMatchSelectWidth={false}
      loading={isPending}
      treeData={below(null)}
      value={value && data ? Number(value) : undefined}
      onChange={(chosen) => onChange?.(chosen)}
    />
  );
}

/** A department's name, for a cell or a fact. Undefined while it loads, and for a record with none. */
export function useDepartmentName(): (id: number | null) => string | undefined {
  const { data } = useApi(listDepartmentChoices);
  return (id) => data?.list.find((department) => department.id === id)?.name;
}
