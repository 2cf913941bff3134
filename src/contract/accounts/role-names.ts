import type { Language, Text } from '../kernel/text';

/** The API and the menu's guards know these by their English names. The last four are only in the demo. */
const SHIPPED_ROLES = new Map<string, Text>([
  ['Admin', { zh: '管理员', en: 'Admin' }],
  ['Editor', { zh: '操作员', en: 'Editor' }],
  ['Test', { zh: '测试', en: 'Test' }],
  ['Installer', { zh: '安装商', en: 'Installer' }],
  ['Maker', { zh: '车企', en: 'Maker' }],
  ['Auditor', { zh: '审计员', en: 'Auditor' }],
]);

export function roleNameIn(language: Language, role: string): string {
  return SHIPPED_ROLES.get(role)?.[language] ?? role;
}

export function roleNamesIn(language: Language, roles: readonly string[]): string {
  return roles.map((role) => roleNameIn(language, role)).join(language === 'zh' ? '、' : ', ');
}
