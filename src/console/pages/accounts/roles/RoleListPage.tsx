import { Space, Tag } from 'antd';
import type { ReactNode } from 'react';
import { roleNameIn } from '../../../../contract/accounts/role-names';
import { deleteRoles, editRole, listRoles, type Role } from '../../../../contract/accounts/roles';
import { ADMIN_ROLE } from '../../../../contract/kernel/access';
import { DeleteDialog } from '../../../kit/dialog/ConfirmDialog';
import { PageLink } from '../../../kit/display/PageLink';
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
  const language = useLanguage();
  const separator = language === 'zh' ? '；' : '; ';

  function areasOf({ role, btnRolesCheckedList: held }: Role): string {
    if (role === ADMIN_ROLE) return t('allPermissions');
    const titles = groups.flatMap(({ key: area, title, children }) => {
      const ticked = children.filter(({ key }) => held.includes(key));
      return area === 'sensitive' ? ticked.map((each) => each.title) : ticked.length ? title : [];
    });
    return titles.join(separator) || t('noPermissions');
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
          format: (role) => roleNameIn(language, role),
          render: ({ role, isBuiltIn }) => (
            <Space>
              {roleNameIn(language, role)}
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
            <PageLink to={`/setting/userManagement?${new URLSearchParams({ role })}`}>{count(userCount)}</PageLink>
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
