import { describeAction } from '../../../../contract/kernel/action-words';
import type { Text } from '../../../../contract/kernel/text';
import type { LogEntry } from '../../../../contract/system/system-log';
import { isoOf } from '../../../kernel/lists';
import type { View } from '../../../kernel/view';
import type { Row } from '../../../platform/db/database';
import type { Names } from './names';
import { valueText } from './values';

interface Detail {
  created?: boolean;
  reason?: string | Text;
  changes?: Record<string, { from?: unknown; to?: unknown }>;
  [fact: string]: unknown;
}

/** A logged value as text. A list of names, whether an array or its JSON, loses its brackets and quotes. */
function plain(value: unknown): string | null {
  if (value === null || value === undefined) return null;
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return /^\[("[^"\\]*",?)*\]$/.test(text)
    ? text.slice(1, -1).replaceAll('","', ', ').replaceAll('"', '') || null
    : text;
}

export async function showLogEntry(
  row: Row<'systemLog'> & Pick<LogEntry, 'type' | 'executeResult'>,
  view: View,
  names: Names,
): Promise<LogEntry> {
  const { language } = view;
  const { created, reason, changes: changed = {}, ...rest }: Detail = JSON.parse(row.detail ?? '{}');
  const textOf = async (field: string, value: string): Promise<string> =>
    (await names.ofValue(field, row.action, value)) ?? valueText(field, value, view);

  const changes: LogEntry['changes'] = [];
  for (const [field, change] of Object.entries(changed)) {
    const [from, to] = [plain(change?.from), plain(change?.to)];
    if (from !== null || to !== null)
      changes.push({
        field,
        from,
        to,
        fromText: from && (await textOf(field, from)),
        toText: to && (await textOf(field, to)),
      });
  }
  const [facts, factTexts]: [LogEntry['facts'], LogEntry['facts']] = [{}, {}];
  for (const [name, noted] of Object.entries(rest)) {
    const value = plain(noted);
    if (value !== null) [facts[name], factTexts[name]] = [value, await textOf(name, value)];
  }
  return {
    ...row,
    datetime: isoOf(row.atMs),
    description: describeAction(row.action, created)[language],
    subjectName: await names.ofSubject(row),
    reason: (typeof reason === 'string' ? reason : reason?.[language]) ?? null,
    changes,
    facts,
    factTexts,
  };
}
