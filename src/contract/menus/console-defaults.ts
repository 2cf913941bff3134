import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { Nothing, Switch } from '../kernel/fields';
import type { Theme } from './theme';
import { DEFAULT_SWITCHES, THEME_CHOICES } from './theme';

const choices = Object.entries(THEME_CHOICES).map(([name, options]) => [name, z.enum(options).optional()]);
const switches = Object.keys(DEFAULT_SWITCHES).map((name) => [name, Switch.optional()]);

/** Where it differs from the shipped theme. Whatever someone has saved in their own browser goes before it. */
export const ThemeDefaults = z.object(Object.fromEntries([...choices, ...switches])) as unknown as z.ZodType<
  Partial<Theme>,
  Partial<Theme>
>;

const ConsoleDefaults = z.object({
  /** Leaves the sample pages out of everyone's menu. */
  hideShowcase: Switch,
  theme: ThemeDefaults,
});
export type ConsoleDefaults = z.infer<typeof ConsoleDefaults>;

export const getConsoleDefaults = endpoint({
  method: 'GET',
  path: '/consoleDefaults/getDetail',
  summary: 'How the console looks for everyone who has not chosen otherwise',
  access: 'Admin',
  returns: ConsoleDefaults.extend({
    /** Whether an Admin has ever saved them. */
    isChosen: z.boolean(),
    /** False when the SHOWCASE setting has removed it. */
    hasShowcase: z.boolean(),
  }),
});

export const editConsoleDefaults = endpoint({
  method: 'POST',
  path: '/consoleDefaults/doEdit',
  summary: 'Change any of them. What is left out stays as it is',
  access: 'Admin',
  input: ConsoleDefaults.partial(),
  returns: Nothing,
});
