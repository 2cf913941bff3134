import type { CommandAction, CommandRequest } from '../../../contract/commands/commands';
import type { Text } from '../../../contract/kernel/text';
import type { Change } from '../../kernel/change';
import type { Db, Row } from '../../platform/db/database';
import type { CommandOutcome, PileCommand } from '../../protocols/port';

/** A queued command whose turn has come. */
export interface Sending {
  db: Db;
  zone: string;
  pile: Row<'piles'>;
  command: Row<'commands'>;
}

export interface Dispatch {
  /** Without it, the server does what is asked in the pile's place, and the command counts as accepted. */
  send: PileCommand | undefined;
  /** Why it is withdrawn instead, as things stand now. */
  withheld?: Text | undefined;
  /** Stores what must be known before the pile can act on it. */
  prepare?(tx: Db): Promise<void>;
  /** Stores what follows from the pile's answer, in the same transaction as the answer. */
  storeAnswer?(tx: Db, outcome: CommandOutcome): Promise<void>;
}

export type RequestFor<Name extends CommandAction> = Extract<CommandRequest, { action: Name }>;

/** The business side of one kind of command. */
export interface CommandKind<Name extends CommandAction> {
  /** Checks the request against the pile, and queues it. It refuses before it writes anything. */
  queue(change: Change, pile: Row<'piles'>, request: RequestFor<Name>): Promise<Row<'commands'>>;
  /** Puts a queued command into the port's terms when its turn comes, which may be days later. */
  dispatch(sending: Sending, request: RequestFor<Name>): Dispatch | Promise<Dispatch>;
}

/** Features above this one bring kinds of their own, so the whole table is put together in `wiring`. */
export type CommandKinds<Names extends CommandAction = CommandAction> = { [Name in Names]: CommandKind<Name> };

export const UNSUPPORTED: Text = { zh: '此桩的协议不支持该操作', en: "This pile's protocol cannot do this" };

export function kindOf(kinds: CommandKinds, { action }: CommandRequest): CommandKind<CommandAction> {
  return kinds[action] as CommandKind<CommandAction>;
}
