export const THEME_CHOICES = {
  layout: ['column', 'comprehensive', 'vertical', 'horizontal', 'common', 'float'],
  /** The accent, then the menu's colour. */
  themeName: ['blue-black', 'blue-white', 'green-black', 'green-white', 'red-black', 'red-white', 'ocean'],
  colorMode: ['light', 'dark', 'system'],
  background: ['none', 'vab-background'],
  columnStyle: ['vertical', 'horizontal', 'card', 'arrow'],
  tabsBarStyle: ['card', 'smart', 'smooth'],
} as const;

export type ThemeChoice = keyof typeof THEME_CHOICES;

export const DEFAULT_SWITCHES = {
  fixedHeader: true,
  showProgressBar: true,
  showTabs: true,
  showTabsIcon: true,
  showLanguage: false,
  showRefresh: true,
  showSearch: false,
  showTheme: false,
  showNotice: false,
  showFullScreen: true,
  showThemeSetting: false,
};

export type ThemeSwitch = keyof typeof DEFAULT_SWITCHES;

export type Theme = { [Name in ThemeChoice]: (typeof THEME_CHOICES)[Name][number] } & Record<ThemeSwitch, boolean>;

export const DEFAULT_THEME: Theme = {
  layout: 'common',
  themeName: 'green-white',
  colorMode: 'light',
  background: 'none',
  columnStyle: 'card',
  tabsBarStyle: 'smooth',
  ...DEFAULT_SWITCHES,
};

export function themeDifference(theme: Partial<Theme>, base: Theme): Partial<Theme> {
  return Object.fromEntries(Object.entries(theme).filter(([name, value]) => value !== base[name as keyof Theme]));
}
