import type { Listeners } from '../../kernel/change';
import { dropSchedule, forgetWithdrawn, resendSchedule, SCHEDULE_ACTIONS } from './schedules';

export const powerListeners: Listeners = {
  pileGivenUp: (change, { pileId }) => dropSchedule(change, pileId),
  // A move ends the pile's shares, whose hours the schedule kept open.
  pileMoved: (change, { pileId }) => resendSchedule(change, pileId),
  deviceSwapped: (change, { pileId }) => resendSchedule(change, pileId),
  guestHoursChanged: (change, { pileId }) => resendSchedule(change, pileId),
  async commandsWithdrawn(change, { action, pileIds }) {
    if (SCHEDULE_ACTIONS.includes(action)) await forgetWithdrawn(change, pileIds);
  },
};
