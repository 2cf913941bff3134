import { Space, Tag } from 'antd';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { deleteRoles, editRole, listRoles, type Role } from '../../../../contract/accounts/roles';
import { ADMIN_ROLE } from '../../../../contract/kernel/access';
import { DeleteDialog } from '../../../kit/dialog/ConfirmDialog';
import { count, dateMinute } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useList } from '../../../kit/list/use-list';
import { useLanguage } from '../../../kit/text';
import { usePermissionGroups } from './PermissionTree';
import { RoleDialog } from './RoleDialog';
import { useText } from './text';

const { zh, en } = useText.wording;
const SCOPES = { false: { zh: zh.scopeAll, en: en.scopeAll }, true: { zh: zh.scopeOwn, en: en.scopeOwn } };

export default function RoleListPage(): ReactNode {
  const t = useText();
  const groups = usePermissionGroups();
  const separator = useLanguage() === 'zh' ? '；' : '; ';

  function areasOf({ role, btnRolesCheckedList: held }: Role): string {
    if (role === ADMIN_ROLE) return t('allPermissions');
    const touched = groups.filter(({ children }) => children.some(({ key }) => held.includes(key)));
    return touched.map(({ title }) => title).join(separator) || t('noPermissions');
  }

  return (
    <DataTable
      title={t('roles')}
      summary={t('summary')}
      list={useList(listRoles)}
      columns={[
        {
          field: 'role',
          title: t('role'),
          filter: 'text',
          render: ({ role, isBuiltIn }) => (
            <Space>
              {role}
              {isBuiltIn && <Tag>{t('builtIn')}</Tag>}
            </Space>
          ),
        },
        { field: 'description', title: t('description'), width: 220 },
        { field: 'btnRolesCheckedList', title: t('permissions'), width: 380, render: areasOf },
        { field: 'limitedToDepartment', title: t('scope'), labels: SCOPES },
        {
          field: 'userCount',
          title: t('users'),
          format: count,
          render: ({ role, userCount }) => (
            <Link to={`/setting/userManagement?${new URLSearchParams({ role })}`}>{count(userCount)}</Link>
          ),
        },
        { field: 'createdAt', title: t('createdAt'), format: dateMinute, hidden: true },
      ]}
      editing={{ need: editRole, addLabel: t('addRole'), dialog: (role) => <RoleDialog role={role} /> }}
      actions={[
        {
          label: t('delete'),
          danger: true,
          when: ({ isBuiltIn }) => !isBuiltIn,
          dialog: ({ id, role }) => <DeleteDialog endpoint={deleteRoles} records={[{ id, name: role }]} />,
        },
      ]}
      empty={t('noRoles')}
    />
  );
}
