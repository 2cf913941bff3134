import type { Generated } from 'kysely';
import type { Control, Phase } from '../../../contract/supplies/supplies';
import type { SupplyPileState } from '../../../power-profile/supply/site';
import type { TopicsOf } from '../../kernel/tables';
import type { Editable, JsonText } from '../../platform/db/columns';

interface SupplyTables {
  supplies: Editable & {
    name: string;
    parentId: number | null;
    /** The same throughout a tree. */
    departmentId: number | null;
    maxAmps: number;
    reserve: Generated<JsonText>;
    /** The latest reading of the other load, with its time. */
    meter: JsonText | null;
    /** Goes up with every plan and edit of the tree that it is the top of. A plan made from an older one is thrown away. */
    round: Generated<number>;
  };
  supplyPiles: {
    pileId: number;
    supplyId: number;
    phase: Phase | null;
    boots: Generated<number>;
    /** The rest is the planner's. This is the write that it waits for. */
    commandId: number | null;
    planning: JsonText | null;
    state: Generated<SupplyPileState>;
    control: Generated<Control>;
    place: number | null;
    readyAtMs: number | null;
  };
  supplyCaps: Editable & {
    supplyId: number;
    fromMs: number;
    toMs: number;
    amps: number;
    reason: string | null;
    createdBy: string;
  };
  supplyLoads: { supplyId: number; atMs: number; l1: number; l2: number; l3: number; roomAmps: number };
}

declare module '../../platform/db/database' {
  interface Tables extends SupplyTables {}
}

export const supplyTopics: TopicsOf<SupplyTables> = {
  supplies: 'supply',
  supplyPiles: 'supply',
  supplyCaps: 'supply',
  supplyLoads: 'supplyLoad',
};
