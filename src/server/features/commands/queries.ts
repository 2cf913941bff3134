import type { Language, Text } from '../../../contract/kernel/text';
import type { Row } from '../../platform/db/database';

/** Why a command was not accepted: our reason if we have one, and the pile's own words. */
export function detailOf(
  { problem, detail }: Pick<Row<'commands'>, 'problem' | 'detail'>,
  language: Language,
): string | null {
  const ours = problem && (JSON.parse(problem) as Text)[language];
  return ours && detail ? `${ours} (${detail})` : (ours ?? detail);
}
