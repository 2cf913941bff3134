import type { Generated } from 'kysely';
import type { ChangeKind } from '../../../contract/corrections/corrections';
import type { ItemOutcome, RepricingStatus } from '../../../contract/corrections/repricing';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit, JsonText } from '../../platform/db/columns';

interface CorrectionTables {
  /** An order's history. `before` and `after` are its `Figures`. */
  orderChanges: {
    id: Generated<number>;
    orderId: number;
    kind: ChangeKind;
    reason: string | null;
    createdBy: string;
    atMs: number;
    before: JsonText;
    after: JsonText;
  };
  repricings: {
    id: Generated<number>;
    status: RepricingStatus;
    /** It was asked for without a preview, or its preview was accepted. Any other is dropped after a day. */
    isConfirmed: Bit;
    /** Its `Choice` of orders and prices. */
    request: JsonText;
    /** Of the one who asked. */
    scope: JsonText;
    pileId: number | null;
    toTariffId: number;
    /** Of the pile and the tariffs, as they were. */
    names: JsonText;
    /** The ids of the versions that the preview priced by. */
    basis: string;
    reason: string;
    createdBy: string;
    createdAtMs: number;
    covered: number;
    examined: Generated<number>;
    kept: Generated<number>;
    /** The start and the id of the last order that the preview has been through. */
    reachedMs: number | null;
    reachedOrderId: number | null;
    mendedVersionId: number | null;
  };
  /** The orders that a repricing changes, as its preview found them. `afterVersionId` is null for the mended version. */
  repricingItems: {
    id: Generated<number>;
    repricingId: number;
    orderId: number;
    energyWh: number;
    beforeFen: number | null;
    afterFen: number | null;
    beforeVersionId: number | null;
    afterVersionId: number | null;
    outcome: ItemOutcome;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends CorrectionTables {}
}

export const correctionTopics: TopicsOf<CorrectionTables> = {
  orderChanges: 'orderChange',
  repricings: 'repricing',
  repricingItems: 'repricingItem',
};
