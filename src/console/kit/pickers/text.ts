import { defineText } from '../text';

export const useIconText = defineText('iconPicker', {
  zh: { choose: '选择图标', search: '搜索图标（英文名）', none: '没有匹配的图标', clear: '清除' },
  en: { choose: 'Choose an icon', search: 'Search icons', none: 'No icon matches', clear: 'Clear' },
});

export const useDepartmentText = defineText('departmentField', {
  zh: { label: '所属部门', hint: '限定部门的用户只能看到本部门及下级的记录' },
  en: { label: 'Department', hint: 'Users limited by department see only the records of theirs and those below it' },
});

export const usePartyText = defineText('parties', {
  zh: { client: '车企', firm: '安装商', department: '部门', clientHint: '此车企的账号能看到这条记录' },
  en: { client: 'Client', firm: 'Firm', department: 'Department', clientHint: "This client's accounts see the record" },
});
