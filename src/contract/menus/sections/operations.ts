import type { RouteEntry } from '../route';

const detail = { hidden: true, dynamicNewTab: true };

export const operationsRoutes: RouteEntry[] = [
  {
    path: '/operations',
    name: 'Operations',
    component: 'Layout',
    meta: { title: '日常运维', titleEn: 'Operations', icon: 'pulse-line' },
    children: [
      {
        path: 'alarms',
        name: 'Alarms',
        component: 'pages/alarms/AlarmListPage',
        meta: { title: '告警', titleEn: 'Alarms', icon: 'alarm-warning-line', guard: ['read:alarm'] },
      },
      {
        path: 'alarms/:id',
        name: 'AlarmDetail',
        component: 'pages/alarms/AlarmDetailPage',
        meta: {
          title: '告警详情',
          titleEn: 'Alarm',
          icon: 'alarm-warning-line',
          guard: ['read:alarm'],
          activeMenu: '/operations/alarms',
          ...detail,
        },
      },
      {
        path: 'incidents',
        name: 'Incidents',
        component: 'pages/alarms/IncidentListPage',
        meta: {
          title: '集中故障',
          titleEn: 'Incidents',
          icon: 'thunderstorms-line',
          guard: ['read:alarm'],
          hidden: true,
          activeMenu: '/operations/alarms',
        },
      },
      {
        path: 'incidents/:id',
        name: 'IncidentDetail',
        component: 'pages/alarms/IncidentPage',
        meta: {
          title: '集中故障详情',
          titleEn: 'Incident',
          icon: 'thunderstorms-line',
          guard: ['read:alarm'],
          activeMenu: '/operations/alarms',
          ...detail,
        },
      },
      {
        path: 'savings',
        name: 'Savings',
        component: 'pages/savings/SavingListPage',
        meta: { title: '省钱榜', titleEn: 'Savings', icon: 'hand-coin-line', guard: ['read:order'] },
      },
      {
        path: 'schedules',
        name: 'Schedules',
        component: 'pages/schedules/ScheduleListPage',
        meta: { title: '充电计划', titleEn: 'Schedules', icon: 'moon-clear-line', guard: ['read:pile'] },
      },
      {
        path: 'supplies',
        name: 'Supplies',
        component: 'pages/supplies/SupplyListPage',
        meta: { title: '有序充电', titleEn: 'Supplies', icon: 'plug-line', guard: ['read:supply'] },
      },
      {
        path: 'supplies/:id',
        name: 'SupplyDetail',
        component: 'pages/supplies/SupplyPage',
        meta: {
          title: '供电详情',
          titleEn: 'Supply',
          icon: 'plug-line',
          guard: ['read:supply'],
          activeMenu: '/operations/supplies',
          ...detail,
        },
      },
      {
        path: 'bulkJobs',
        name: 'BulkJobs',
        component: 'pages/bulk/BulkJobListPage',
        meta: { title: '批量任务', titleEn: 'Bulk jobs', icon: 'stack-line', guard: ['read:pile'] },
      },
      {
        path: 'bulkJobs/:id',
        name: 'BulkJobDetail',
        component: 'pages/bulk/BulkJobPage',
        meta: {
          title: '任务详情',
          titleEn: 'Bulk job',
          icon: 'stack-line',
          guard: ['read:pile'],
          activeMenu: '/operations/bulkJobs',
          ...detail,
        },
      },
      {
        path: 'commands',
        name: 'Commands',
        component: 'pages/commands/CommandListPage',
        meta: { title: '指令记录', titleEn: 'Commands', icon: 'send-plane-line', guard: ['read:pile'] },
      },
      {
        path: 'transfers',
        name: 'PileTransfers',
        component: 'pages/maintenance/TransferListPage',
        meta: { title: '固件与诊断', titleEn: 'Firmware', icon: 'download-cloud-2-line', guard: ['read:pile'] },
      },
      {
        path: 'campaigns/:id',
        name: 'CampaignDetail',
        component: 'pages/firmware/CampaignPage',
        meta: {
          title: '固件升级',
          titleEn: 'Campaign',
          icon: 'download-cloud-2-line',
          guard: ['read:pile'],
          activeMenu: '/operations/transfers',
          ...detail,
        },
      },
      {
        path: 'webhooks',
        name: 'Webhooks',
        component: 'pages/webhooks/WebhookListPage',
        meta: { title: '告警推送', titleEn: 'Webhooks', icon: 'webhook-line', guard: ['manage:webhook'] },
      },
    ],
  },
];
