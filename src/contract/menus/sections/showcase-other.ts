import type { RouteEntry, RouteMeta } from '../route';
import { ADMIN_ONLY, ADMIN_OR_EDITOR } from '../showcase-guards';
import { link, page, section } from './showcase-entries';

const TAB_PER_VISIT: RouteMeta = { hidden: true, dynamicNewTab: true };

const entries: RouteEntry[] = [
  page('workflow', 'flow/WorkflowPage', ['工作流', 'Workflow'], { icon: 'flow-chart' }),
  page('echarts', 'charts/EchartsPage', ['图表', 'Charts'], { icon: 'bubble-chart-line' }),
  page('print', 'files/PrintPage', ['打印', 'Print'], { icon: 'printer-line' }),
  page('cropper', 'files/CropperPage', ['图片裁剪', 'Cropper'], { icon: 'crop-line' }),
  page('notice', 'feedback/NoticePage', ['通知', 'Notices'], { icon: 'message-2-line' }),
  page('timeline', 'motion/TimelinePage', ['时间线', 'Timeline'], { icon: 'time-line' }),
  page('count', 'motion/CountPage', ['数字动画', 'Count-up'], { icon: 'number-9' }),
  page('tabs', 'navigation/TabsPage', ['多标签', 'Tabs'], { icon: 'window-2-line' }),
  page('dynamicMeta', 'navigation/DynamicMetaPage', ['动态 Meta', 'Dynamic meta'], { icon: 'price-tag-line' }),
  section('dynamicSegment', ['动态路径参数', 'Dynamic paths'], { icon: 'route-line' }, [
    page('test1/:id', 'navigation/DynamicSegmentPage', ['路径参数', 'Path parameter'], TAB_PER_VISIT),
    link('test1/1', ['路径参数 id=1', 'Path id=1']),
    link('test1/2', ['路径参数 id=2', 'Path id=2']),
    page('test2', 'navigation/DynamicSegmentPage', ['查询参数', 'Query parameter'], TAB_PER_VISIT),
    link('test2?id=1', ['查询参数 id=1', 'Query id=1']),
    link('test2?id=2', ['查询参数 id=2', 'Query id=2']),
  ]),
  section('drag', ['拖拽', 'Dragging'], { icon: 'drag-move-2-line' }, [
    page('dialogDrag', 'drag/DialogDragPage', ['弹窗拖拽', 'Dialog']),
    page('cardDrag', 'drag/CardDragPage', ['卡片拖拽', 'Sortable cards']),
    page('flowSheetDrag', 'flow/FlowSheetPage', ['流程图拖拽', 'Flow sheet']),
  ]),
  page('contextmenu', 'drag/ContextMenuPage', ['右键菜单', 'Context menu'], { icon: 'menu-2-line' }),
  page('loading', 'feedback/LoadingPage', ['加载', 'Loading'], { icon: 'loader-line' }),
  page('player', 'player/PlayerPage', ['视频播放器', 'Video player'], { icon: 'video-line' }),
  page('upload', 'files/UploadPage', ['上传', 'Upload'], { icon: 'upload-cloud-2-line' }),
  section('menu1', ['多级菜单', 'Nested menu'], { icon: 'node-tree' }, [
    section('menu1-1', ['多级菜单 1-1', 'Level 1-1'], {}, [
      section('menu1-1-1', ['多级菜单 1-1-1', 'Level 1-1-1'], {}, [
        page('menu1-1-1-1', 'navigation/NestedMenuPage', ['多级菜单 1-1-1-1', 'Level 1-1-1-1']),
      ]),
    ]),
  ]),
  page('log', 'feedback/ErrorLogPage', ['错误日志模拟', 'Error log'], { icon: 'bug-line' }),
  page('cssfx', 'motion/CssEffectsPage', ['CSS 动效', 'CSS effects'], { icon: 'magic-line', dot: true }),
  page('social', 'permission/SocialPage', ['第三方登录', 'Social sign-in'], { icon: 'login-circle-line' }),
  link('https://openchargealliance.org/', ['外链', 'External link'], {
    icon: 'external-link-line',
    target: '_blank',
    guard: ADMIN_OR_EDITOR,
  }),
  section('iframe', ['内嵌网页', 'Embedded pages'], { icon: 'window-line' }, [
    page('view', 'iframe/ViewPage', ['内嵌网页', 'Embedded page'], {
      ...TAB_PER_VISIT,
      activeMenu: '/other/iframe/search',
    }),
    page('search', 'iframe/SearchPage', ['打开网页', 'Open a page']),
  ]),
  section('excel', ['Excel', 'Excel'], { icon: 'file-excel-2-line' }, [
    page('exportExcel', 'excel/ExportPage', ['导出 Excel', 'Export']),
    page('exportSelectedExcel', 'excel/ExportSelectedPage', ['导出选中行', 'Export chosen rows']),
    page('exportMergeHeaderExcel', 'excel/ExportMergedHeaderPage', ['导出合并表头', 'Merged header']),
  ]),
];

/** The guard is on each entry, not on `/other`, which would hide the external link from Editors too. */
export const otherRoutes: RouteEntry[] = entries.map((entry) => ({
  ...entry,
  meta: { guard: ADMIN_ONLY, ...entry.meta },
}));
