import type { OrderStatus } from '../../../contract/orders/orders';
import { BANDS, type Band } from '../../../pricing/tariff';
import type { Bit } from './columns';

export type Measure = 'orders' | 'energyWh' | 'amountFen' | `${Band}${'Wh' | 'Fen'}` | `hour${number}Wh`;

export const HOUR_MEASURES = Array.from({ length: 24 }, (_, hour): Measure => `hour${hour}Wh`);

export const MEASURES: Measure[] = [
  'orders',
  'energyWh',
  'amountFen',
  ...BANDS.flatMap((band): Measure[] => [`${band}Wh`, `${band}Fen`]),
  ...HOUR_MEASURES,
];

export interface RollupTables {
  /** Finished orders, added up. A key cannot hold null, so 0 is no department and '' is no province. */
  dailyTotals: { day: string; departmentId: number; province: string } & Record<Measure, number>;
  /** All orders, counted by what the order list filters on. Triggers keep it, and nothing else writes to it. */
  orderCounts: {
    day: string;
    departmentId: number;
    province: string;
    status: OrderStatus;
    imported: Bit;
    flagged: Bit;
  } & Record<'orders' | 'energyWh' | 'amountFen' | 'firstMs' | 'lastMs', number>;
}
