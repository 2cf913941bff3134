import { create } from 'zustand';
import type { Theme, ThemeChoice } from '../../contract/menus/theme';
import { DEFAULT_SWITCHES, DEFAULT_THEME, THEME_CHOICES, themeDifference } from '../../contract/menus/theme';
import { readStored, writeStored } from './storage';

/** Keeps only the values that this version knows. */
function knownValues(stored: unknown): Partial<Theme> {
  const known = Object.entries(stored ?? {}).filter(([name, value]) =>
    Object.hasOwn(THEME_CHOICES, name)
      ? (THEME_CHOICES[name as ThemeChoice] as readonly unknown[]).includes(value)
      : name in DEFAULT_SWITCHES && typeof value === 'boolean',
  );
  return Object.fromEntries(known);
}

/** What this person has changed. An earlier version saved the whole theme, of which only the differences were choices. */
function ownChoices(): Partial<Theme> {
  const stored = knownValues(readStored('theme'));
  const isWhole = Object.keys(stored).length === Object.keys(DEFAULT_THEME).length;
  return isWhole ? themeDifference(stored, DEFAULT_THEME) : stored;
}

/** The installation's own defaults. The last known ones are remembered, so that a page does not load in another look. */
let defaults: Theme = { ...DEFAULT_THEME, ...knownValues(readStored('theme-defaults')) };

export function defaultTheme(): Theme {
  return defaults;
}

/** A change shows at once, and outlasts the page once saved. */
export const useTheme = create<Theme>(() => ({ ...defaults, ...ownChoices() }));

export function adoptThemeDefaults(given: unknown): void {
  const next = { ...DEFAULT_THEME, ...knownValues(given) };
  if (!Object.keys(themeDifference(next, defaults)).length) return;
  const unsaved = themeDifference(useTheme.getState(), defaults);
  defaults = next;
  writeStored('theme-defaults', given);
  useTheme.setState({ ...defaults, ...ownChoices(), ...unsaved }, true);
}

export function saveTheme(): void {
  writeStored('theme', themeDifference(useTheme.getState(), defaults));
}

export function restoreDefaultTheme(): void {
  writeStored('theme', undefined);
  useTheme.setState(defaults, true);
}
