import { forbidden } from '../../kernel/refusal';
import type { CommandKinds } from '../commands/kind';

export const SUPPLY_COMMANDS: CommandKinds<'setLimit'> = {
  setLimit: {
    // No request has this action: the planner queues its own.
    queue: () => Promise.reject(forbidden()),
    dispatch: ({ pile }, { limit }) => ({ send: { action: 'setLimit', limit, ratedW: pile.ratedW } }),
  },
};
