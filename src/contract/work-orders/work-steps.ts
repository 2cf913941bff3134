export const WORK_ORDER_KINDS = ['install', 'repair', 'move'] as const;
export type WorkOrderKind = (typeof WORK_ORDER_KINDS)[number];

/** A stage names what a work order is waiting for. */
export const OPEN_STAGES = ['dispatch', 'survey', 'install', 'repair', 'acceptance'] as const;
export const STAGES = [...OPEN_STAGES, 'done', 'cancelled'] as const;
export type Stage = (typeof STAGES)[number];

/** The steps that change a stage. `reject` is an acceptance that failed. */
const STEPS = ['dispatch', 'survey', 'install', 'accept', 'reject', 'repair', 'cancel'] as const;
export type Step = (typeof STEPS)[number];

type Flow = Partial<Record<Stage, Partial<Record<Step, Stage>>>>;

const BUILDING: Flow = {
  dispatch: { dispatch: 'survey', cancel: 'cancelled' },
  survey: { survey: 'install', dispatch: 'survey', cancel: 'cancelled' },
  install: { install: 'acceptance', dispatch: 'install', cancel: 'cancelled' },
  acceptance: { accept: 'done', reject: 'install', dispatch: 'acceptance', cancel: 'cancelled' },
};

/** Every allowed step, by kind and stage, and where it leads. The server enforces it and the console offers it. */
const FLOWS: Record<WorkOrderKind, Flow> = {
  install: BUILDING,
  move: BUILDING,
  repair: {
    dispatch: { dispatch: 'repair', cancel: 'cancelled' },
    repair: { repair: 'done', dispatch: 'repair', cancel: 'cancelled' },
  },
};

/** Undefined when the step is not allowed. */
export function stageAfter({ kind, stage }: { kind: WorkOrderKind; stage: Stage }, step: Step): Stage | undefined {
  return FLOWS[kind][stage]?.[step];
}

/** The stages that a kind passes through, in order. */
export function stagesOf(kind: WorkOrderKind): Stage[] {
  return [...OPEN_STAGES.filter((stage) => stage in FLOWS[kind]), 'done'];
}

export const WORK_ORDER_EVENT_KINDS = [
  'open',
  ...STEPS,
  'pause',
  'resume',
  'editSite',
  'transfer',
  'comment',
  'contact',
  'bind',
  'deadline',
  'payment',
  'fee',
  'agree',
  'rate',
] as const;
export type WorkOrderEventKind = (typeof WORK_ORDER_EVENT_KINDS)[number];

export const PARKINGS = ['underground', 'outdoor', 'garage', 'mechanical'] as const;
export type Parking = (typeof PARKINGS)[number];

export const SUPPLIES = ['newMeter', 'propertyMeter', 'homeMeter'] as const;
export type Supply = (typeof SUPPLIES)[number];

/** A pile has two warranties: on the device, and on the works that installed it. */
export const COVERS = ['device', 'works'] as const;
export type Cover = (typeof COVERS)[number];

export const MAX_EARTH_OHM = 4;

export const ACCEPTANCE_CHECKS = ['earth', 'leakage', 'trial'] as const;
export type AcceptanceCheck = (typeof ACCEPTANCE_CHECKS)[number];

export function failedChecks(results: {
  earthOhm: number;
  leakagePassed: boolean;
  trialPassed: boolean;
}): AcceptanceCheck[] {
  const passed = {
    earth: results.earthOhm <= MAX_EARTH_OHM,
    leakage: results.leakagePassed,
    trial: results.trialPassed,
  };
  return ACCEPTANCE_CHECKS.filter((check) => !passed[check]);
}

/** What a reviewer can return, besides named photos. */
export const REVIEW_ITEMS = ['device', 'cable', 'extras', 'earth', 'leakage', 'trial', 'electrician', 'other'] as const;
export type ReviewItem = (typeof REVIEW_ITEMS)[number];

export const PAYMENT_METHODS = ['wechat', 'alipay', 'cash', 'transfer'] as const;
export type PaymentMethod = (typeof PAYMENT_METHODS)[number];

/** An installation counts as repaired if a repair of its pile is opened this soon after its acceptance. */
export const REPAIRED_WITHIN_DAYS = 90;
