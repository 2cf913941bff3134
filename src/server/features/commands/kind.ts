import type { CommandAction, CommandRequest } from '../../../contract/commands/commands';
import type { Text } from '../../../contract/kernel/text';
import type { Db, Row } from '../../platform/db/database';
import type { CommandOutcome, PileCommand } from '../../protocols/port';

export interface Asking {
  tx: Db;
  zone: string;
  pile: Row<'piles'>;
  /** The account that asks. */
  by: string;
}

/** Why a command makes no sense for this pile. With `field`, other input would mend it. */
export interface Objection {
  objection: Text;
  field?: string;
}

export interface Sending {
  db: Db;
  zone: string;
  pile: Row<'piles'>;
  command: Row<'commands'>;
}

export interface Dispatch {
  send: PileCommand;
  /** Stores what must be known before the pile can act on it. */
  prepare?(tx: Db): Promise<void>;
  /** Stores what follows from the pile's answer, in the same transaction as the answer. */
  follow?(tx: Db, outcome: CommandOutcome): Promise<void>;
}

export type RequestFor<Name extends CommandAction> = Extract<CommandRequest, { action: Name }>;

/** The business side of one kind of command. */
export interface Action<Name extends CommandAction> {
  /** Checks the request against the pile, and queues it. It objects before it writes anything. */
  queue(asking: Asking, request: RequestFor<Name>): Promise<Row<'commands'> | Objection>;
  /** Puts a queued command into the port's terms when its turn comes, which may be days later. */
  dispatch(sending: Sending, request: RequestFor<Name>): Dispatch | Promise<Dispatch>;
}
