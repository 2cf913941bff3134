import type { ReactNode } from 'react';
import type { CommandAction } from '../../../../contract/commands/commands';
import { MAINTENANCE_OFFERS } from '../maintenance/fields';
import { initialPlan, PlanFields } from '../plan/PlanFields';
import { useText } from './text';

interface Offer {
  /** What will happen. */
  help(): string;
  /** The action's parameters: `Field`s under `command`, and their starting values. */
  fields?: ReactNode;
  initial?: object;
}

/** The actions that can be run in bulk, in menu order. */
export const OFFERS: Partial<Record<CommandAction, Offer>> = {
  setSchedule: {
    help: () => useText.now('setScheduleHelp'),
    fields: <PlanFields at={['command', 'plan']} />,
    initial: { plan: initialPlan({ kind: 'valley' }) },
  },
  clearSchedule: { help: () => useText.now('clearScheduleHelp') },
  chargeNow: { help: () => useText.now('chargeNowHelp') },
  start: { help: () => useText.now('startHelp') },
  stop: { help: () => useText.now('stopHelp') },
  ...MAINTENANCE_OFFERS,
};
