import { DAY_MS, MINUTE_MS } from '../../../calendar/business-time';
import type { CommandRequest } from '../../../contract/commands/commands';
import type { Db, Row } from '../../platform/db/database';

/** Long enough for a pile to reconnect; short enough that no car starts charging long after someone asked. */
const PROMPT_MS = 2 * MINUTE_MS;
/** For what should reach a pile whenever it comes back. */
export const UNTIL_IT_RETURNS_MS = 3650 * DAY_MS;

export type Target = Partial<Pick<Row<'commands'>, 'connector' | 'orderId' | 'tag'>> & { lifeMs?: number };

/** Stores a command for whichever server holds the pile's socket. */
export function queueCommand(
  tx: Db,
  { pileId, by }: { pileId: number; by: string },
  { action, ...parameters }: CommandRequest,
  { lifeMs = PROMPT_MS, ...target }: Target = {},
): Promise<Row<'commands'>> {
  const nowMs = Date.now();
  return tx
    .insertInto('commands')
    .values({
      ...target,
      pileId,
      action,
      parameters: JSON.stringify(parameters),
      status: 'queued',
      createdBy: by,
      createdAtMs: nowMs,
      expiresAtMs: nowMs + lifeMs,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
}

export function requestOf({ action, parameters }: Pick<Row<'commands'>, 'action' | 'parameters'>): CommandRequest {
  return { ...JSON.parse(parameters), action };
}
