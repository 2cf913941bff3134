import { DAY_MS } from '../calendar/business-time';
import { divideHalfUp } from './money';

export type FirmRates = Record<
  'installFen' | 'moveFen' | 'repairFen' | 'extrasPercent' | 'onTimeFen' | 'firstPassFen' | 'lateDayFen' | 'returnFen',
  number
>;

export interface FinishedWork {
  kind: 'install' | 'move' | 'repair';
  feeFen: number | null;
  lateMs: number | null;
  returns: number;
}

export type Pay = Record<'baseFen' | 'extrasFen' | 'bonusFen' | 'penaltyFen', number>;

/** What a firm earns for one work order. Its penalties take at most all of that. */
export function payFor({ kind, feeFen, lateMs, returns }: FinishedWork, rates: FirmRates): Pay {
  const baseFen = rates[`${kind}Fen`];
  const extrasFen = divideHalfUp(BigInt(feeFen ?? 0) * BigInt(rates.extrasPercent), 100n);
  // A repair has no review to pass.
  const bonusFen = (lateMs === 0 ? rates.onTimeFen : 0) + (kind !== 'repair' && !returns ? rates.firstPassFen : 0);
  const penaltyFen = Math.ceil((lateMs ?? 0) / DAY_MS) * rates.lateDayFen + returns * rates.returnFen;
  return { baseFen, extrasFen, bonusFen, penaltyFen: Math.min(penaltyFen, baseFen + extrasFen + bonusFen) };
}

export function netFenOf({ baseFen, extrasFen, bonusFen, penaltyFen }: Pay): number {
  return baseFen + extrasFen + bonusFen - penaltyFen;
}
