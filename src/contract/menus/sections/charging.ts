import type { Permission } from '../../kernel/access';
import type { RouteEntry, RouteMeta } from '../route';

/** A record's own page: one tab per record, with its list's menu entry lit. */
function detailOf(list: string, permission: Permission): RouteMeta {
  return { hidden: true, dynamicNewTab: true, activeMenu: `/charging/${list}`, guard: [permission] };
}

export const chargingRoutes: RouteEntry[] = [
  {
    path: '/charging',
    name: 'Charging',
    component: 'Layout',
    meta: { title: '充电运营', titleEn: 'Charging', icon: 'charging-pile-2-line' },
    children: [
      {
        path: 'piles',
        name: 'Piles',
        component: 'pages/piles/PileListPage',
        meta: { title: '充电桩', titleEn: 'Piles', icon: 'charging-pile-line', guard: ['read:pile'] },
      },
      {
        path: 'piles/:id',
        name: 'PileDetail',
        component: 'pages/piles/PileDetailPage',
        meta: { title: '充电桩详情', titleEn: 'Pile', icon: 'charging-pile-line', ...detailOf('piles', 'read:pile') },
      },
      {
        path: 'unknownPiles',
        name: 'UnknownPiles',
        component: 'pages/unknown-piles/UnknownPileListPage',
        meta: { title: '未登记的桩', titleEn: 'Unknown piles', icon: 'question-line', guard: ['write:pile'] },
      },
      {
        path: 'orders',
        name: 'Orders',
        component: 'pages/orders/OrderListPage',
        meta: { title: '充电订单', titleEn: 'Orders', icon: 'bill-line', guard: ['read:order'] },
      },
      {
        path: 'orders/:id',
        name: 'OrderDetail',
        component: 'pages/orders/OrderDetailPage',
        meta: { title: '订单详情', titleEn: 'Order', icon: 'bill-line', ...detailOf('orders', 'read:order') },
      },
      {
        path: 'unmatchedStops',
        name: 'UnmatchedStops',
        component: 'pages/unmatched-stops/UnmatchedStopListPage',
        meta: { title: '未匹配记录', titleEn: 'Unmatched stops', icon: 'link-unlink', guard: ['read:order'] },
      },
      {
        path: 'refusedStarts',
        name: 'RefusedStarts',
        component: 'pages/orders/RefusedStartListPage',
        meta: {
          title: '被拒的启动',
          titleEn: 'Refused starts',
          icon: 'forbid-line',
          guard: ['read:pile'],
          hidden: true,
          activeMenu: '/charging/piles',
        },
      },
      {
        path: 'tariffs',
        name: 'Tariffs',
        component: 'pages/tariffs/TariffListPage',
        meta: { title: '电价方案', titleEn: 'Tariffs', icon: 'price-tag-3-line', guard: ['read:tariff'] },
      },
      {
        // The id `new` opens an empty editor, and `copy-7` a copy of tariff 7.
        path: 'tariffs/:id',
        name: 'TariffEditor',
        component: 'pages/tariffs/TariffEditorPage',
        meta: { title: '电价详情', titleEn: 'Tariff', icon: 'price-tag-3-line', ...detailOf('tariffs', 'read:tariff') },
      },
      {
        path: 'owners',
        name: 'Owners',
        component: 'pages/owners/OwnerListPage',
        meta: { title: '车主', titleEn: 'Owners', icon: 'user-3-line', guard: ['read:owner'] },
      },
      {
        path: 'calls',
        name: 'Calls',
        component: 'pages/service-desk/CallListPage',
        meta: {
          title: '来电与回访',
          titleEn: 'Calls',
          icon: 'phone-line',
          guard: ['read:owner'],
          hidden: true,
          activeMenu: '/charging/owners',
        },
      },
      {
        path: 'owners/:id',
        name: 'OwnerDetail',
        component: 'pages/owners/OwnerDetailPage',
        meta: { title: '车主详情', titleEn: 'Owner', icon: 'user-3-line', ...detailOf('owners', 'read:owner') },
      },
    ],
  },
];
