import type { Listeners } from '../../kernel/change';
import { dropSchedule, forgetWithdrawn, resendSchedule } from './schedules';

export const powerListeners: Listeners = {
  pileGivenUp: (change, { pileId }) => dropSchedule(change, pileId),
  // A move ends the pile's shares, whose hours the schedule kept open.
  pileMoved: (change, { pileId }) => resendSchedule(change, pileId),
  deviceSwapped: (change, { pileId }) => resendSchedule(change, pileId),
  guestHoursChanged: (change, { pileId }) => resendSchedule(change, pileId),
  commandsWithdrawn: ({ tx }) => forgetWithdrawn(tx),
};
