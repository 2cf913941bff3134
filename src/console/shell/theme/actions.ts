import { THEME_CHOICES, type Theme } from '../../../contract/menus/theme';
import { config } from '../../kit/config';
import { behindMask } from '../../kit/feedback';
import { isDraftKey } from '../../kit/form/drafts';
import { defaultTheme, saveTheme, useTheme } from '../../kit/theme';

const RANDOM_THEME_LOADING_MS = 1000;

function anotherOf<Value>(choices: readonly Value[], current: Value): Value {
  const others = choices.filter((choice) => choice !== current);
  return others[Math.floor(Math.random() * others.length)] ?? current;
}

/**
 * The defaults, with another value of each visible choice.
 * Light or dark mode is kept, since some people need theirs.
 */
export function randomTheme(current: Theme, isMobile: boolean): Theme {
  return {
    ...defaultTheme(),
    colorMode: current.colorMode,
    // Keep the theme panel too, since it holds the button that was just pressed.
    showThemeSetting: current.showThemeSetting,
    themeName: anotherOf(THEME_CHOICES.themeName, current.themeName),
    columnStyle: anotherOf(THEME_CHOICES.columnStyle, current.columnStyle),
    background: anotherOf(THEME_CHOICES.background, current.background),
    tabsBarStyle: anotherOf(THEME_CHOICES.tabsBarStyle, current.tabsBarStyle),
    showTabsIcon: !current.showTabsIcon,
    layout: isMobile ? 'vertical' : anotherOf(THEME_CHOICES.layout, current.layout),
  };
}

export function applyRandomTheme(isMobile: boolean): void {
  useTheme.setState((current) => randomTheme(current, isMobile), true);
  saveTheme();
  void behindMask(new Promise((resolve) => setTimeout(resolve, RANDOM_THEME_LOADING_MS)));
}

/** The sign-in and drafts are no cache, and stay. Dropping the token here would leave it valid on the server. */
export function clearStorageAndReload(): void {
  for (const key of Object.keys(localStorage))
    if (key !== config.tokenKey && !isDraftKey(key)) localStorage.removeItem(key);
  location.reload();
}
