import { Select } from 'antd';
import type { ReactNode } from 'react';
import { roleNameIn } from '../../../../contract/accounts/role-names';
import { listRoles } from '../../../../contract/accounts/roles';
import { MAX_PAGE_SIZE } from '../../../../contract/kernel/paging';
import { useApi } from '../../../kit/api/hooks';
import type { ControlProps } from '../../../kit/pickers/control';
import { useLanguage } from '../../../kit/text';

export function useRoleOptions(): { value: string; label: string }[] | undefined {
  const language = useLanguage();
  return useApi(listRoles, { pageSize: MAX_PAGE_SIZE }).data?.list.map(({ role }) => ({
    value: role,
    label: roleNameIn(language, role),
  }));
}

/** Picks a role's name or, with `mode`, several. */
export function RolePicker(props: ControlProps<string | string[]> & { mode?: 'multiple' }): ReactNode {
  const options = useRoleOptions();
  return (
    <Select
      {...props}
      allowClear
      showSearch={{ optionFilterProp: ['label', 'value'] }}
      loading={!options}
      options={options}
    />
  );
}
