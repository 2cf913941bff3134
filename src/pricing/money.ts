/** Prices are kept in thousandths of a fen per kWh, so that five decimals of a yuan are a whole number. */
const PRICE_DECIMALS = 5;

/** Divides non-negative integers exactly and rounds half up. */
export function divideHalfUp(numerator: bigint, denominator: bigint): number {
  return Number((2n * numerator + denominator) / (2n * denominator));
}

/** '0.43' yuan becomes 43,000. The text never passes through a float. */
export function priceToMilliFen(yuan: string): number {
  const [whole = '0', fraction = ''] = yuan.split('.');
  return Number(whole + fraction.padEnd(PRICE_DECIMALS, '0'));
}

/** 43,000 becomes '0.43': at least two decimals, and no more than are needed. */
export function milliFenToPrice(milliFen: number): string {
  const digits = String(milliFen).padStart(PRICE_DECIMALS + 1, '0');
  const fraction = digits.slice(-PRICE_DECIMALS).replace(/0{1,3}$/, '');
  return `${digits.slice(0, -PRICE_DECIMALS)}.${fraction}`;
}

export function costFen(energyWh: number, priceMilliFen: number): number {
  return divideHalfUp(BigInt(energyWh) * BigInt(priceMilliFen), 1_000_000n);
}

/** Cuts a total in proportion. Rounding the running total makes the parts add up. */
export function apportion(total: number, weights: number[]): number[] {
  const whole = BigInt(weights.reduce((sum, weight) => sum + weight, 0));
  let [weightSoFar, givenSoFar] = [0, 0];
  return weights.map((weight) => {
    weightSoFar += weight;
    const part = divideHalfUp(BigInt(total) * BigInt(weightSoFar), whole) - givenSoFar;
    givenSoFar += part;
    return part;
  });
}

/** For a message: 1960 is "19.60". */
export function fenToYuan(fen: number): string {
  return (fen / 100).toFixed(2);
}
