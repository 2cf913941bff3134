import { Select } from 'antd';
import type { ReactNode } from 'react';
import { listRoles } from '../../../../contract/accounts/roles';
import { MAX_PAGE_SIZE } from '../../../../contract/kernel/paging';
import { useApi } from '../../../kit/api/hooks';
import type { ControlProps } from '../../../kit/pickers/control';

export function useRoleOptions(): { value: string }[] | undefined {
  return useApi(listRoles, { pageSize: MAX_PAGE_SIZE }).data?.list.map(({ role }) => ({ value: role }));
}

/** Picks a role's name or, with `mode`, several. */
export function RolePicker(props: ControlProps<string | string[]> & { mode?: 'multiple' }): ReactNode {
  const options = useRoleOptions();
  return <Select {...props} allowClear showSearch loading={!options} options={options} />;
}
