import { ADMIN_ROLE } from '../../kernel/access';
import type { RouteEntry } from '../route';

const guard = [ADMIN_ROLE];

export const settingsRoutes: RouteEntry[] = [
  {
    path: '/setting',
    name: 'Setting',
    component: 'Layout',
    meta: { title: '系统设置', titleEn: 'Settings', icon: 'settings-3-line' },
    children: [
      {
        path: 'personalCenter',
        name: 'PersonalCenter',
        component: 'pages/personal-center/PersonalCenterPage',
        meta: { title: '个人中心', titleEn: 'Personal centre', icon: 'user-settings-line' },
      },
      {
        path: 'userManagement',
        name: 'UserManagement',
        component: 'pages/users/UserListPage',
        meta: { title: '用户管理', titleEn: 'Users', icon: 'team-line', guard },
      },
      {
        path: 'roleManagement',
        name: 'RoleManagement',
        component: 'pages/roles/RoleListPage',
        meta: { title: '角色管理', titleEn: 'Roles', icon: 'shield-user-line', guard },
      },
      {
        path: 'departmentManagement',
        name: 'DepartmentManagement',
        component: 'pages/departments/DepartmentListPage',
        meta: { title: '部门管理', titleEn: 'Departments', icon: 'organization-chart', guard },
      },
      {
        path: 'menuManagement',
        name: 'MenuManagement',
        component: 'pages/menus/MenuPage',
        meta: { title: '菜单管理', titleEn: 'Menus', icon: 'menu-2-line', guard },
      },
      {
        path: 'systemLog',
        name: 'SystemLog',
        component: 'pages/system-log/SystemLogPage',
        meta: {
          title: '系统日志',
          titleEn: 'System log',
          icon: 'file-shield-2-line',
          guard: [ADMIN_ROLE, 'manage:systemLog'],
        },
      },
      {
        path: 'security',
        name: 'Security',
        component: 'pages/security/SecurityPage',
        meta: {
          title: '安全与备份',
          titleEn: 'Security',
          icon: 'shield-keyhole-line',
          guard: [ADMIN_ROLE, 'manage:security'],
        },
      },
      {
        path: 'apiKeys',
        name: 'ApiKeys',
        component: 'pages/api-keys/ApiKeyListPage',
        meta: { title: 'API 密钥', titleEn: 'API keys', icon: 'key-2-line', guard },
      },
      {
        path: 'apiReference',
        name: 'ApiReference',
        component: 'pages/api-reference/ApiReferencePage',
        meta: { title: 'API 文档', titleEn: 'API reference', icon: 'braces-line', guard },
      },
    ],
  },
];
