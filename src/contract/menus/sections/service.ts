import type { Permission } from '../../kernel/access';
import type { RouteEntry, RouteMeta } from '../route';

function page(path: string, name: string, component: string, need: Permission, meta: RouteMeta): RouteEntry {
  return { path, name, component: `pages/${component}`, meta: { ...meta, guard: [need] } };
}

export const serviceRoutes: RouteEntry[] = [
  {
    path: '/service',
    name: 'Service',
    component: 'Layout',
    meta: { title: '安装维修', titleEn: 'Field service', icon: 'tools-line' },
    children: [
      page('workOrders', 'WorkOrders', 'work-orders/WorkOrderListPage', 'read:workOrder', {
        title: '工单',
        titleEn: 'Work orders',
        icon: 'todo-line',
      }),
      page('board', 'WorkOrderBoard', 'work-orders/WorkOrderBoardPage', 'read:workOrder', {
        title: '工单看板',
        titleEn: 'Work order board',
        icon: 'kanban-view',
      }),
      page('firms', 'Firms', 'firms/FirmListPage', 'read:firm', {
        title: '安装商',
        titleEn: 'Firms',
        icon: 'building-2-line',
      }),
      page('firms/:id', 'FirmDetail', 'firms/FirmPage', 'read:firm', {
        title: '安装商详情',
        titleEn: 'Firm',
        icon: 'building-2-line',
        hidden: true,
        dynamicNewTab: true,
        activeMenu: '/service/firms',
      }),
      page('stock', 'Stock', 'stock/StockPage', 'read:stock', {
        title: '设备库存',
        titleEn: 'Stock',
        icon: 'archive-line',
      }),
      page('clients', 'Clients', 'clients/ClientListPage', 'read:client', {
        title: '车企',
        titleEn: 'Clients',
        icon: 'car-line',
      }),
      page('workOrders/:id', 'WorkOrderDetail', 'work-orders/WorkOrderPage', 'read:workOrder', {
        title: '工单详情',
        titleEn: 'Work order',
        icon: 'todo-line',
        hidden: true,
        dynamicNewTab: true,
        activeMenu: '/service/workOrders',
      }),
    ],
  },
  {
    path: '/billing',
    name: 'Billing',
    component: 'Layout',
    meta: { title: '共享与账单', titleEn: 'Billing', icon: 'wallet-3-line' },
    children: [
      page('shares', 'Shares', 'shares/ShareListPage', 'read:share', {
        title: '邻里共享',
        titleEn: 'Sharing',
        icon: 'community-line',
      }),
      page('guestOrders', 'GuestOrders', 'shares/GuestOrderListPage', 'read:share', {
        title: '共享结算',
        titleEn: 'Guest orders',
        icon: 'hand-coin-line',
      }),
      page('payments', 'SharePayments', 'shares/PaymentListPage', 'read:share', {
        title: '收付款记录',
        titleEn: 'Payments',
        icon: 'exchange-cny-line',
      }),
      page('statements', 'Statements', 'statements/StatementListPage', 'read:statement', {
        title: '月度账单',
        titleEn: 'Statements',
        icon: 'file-list-3-line',
      }),
      page('statements/:id', 'StatementDetail', 'statements/StatementPage', 'read:statement', {
        title: '账单详情',
        titleEn: 'Statement',
        icon: 'file-list-3-line',
        hidden: true,
        dynamicNewTab: true,
        activeMenu: '/billing/statements',
      }),
    ],
  },
];
