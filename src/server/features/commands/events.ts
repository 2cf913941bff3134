import type { CommandAction } from '../../../contract/commands/commands';

export interface Withdrawal {
  action: CommandAction;
  pileIds: number[];
}

declare module '../../kernel/events' {
  interface Events {
    /** A bulk job's queued commands were cancelled unsent. */
    commandsWithdrawn: Withdrawal;
  }
}
