import type { CommandKinds } from '../features/commands/kind';
import { MAINTENANCE } from '../features/commands/maintenance/kinds';
import { START_AND_STOP } from '../features/commands/start-stop';
import { SCHEDULE_COMMANDS } from '../features/power/command-kinds';
import { SUPPLY_COMMANDS } from '../features/supplies/command-kinds';

export const COMMAND_KINDS: CommandKinds = {
  ...START_AND_STOP,
  ...MAINTENANCE,
  ...SCHEDULE_COMMANDS,
  ...SUPPLY_COMMANDS,
};
