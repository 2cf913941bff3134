import type { RouteEntry } from '../route';

export const homeRoutes: RouteEntry[] = [
  {
    path: '/',
    name: 'Root',
    component: 'Layout',
    meta: { title: '首页', titleEn: 'Home', icon: 'home-2-line', breadcrumbHidden: true },
    children: [
      {
        path: 'index',
        name: 'Index',
        component: 'pages/home/HomePage',
        meta: { title: '首页', titleEn: 'Home', icon: 'home-2-line', noClosable: true },
      },
      {
        path: 'dashboard',
        name: 'Dashboard',
        component: 'pages/dashboard/DashboardPage',
        meta: { title: '看板', titleEn: 'Dashboard', icon: 'dashboard-line', guard: ['read:order'] },
      },
      {
        path: 'workbench',
        name: 'Workbench',
        component: 'pages/workbench/WorkbenchPage',
        meta: { title: '工作台', titleEn: 'Workbench', icon: 'task-line' },
      },
    ],
  },
];
