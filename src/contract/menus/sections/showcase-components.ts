import type { RouteEntry } from '../route';
import { ADMIN_ONLY, NOT_EDITOR } from '../showcase-guards';
import { page, section } from './showcase-entries';

export const componentRoutes: RouteEntry[] = [
  section('icon', ['图标', 'Icons'], { icon: 'remixicon-line' }, [
    page('remixIcon', 'icons/RemixIconPage', ['图标库', 'Icon library']),
    page('iconSelector', 'icons/IconSelectorPage', ['图标选择器', 'Icon picker']),
  ]),
  page('permission', 'permission/PermissionPage', ['角色权限', 'Permissions'], { icon: 'shield-user-line' }),
  section('table', ['表格', 'Tables'], { icon: 'table-2', guard: NOT_EDITOR }, [
    page('comprehensiveTable', 'tables/ComprehensiveTablePage', ['综合表格', 'Full table']),
    page('detail', 'tables/DetailPage', ['详情页', 'Detail'], {
      hidden: true,
      dynamicNewTab: true,
      activeMenu: '/vab/table/comprehensiveTable',
    }),
    page('inlineEditTable', 'tables/InlineEditTablePage', ['行内编辑表格', 'Inline editing'], { noKeepAlive: true }),
    page('customTable', 'tables/CustomTablePage', ['自定义表格', 'Custom table']),
  ]),
  page('card', 'cards/CardPage', ['卡片', 'Cards'], { icon: 'gallery-view-2', guard: ADMIN_ONLY }),
  page('list', 'cards/ListPage', ['列表', 'List'], { icon: 'list-check-2', guard: ADMIN_ONLY }),
  section('form', ['表单', 'Forms'], { icon: 'file-list-2-line', guard: ADMIN_ONLY }, [
    page('comprehensiveForm', 'forms/ComprehensiveFormPage', ['综合表单', 'Full form']),
    page('stepForm', 'forms/StepFormPage', ['分步表单', 'Step form']),
    page('button', 'controls/ButtonPage', ['按钮', 'Button']),
    page('link', 'controls/LinkPage', ['文字链接', 'Link']),
    page('radio', 'controls/RadioPage', ['单选框', 'Radio']),
    page('checkbox', 'controls/CheckboxPage', ['多选框', 'Checkbox']),
    page('input', 'controls/InputPage', ['输入框', 'Input']),
    page('inputNumber', 'controls/InputNumberPage', ['计数器', 'Number input']),
    page('select', 'controls/SelectPage', ['选择器', 'Select']),
    page('switch', 'controls/SwitchPage', ['开关', 'Switch']),
    page('slider', 'controls/SliderPage', ['滑块', 'Slider']),
    page('timePicker', 'controls/TimePickerPage', ['时间选择器', 'Time picker']),
    page('datePicker', 'controls/DatePickerPage', ['日期选择器', 'Date picker']),
    page('dateTimePicker', 'controls/DateTimePickerPage', ['日期时间选择器', 'Date and time']),
    page('rate', 'controls/RatePage', ['评分', 'Rating']),
  ]),
  section('editor', ['编辑器', 'Editors'], { icon: 'edit-2-line', guard: ADMIN_ONLY }, [
    page('richTextEditor', 'editors/RichTextEditorPage', ['富文本编辑器', 'Rich text']),
    page('markdownEditor', 'editors/MarkdownEditorPage', ['Markdown 编辑器', 'Markdown']),
  ]),
];
