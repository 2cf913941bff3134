import type { Generated } from 'kysely';
import type { Protocol } from '../../../contract/piles/piles';
import type { DeviceMove, DeviceState } from '../../../contract/stock/stock';
import type { TopicsOf } from '../../kernel/tables';
import type { Editable } from '../../platform/db/columns';

interface StockTables {
  devices: Editable & {
    code: string;
    serialNumber: string | null;
    model: string | null;
    protocol: Protocol;
    ratedW: number;
    clientId: number | null;
    /** Null while the operator holds it. */
    firmId: number | null;
    state: DeviceState;
    /** Set while it is installed. */
    pileId: number | null;
  };
  deviceMoves: {
    id: Generated<number>;
    deviceId: number;
    kind: DeviceMove;
    firmId: number | null;
    workOrderId: number | null;
    note: string | null;
    createdBy: string;
    atMs: number;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends StockTables {}
}

export const stockTopics: TopicsOf<StockTables> = { devices: 'device', deviceMoves: 'device' };
