import type { Generated } from 'kysely';
import type {
  Cover,
  Parking,
  Stage,
  Supply,
  WorkOrderEventKind,
  WorkOrderKind,
} from '../../../contract/work-orders/work-steps';
import type { Band } from '../../../pricing/tariff';
import type { Bit, Editable, JsonText } from './columns';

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

interface PileRecord {
  id: Generated<number>;
  pileId: number;
  workOrderId: number | null;
  fromMs: number;
}

/** What one order puts on one person's statement, in one band. */
export interface StatementEntry {
  ownerId: number;
  orderId: number;
  /** On their own pile, on a neighbour's, or a neighbour on theirs. */
  role: 'own' | 'guest' | 'host';
  carId: number | null;
  /** Null for a host's income, and for an order that has no bill lines. */
  band: Band | null;
  startedAtMs: number;
  orderMonth: string;
  energyWh: number;
  amountFen: number;
}

export interface LifeCycleTables {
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
  /** Where a pile has stood. `ownerId` is whose address it was, and `closingWh` the meter on leaving the last site. */
  pileSites: PileRecord & {
    ownerId: number | null;
    regionCode: string | null;
    address: string | null;
    closingWh: number | null;
  };
  pileSwaps: PileRecord & {
    oldCode: string;
    oldSerialNumber: string | null;
    newCode: string;
    newSerialNumber: string | null;
    /** Null when the old meter could not be read. */
    closingWh: number | null;
    openingWh: number;
    createdBy: string;
  };
  warranties: PileRecord & { cover: Cover; lastDay: string };
  shares: Editable & {
    pileId: number;
    /** The host. A share holds only while they own the pile. */
    ownerId: number;
    guestId: number;
    /** Every version of its terms, oldest first. */
    terms: JsonText;
    /** The span that the terms add up to, for lists. */
    fromMs: number;
    untilMs: number | null;
    endedAtMs: number | null;
  };
  /** Money that changed hands. A refund's figures are negative. */
  sharePayments: {
    id: Generated<number>;
    orderId: number;
    kind: 'payment' | 'payout' | 'refund';
    guestFen: number;
    ownerFen: number;
    platformFen: number;
    note: string | null;
    createdBy: string;
    atMs: number;
  };
  /** Closes its month and all before it. Owners are frozen in order of id; `reachedOwnerId` is null once all are. */
  closings: { month: string; closedBy: string; closedAtMs: number; reachedOwnerId: number | null };
  /** The lines of closed statements. They are never changed. */
  statementEntries: { month: string } & StatementEntry;
}
