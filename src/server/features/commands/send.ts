import type * as api from '../../../contract/commands/commands';
import type { CommandAction, CommandRequest } from '../../../contract/commands/commands';
import { ACTIONS, loggableRequest } from '../../../contract/commands/commands';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Actor } from '../../kernel/actor';
import { demand } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { found } from '../../kernel/refusal';
import type { Row } from '../../platform/db/database';
import { findPileByCode } from '../piles/find';
import { obstacleTo } from './abilities';
import type { CommandKinds } from './kind';
import { kindOf } from './kind';

/** Queues a command, or refuses one that makes no sense for this pile. A refusal has written nothing. */
export async function requestCommand(
  change: Change,
  kinds: CommandKinds,
  pile: Row<'piles'>,
  request: CommandRequest,
): Promise<Row<'commands'>> {
  const obstacle = obstacleTo(pile, request.action);
  if (obstacle) throw obstacle;
  return kindOf(kinds, request).queue(change, pile, request);
}

/** Some commands take a permission of their own, on top of the endpoint's. */
export function demandCommand(actor: Actor, action: CommandAction): void {
  const { access } = ACTIONS[action];
  if (access) demand(actor, access);
}

export async function sendCommand(
  change: Change,
  kinds: CommandKinds,
  { code, ...request }: Given<typeof api.sendCommand>,
): Promise<Row<'commands'>> {
  demandCommand(change.actor, request.action);
  const pile = found(await findPileByCode(change.tx, change.actor, code));
  const command = await requestCommand(change, kinds, pile, request);
  const { id: commandId, connector, orderId } = command;
  change.audit({
    subject: pile.code,
    detail: { ...loggableRequest(request), commandId, connector, orderId },
    departmentIds: [pile.departmentId],
  });
  return command;
}
