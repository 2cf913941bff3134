import { Flex, Tag } from 'antd';
import type { ReactNode } from 'react';
import { roleNameIn, roleNamesIn } from '../../../../contract/accounts/role-names';
import {
  deleteUsers,
  editUser,
  listUsers,
  resetSecondFactor,
  type User,
  type UserStatus,
  unlockUser,
} from '../../../../contract/accounts/users';
import { ConfirmDialog } from '../../../kit/dialog/ConfirmDialog';
import { RelativeTime } from '../../../kit/display/RelativeTime';
import type { Label, Labels } from '../../../kit/display/StatusTag';
import { StatusTag } from '../../../kit/display/StatusTag';
import { BLANK, clockTime, dateMinute } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useClientColumn } from '../../../kit/list/party-columns';
import { useTableHeight } from '../../../kit/list/table-height';
import { useList } from '../../../kit/list/use-list';
import { DepartmentPicker } from '../../../kit/pickers/DepartmentPicker';
import { useSession } from '../../../kit/session';
import { useLanguage } from '../../../kit/text';
import { RolePicker } from '../roles/RolePicker';
import { ApproveDialog, ResetPasswordDialog, SwitchDialog, UserDialog } from './dialogs';
import { useText } from './text';

const STATUSES: Labels<UserStatus> = {
  active: { zh: '正常', en: 'Active', tone: 'good' },
  pending: { zh: '待审核', en: 'Awaiting approval', tone: 'warning' },
  disabled: { zh: '已停用', en: 'Disabled', tone: 'idle' },
};

const LOCKED: Label = { zh: '已锁定', en: 'Locked', tone: 'bad' };
const ON_OR_OFF: Labels = { true: { zh: '已启用', en: 'On' }, false: { zh: '未启用', en: 'Off' } };

function RoleTags({ roles }: Pick<User, 'roles'>): ReactNode {
  const language = useLanguage();
  if (!roles.length) return BLANK;
  return (
    <Flex wrap gap={4}>
      {roles.map((role) => (
        <Tag key={role}>{roleNameIn(language, role)}</Tag>
      ))}
    </Flex>
  );
}

export default function UserListPage(): ReactNode {
  const t = useText();
  const language = useLanguage();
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
        {
          field: 'status',
          title: t('status'),
          labels: STATUSES,
          filter: 'select',
          render: ({ status, lockedUntil }) => (
            <StatusTag label={lockedUntil && status !== 'disabled' ? LOCKED : STATUSES[status]} />
          ),
        },
        {
          field: 'roles',
          title: t('roles'),
          width: 240,
          format: (roles) => roleNamesIn(language, roles),
          render: ({ roles }) => <RoleTags roles={roles} />,
          filter: { name: 'role', Control: RolePicker },
        },
        {
          field: 'departmentName',
          title: t('department'),
          filter: { name: 'departmentId', Control: DepartmentPicker },
        },
        ...useClientColumn<User>(),
        { field: 'hasSecondFactor', title: t('secondFactor'), labels: ON_OR_OFF },
        { field: 'phone', title: t('phone'), hidden: true },
        { field: 'email', title: t('email'), width: 240, hidden: true },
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
        {
          label: t('unlock'),
          when: ({ lockedUntil }) => lockedUntil !== null,
          dialog: ({ id, username, lockedUntil }) => (
            <ConfirmDialog endpoint={unlockUser} input={{ id }} okText={t('unlock')}>
              {t('unlockAsk', { username, until: clockTime(lockedUntil ?? 0) })}
            </ConfirmDialog>
          ),
        },
        { label: t('enable'), when: ({ disabled }) => disabled, dialog: switchDialog },
        {
          label: t('disable'),
          danger: true,
          when: ({ id, disabled }) => !disabled && id !== ownId,
          dialog: switchDialog,
        },
        { label: t('resetPassword'), dialog: (user) => <ResetPasswordDialog user={user} /> },
        {
          label: t('resetFactor'),
          danger: true,
          when: ({ id, hasSecondFactor }) => hasSecondFactor && id !== ownId,
          dialog: ({ id, username }) => (
            <ConfirmDialog endpoint={resetSecondFactor} input={{ id }} okText={t('resetFactor')} danger>
              {t('resetFactorAsk', { username })}
            </ConfirmDialog>
          ),
        },
      ]}
      editing={{ need: editUser, addLabel: t('addUser'), dialog: (user) => <UserDialog user={user} /> }}
      deleting={{ endpoint: deleteUsers, nameOf: (user) => user.username, when: ({ id }) => id !== ownId }}
      empty={t('noUsers')}
    />
  );
}
