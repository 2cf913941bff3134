import type { RouteEntry } from '../route';

export const importRoutes: RouteEntry[] = [
  {
    path: '/import',
    name: 'Import',
    component: 'Layout',
    meta: { title: '数据导入', titleEn: 'Import', icon: 'file-upload-line' },
    children: [
      {
        path: 'piles',
        name: 'ImportPiles',
        component: 'pages/imports/PileImportPage',
        meta: { title: '导入充电桩', titleEn: 'Import piles', icon: 'charging-pile-line', guard: ['write:pile'] },
      },
      {
        path: 'orders',
        name: 'ImportOrders',
        component: 'pages/imports/OrderImportPage',
        meta: { title: '导入历史订单', titleEn: 'Import orders', icon: 'history-line', guard: ['write:order'] },
      },
      {
        path: 'workOrders',
        name: 'ImportApplications',
        component: 'pages/imports/ApplicationImportPage',
        meta: {
          title: '导入安装订单',
          titleEn: 'Import applications',
          icon: 'todo-line',
          guard: ['write:workOrder'],
          hidden: true,
          activeMenu: '/service/workOrders',
        },
      },
      {
        path: 'dueDates',
        name: 'ImportDueDates',
        component: 'pages/imports/DueDateImportPage',
        meta: { title: '导入到期日', titleEn: 'Import due dates', icon: 'sim-card-line', guard: ['write:pile'] },
      },
      {
        path: 'devices',
        name: 'ImportDevices',
        component: 'pages/imports/DeviceImportPage',
        meta: {
          title: '导入库存设备',
          titleEn: 'Import stock',
          icon: 'archive-line',
          guard: ['write:stock'],
          hidden: true,
          activeMenu: '/service/stock',
        },
      },
    ],
  },
];
