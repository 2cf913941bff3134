import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/menus/console-defaults';
import type { ConsoleDefaults } from '../../../contract/menus/console-defaults';
import { DEFAULT_THEME, themeDifference } from '../../../contract/menus/theme';
import { changesBetween } from '../../kernel/audit';
import type { Change } from '../../kernel/change';
import type { View } from '../../kernel/view';
import type { Db } from '../../platform/db/database';
import { jsonFact } from '../../platform/db/installation';
import type { Settings } from '../../platform/settings';

const stored = jsonFact<ConsoleDefaults>('consoleDefaults');

export async function consoleDefaults(db: Db): Promise<ConsoleDefaults & { isChosen: boolean }> {
  const chosen = await stored.read(db);
  return { hideShowcase: false, theme: {}, ...chosen, isChosen: !!chosen };
}

export async function getConsoleDefaults(
  { db }: View,
  { showcase }: Settings,
): Promise<OutputOf<typeof api.getConsoleDefaults>> {
  return { ...(await consoleDefaults(db)), hasShowcase: showcase };
}

export async function saveConsoleDefaults(
  { tx, audit, hint }: Change,
  edit: Given<typeof api.editConsoleDefaults>,
): Promise<void> {
  const before = await consoleDefaults(tx);
  const hideShowcase = edit.hideShowcase ?? before.hideShowcase;
  const theme = { ...DEFAULT_THEME, ...before.theme, ...edit.theme };
  await stored.write(tx, { hideShowcase, theme: themeDifference(theme, DEFAULT_THEME) });
  const changes = changesBetween(
    { ...DEFAULT_THEME, ...before.theme, hideShowcase: before.hideShowcase },
    { ...theme, hideShowcase },
  );
  audit({ detail: { changes } });
  hint('menuManagement');
}
