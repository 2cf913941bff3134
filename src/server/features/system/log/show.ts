import { describeAction } from '../../../../contract/kernel/action-words';
import type { Language, Text } from '../../../../contract/kernel/text';
import type { LogEntry } from '../../../../contract/system/system-log';
import { isoOf } from '../../../kernel/lists';
import type { Row } from '../../../platform/db/database';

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

export function showLogEntry(
  row: Row<'systemLog'> & Pick<LogEntry, 'type' | 'executeResult'>,
  language: Language,
): LogEntry {
  const { created, reason, changes = {}, ...rest }: Detail = JSON.parse(row.detail ?? '{}');
  const facts = Object.entries(rest).map(([name, value]) => [name, plain(value)]);
  return {
    ...row,
    datetime: isoOf(row.atMs),
    description: describeAction(row.action, created)[language],
    reason: (typeof reason === 'string' ? reason : reason?.[language]) ?? null,
    changes: Object.entries(changes)
      .map(([field, change]) => ({ field, from: plain(change?.from), to: plain(change?.to) }))
      .filter(({ from, to }) => from !== null || to !== null),
    facts: Object.fromEntries(facts.filter(([, value]) => value !== null)),
  };
}
