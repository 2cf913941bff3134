import { sql } from 'kysely';
import type * as api from '../../../contract/commands/commands';
import { type Command, type CommandRequest, FAILED_STATUSES } from '../../../contract/commands/commands';
import { pileWordsIn } from '../../../contract/commands/pile-words';
import { requestWords } from '../../../contract/commands/request-words';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Language, Text } from '../../../contract/kernel/text';
import type { Actor } from '../../kernel/actor';
import { withinDays } from '../../kernel/dated';
import { isoOf, paginate } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { allOf, among, contains, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { requestOf } from './queue';

/** Why a command was not accepted: our reason if we have one, and the pile's words, as they were and translated. */
export function reasonsOf(
  { problem, detail }: Pick<Row<'commands'>, 'problem' | 'detail'>,
  language: Language,
): Pick<Command, 'detail' | 'explanation'> {
  const ours = problem && (JSON.parse(problem) as Text)[language];
  const beside = (said: string | null): string | null => (ours && said ? `${ours} (${said})` : (ours ?? said));
  return { detail: beside(detail), explanation: beside(detail && pileWordsIn(language, detail)) };
}

function visibleCommands(db: Db, actor: Actor) {
  return db
    .selectFrom('commands')
    .innerJoin('piles', 'piles.id', 'commands.pileId')
    .selectAll('commands')
    .select('piles.code as pileCode')
    .where(mayRead.piles(actor));
}

export function listCommands(
  { db, actor, zone, language }: View,
  input: Given<typeof api.listCommands>,
): Promise<OutputOf<typeof api.listCommands>> {
  const { pileCode, failed } = input;
  const filters = allOf(
    equals('commands.id', input.id),
    equals('pileId', input.pileId),
    equals('commands.status', input.status),
    // The planner's would bury all others, so they are listed only on request.
    equals('action', input.action) ?? (!input.id && sql`action != 'setLimit'`),
    pileCode && contains('piles.code', pileCode),
    failed !== undefined && sql`(${among('commands.status', FAILED_STATUSES)}) = ${sql.lit(failed)}`,
    withinDays('commands.createdAtMs', input, zone),
  );
  return paginate(visibleCommands(db, actor).where(filters), input, {
    newestFirst: ['commands.id'],
    show: (row) => ({
      ...row,
      ...reasonsOf(row, language),
      parameters: requestWords({ ...requestOf(row), connector: row.connector } as CommandRequest, language),
      result: JSON.parse(row.result ?? 'null'),
      createdAt: isoOf(row.createdAtMs),
      expiresAt: isoOf(row.expiresAtMs),
    }),
  });
}
