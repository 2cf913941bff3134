import type { Endpoint, Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Language } from '../../../contract/kernel/text';
import {
  cancelWorkOrder,
  commentOnWorkOrder,
  dispatchWorkOrder,
  editSite,
  openInstallation,
  openMove,
  openRepair,
  openRepairFromAlarm,
  pauseWorkOrder,
  recordAcceptance,
  recordInstallation,
  recordRepair,
  recordSurvey,
  resumeWorkOrder,
} from '../../../contract/work-orders/work-order-steps';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import type { Change } from '../../kernel/change';
import { accept, install, survey } from './building';
import { cancel, dispatch, pause, resume } from './dispatching';
import { applyForInstallation, applyForMove, correctSite, repairForAlarm, reportFault } from './opening';
import { repair } from './repairing';
import { addEvent, findWorkOrder } from './store';

/** A route that does its work in one transaction. One that changed a pile says so by returning `pileId`. */
function workRoute<E extends Endpoint>(
  endpoint: E,
  act: (work: Change, input: Given<E>, language: Language) => Promise<OutputOf<E>>,
  touches: string[] = [],
): Route {
  return handlerRoute(
    endpoint,
    async ({ fleet }, { input, language, change }) => {
      const result = await change((edit) => act(edit, input, language));
      const pileId = (result as { pileId?: number } | null)?.pileId;
      if (pileId) {
        await fleet.recheck([pileId]);
        fleet.wake(pileId);
      }
      return result;
    },
    { touches },
  );
}

export const stepRoutes: Route[] = [
  workRoute(openInstallation, applyForInstallation, ['owner', 'car']),
  workRoute(openMove, applyForMove),
  workRoute(openRepair, reportFault),
  workRoute(openRepairFromAlarm, (work, { alarmId }, language) => repairForAlarm(work, alarmId, language)),
  workRoute(editSite, correctSite),
  workRoute(dispatchWorkOrder, dispatch),
  workRoute(pauseWorkOrder, pause),
  workRoute(resumeWorkOrder, resume),
  workRoute(cancelWorkOrder, cancel),
  workRoute(recordSurvey, survey),
  workRoute(recordInstallation, install, ['pile']),
  workRoute(recordAcceptance, accept, ['pile', 'order']),
  workRoute(recordRepair, repair, ['pile', 'order', 'alarm']),
  workRoute(commentOnWorkOrder, async (work, { id, note }) => {
    await findWorkOrder(work.tx, work.actor, id);
    await addEvent(work, id, 'comment', { note });
    return null;
  }),
];
