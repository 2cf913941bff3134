import type { Generated } from 'kysely';
import type { Phase } from '../../../contract/supplies/supplies';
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
  clientId: number | null;
  orderCode: string | null;
  /** The application as its client last sent it, so that sending it again undoes no correction made here. */
  application: JsonText | null;
  deviceModel: string | null;
  dealer: string | null;
  managingDepartmentId: number | null;
  /** The installer, once it is dispatched. */
  departmentId: number | null;
  firmId: number | null;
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
  /** The shared supply that the survey chose, and the phase that the installer was told. */
  supplyId: number | null;
  phase: Phase | null;
  laidCm: number | null;
  gridAccount: string | null;
  /** The warranty that a repair falls under, and its last day, or null when it had run out. */
  cover: Cover | null;
  coveredUntil: string | null;
  extras: Generated<JsonText>;
  quotedExtrasFen: Generated<number>;
  feeFen: number | null;
  paidFen: Generated<number>;
  /** The quote that the owner agreed to in their app, and their stars for the work. */
  agreedFen: number | null;
  rating: number | null;
  /** When its present installer got it. The times below count from there, less `pausedMs`. */
  dispatchedAtMs: number | null;
  pausedMs: Generated<number>;
  contactDueAtMs: number | null;
  surveyDueAtMs: number | null;
  appointmentAtMs: number | null;
  contactMs: number | null;
  /** When the work was first handed in. Time spent in review is not the installer's. */
  submittedAtMs: number | null;
  workMs: number | null;
  lateMs: number | null;
  returns: Generated<number>;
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
  workOrderPhotos: {
    id: Generated<number>;
    workOrderId: number;
    stage: Stage;
    fileId: string;
    slot: string | null;
    uploadKey: string | null;
    isReturned: Generated<Bit>;
  };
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
