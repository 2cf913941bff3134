import type { Band } from '../../../pricing/tariff';
import { BANDS } from '../../../pricing/tariff';

export type Measure =
  'orders' | 'energyWh' | 'amountFen' | 'surchargeFen' | `${Band}${'Wh' | 'Fen'}` | `hour${number}Wh`;

export const HOUR_MEASURES = Array.from({ length: 24 }, (_, hour): Measure => `hour${hour}Wh`);

export const MEASURES: Measure[] = [
  'orders',
  'energyWh',
  'amountFen',
  'surchargeFen',

  ...BANDS.flatMap((band): Measure[] => [`${band}Wh`, `${band}Fen`]),
  ...HOUR_MEASURES,
];
