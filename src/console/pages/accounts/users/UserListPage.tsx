import { Flex, Tag } from 'antd';
import type { ReactNode } from 'react';
import { deleteUsers, editUser, listUsers, type User, type UserStatus } from '../../../../contract/accounts/users';
import { RelativeTime } from '../../../kit/display/RelativeTime';
import type { Labels } from '../../../kit/display/StatusTag';
import { BLANK, dateMinute } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useTableHeight } from '../../../kit/list/table-height';
import { useList } from '../../../kit/list/use-list';
import { DepartmentPicker } from '../../../kit/pickers/DepartmentPicker';
import { useSession } from '../../../kit/session';
import { RolePicker } from '../roles/RolePicker';
import { ApproveDialog, ResetPasswordDialog, SwitchDialog, UserDialog } from './dialogs';
import { useText } from './text';

const STATUSES: Labels<UserStatus> = {
  active: { zh: '正常', en: 'Active', tone: 'good' },
  pending: { zh: '待审核', en: 'Awaiting approval', tone: 'warning' },
  disabled: { zh: '已停用', en: 'Disabled', tone: 'idle' },
};

function roleTags({ roles }: User): ReactNode {
  if (!roles.length) return BLANK;
  return (
    <Flex wrap gap={4}>
      {roles.map((role) => (
        <Tag key={role}>{role}</Tag>
      ))}
    </Flex>
  );
}

export default function UserListPage(): ReactNode {
  const t = useText();
  const ownId = useSession(({ id }) => id);
  const switchDialog = (user: User): ReactNode => <SwitchDialog user={user} />;
  return (
    <DataTable
      title={t('users')}
      list={useList(listUsers)}
      height={useTableHeight(2)}
      columns={[
        { field: 'username', title: t('username'), width: 200, filter: { title: t('nameFilter') } },
        { field: 'displayName', title: t('displayName'), width: 160 },
        { field: 'status', title: t('status'), labels: STATUSES, filter: 'select' },
        {
          field: 'roles',
          title: t('roles'),
          width: 240,
          render: roleTags,
          filter: { name: 'role', Control: RolePicker },
        },
        {
          field: 'departmentName',
          title: t('department'),
          filter: { name: 'departmentId', Control: DepartmentPicker },
        },
        { field: 'phone', title: t('phone'), hidden: true },
        { field: 'email', title: t('email'), width: 240 },
        {
          field: 'lastSignInAt',
          title: t('lastSignIn'),
          format: dateMinute,
          render: ({ lastSignInAt }) => <RelativeTime at={lastSignInAt} />,
        },
        { field: 'datatime', title: t('createdAt'), format: dateMinute, hidden: true },
      ]}
      actions={[
        {
          label: t('approve'),
          when: ({ status }) => status === 'pending',
          dialog: (user) => <ApproveDialog user={user} />,
        },
        { label: t('enable'), when: ({ disabled }) => disabled, dialog: switchDialog },
        { label: t('disable'), when: ({ id, disabled }) => !disabled && id !== ownId, dialog: switchDialog },
        { label: t('resetPassword'), dialog: (user) => <ResetPasswordDialog user={user} /> },
      ]}
      editing={{ need: editUser, addLabel: t('addUser'), dialog: (user) => <UserDialog user={user} /> }}
      deleting={{ endpoint: deleteUsers, nameOf: (user) => user.username, when: ({ id }) => id !== ownId }}
      empty={t('noUsers')}
    />
  );
}
