import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { Id } from '../kernel/fields';

export const FINDINGS = [
  'charging',
  'retired',
  'neverConnected',
  'connectionRefused',
  'updating',
  'offline',
  'fault',
  'locked',
  'outOfService',
  'cardRefused',
  'cardMended',
  'startRejected',
  'waitingForSchedule',
  'queued',
  'carDrawsNothing',
  'notStarted',
  'notPluggedIn',
] as const;
export type FindingName = (typeof FINDINGS)[number];

/** What mends a finding, where something can be done from here. */
export const CURES = [
  'showAccess',
  'openIncident',
  'openRepair',
  'showRepair',
  'unlockPile',
  'putInService',
  'addCard',
  'unblockCard',
  'extendCard',
  'share',
  'allowPlugAndCharge',
  'restart',
  'chargeNow',
  'start',
] as const;
export type Cure = (typeof CURES)[number];

export const Diagnosis = z.object({
  finding: z.enum(FINDINGS),
  /** Null when it is about the pile as a whole. */
  connector: z.int().nullable(),
  /** These two are in the caller's language. */
  title: z.string(),
  advice: z.string(),
  /** It charges, but a shared supply gives it less than the car would take. */
  isSlowed: z.boolean(),
  cure: z.enum(CURES).nullable(),
  /** The card, alarm, incident and open repair that it is about. */
  tag: z.string().nullable(),
  alarmId: z.int().nullable(),
  incidentId: z.int().nullable(),
  workOrderId: z.int().nullable(),
});
export type Diagnosis = z.infer<typeof Diagnosis>;

export const getDiagnosis = endpoint({
  method: 'GET',
  path: '/diagnosis/get',
  summary: 'Why a pile is not charging, and what mends that: one answer, or one for each connector where they differ',
  access: 'read:pile',
  input: z.object({ pileId: Id }),
  returns: z.object({ list: z.array(Diagnosis) }),
  dependsOn: [
    'pile',
    'pileUpkeep',
    'order',
    'command',
    'refusedStart',
    'card',
    'share',
    'schedule',
    'alarm',
    'workOrder',
    'pileTransfer',
    'supply',
  ],
});
