import type { Listeners } from '../../kernel/change';
import { dropSchedule, forgetWithdrawn, resendSchedule, SCHEDULE_ACTIONS } from './schedules';
import { dropServerPlan, moveServerPlanIntoPile } from './server-plans';

export const powerListeners: Listeners = {
  pileGivenUp: (change, { pileId }) => dropServerPlan(change, pileId).then(() => dropSchedule(change, pileId)),
  // A move ends the pile's shares, whose hours the schedule kept open.
  pileMoved: (change, { pileId }) => resendSchedule(change, pileId),
  async deviceSwapped(change, { pileId }) {
    await moveServerPlanIntoPile(change, pileId);
    await resendSchedule(change, pileId);
  },
  pileEdited: (change, { after }) => moveServerPlanIntoPile(change, after.id),
  guestHoursChanged: (change, { pileId }) => resendSchedule(change, pileId),
  async commandsWithdrawn(change, { action, pileIds }) {
    if (SCHEDULE_ACTIONS.includes(action)) await forgetWithdrawn(change, pileIds);
  },
};
