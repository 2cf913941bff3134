import { expect, test } from 'vitest';
import { DEFAULT_THEME, type Theme } from '../../../contract/menus/theme';
import { randomTheme } from './actions';

test('the default theme', () => {
  expect(DEFAULT_THEME).toEqual({
    ...{ layout: 'common', themeName: 'green-white', colorMode: 'light', background: 'none' },
    ...{ columnStyle: 'card', tabsBarStyle: 'smooth' },
    ...{ fixedHeader: true, showProgressBar: true, showTabs: true, showTabsIcon: true },
    ...{ showRefresh: true, showFullScreen: true },
    ...{ showLanguage: false, showSearch: false, showTheme: false, showNotice: false, showThemeSetting: false },
  });
});

test('a random theme starts from the defaults and changes every choice', () => {
  let theme: Theme = { ...DEFAULT_THEME, showTabs: false, colorMode: 'dark' };
  for (let round = 0; round < 100; round++) {
    const next = randomTheme(theme, false);
    for (const name of ['layout', 'themeName', 'columnStyle', 'background', 'tabsBarStyle', 'showTabsIcon']) {
      expect(next[name], name).not.toBe(theme[name]);
    }
    expect(next).toMatchObject({ showTabs: true, colorMode: 'dark' });
    expect(randomTheme(theme, true).layout).toBe('vertical');
    theme = next;
  }
});
