import { divideHalfUp } from './money';

export function centimetres(metres: number): number {
  return Math.round(metres * 100);
}

/** The price of the cable beyond the package, rounded half up to the fen. */
export function extraCableFen(cableCm: number, packageCm: number, fenPerMetre: number): number {
  return divideHalfUp(BigInt(Math.max(0, cableCm - packageCm)) * BigInt(fenPerMetre), 100n);
}

/** The price of so many metres or pieces of an extra. The quantity counts to two decimals. */
export function extraFen(quantity: number, priceFen: number): number {
  return extraCableFen(centimetres(quantity), 0, priceFen);
}
