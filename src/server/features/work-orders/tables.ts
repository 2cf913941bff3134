import type { Generated } from 'kysely';
import type {
  Cover,
  Parking,
  Stage,
  Supply,
  WorkOrderEventKind,
  WorkOrderKind,
} from '../../../contract/work-orders/work-steps';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit, Editable, JsonText } from '../../platform/db/columns';

interface WorkOrder {
  kind: WorkOrderKind;
  stage: Stage;
  /** The installer, once it is dispatched. */
  departmentId: number | null;
  assigneeId: number | null;
  ownerId: number | null;
  carId: number | null;
  /** An installation has none until its pile is mounted. */
  pileId: number | null;
  alarmId: number | null;
  /** Whom to meet, and where. For a move, this is the new site. */
  contactName: string | null;
  phone: string | null;
  regionCode: string | null;
  address: string | null;
  parking: Parking | null;
  hasConsent: Generated<Bit>;
  description: string | null;
  /** Resuming moves it on by the length of the pause. */
  deadlineAtMs: number | null;
  pausedAtMs: number | null;
  /** Null while it is open. */
  endedAtMs: number | null;
  supply: Supply | null;
  /** The package and price on the day of the survey, so that a quote outlives a change of the rules. */
  packageCm: number | null;
  fenPerMetre: number | null;
  surveyedCm: number | null;
  laidCm: number | null;
  gridAccount: string | null;
  /** The warranty that a repair falls under, and its last day, or null when it had run out. */
  cover: Cover | null;
  coveredUntil: string | null;
  feeFen: number | null;
}

interface WorkOrderTables {
  workOrders: Editable & WorkOrder;
  workOrderEvents: {
    id: Generated<number>;
    workOrderId: number;
    kind: WorkOrderEventKind;
    /** What was measured or decided. Nothing personal: that belongs in `note`, which is erased with the owner. */
    facts: JsonText;
    note: string | null;
    createdBy: string;
    atMs: number;
  };
  workOrderPhotos: { id: Generated<number>; workOrderId: number; stage: Stage; fileId: string };
  warranties: {
    id: Generated<number>;
    pileId: number;
    workOrderId: number | null;
    fromMs: number;
    cover: Cover;
    lastDay: string;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends WorkOrderTables {}
}

export const workOrderTopics: TopicsOf<WorkOrderTables> = {
  workOrders: 'workOrder',
  workOrderEvents: 'workOrder',
  workOrderPhotos: 'workOrder',
  warranties: 'pileTimeline',
};
