import type { Point } from '../../../../pricing/chain';
import type { Alternatives } from '../../../../pricing/savings';
import type { Row } from '../../../platform/db/database';
import type { Reading } from '../readings';
import { measurementOf } from './figures';
import { alternativesOf } from './savings';
import type { Prices } from './work-out';

const MAX_CURVE_POINTS = 400;

export interface Explanation {
  /** Few enough points to draw, with the last among them. */
  curve: Point[];
  alternatives: Alternatives | undefined;
}

/** An order's curve, and what it could have cost at other hours. It is pure. */
export function explain(order: Row<'orders'>, readings: Reading[], { versions }: Prices, zone: string): Explanation {
  const measurement = measurementOf(order, readings);
  const step = Math.ceil(measurement.curve.length / MAX_CURVE_POINTS);
  const curve = measurement.curve
    .filter((point, index, all) => point.atMs !== all[index + 1]?.atMs)
    .filter((_, index, all) => index % step === 0 || index === all.length - 1);
  const rates = versions.find(({ id }) => id === order.tariffVersionId)?.rates;
  // Charging at other hours saves no surcharge, so hours are compared without it, and it is added to each cost.
  const { amountFen, surchargeFen } = order;
  const other = alternativesOf({ measurement, amountFen: amountFen && amountFen - surchargeFen, rates, zone });
  const alternatives = other && {
    ...other,
    pluggedInFen: other.pluggedInFen + surchargeFen,
    shiftedFen: other.shiftedFen + surchargeFen,
  };
  return { curve, alternatives };
}
