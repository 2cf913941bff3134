import type { Bill } from './bill';
import { apportion } from './money';
import type { GuestBill } from './sharing';

/** The same bill for another amount. Its lines, and a guest's split, keep their proportions and still add up. */
export function withAmount(bill: Bill & Partial<GuestBill>, amountFen: number): Bill & Partial<GuestBill> {
  // A free bill has no proportions of money, so its energy decides.
  const weights = bill.lines.flatMap((line) =>
    bill.amountFen ? [line.electricityFen, line.serviceFen] : [line.energyWh, 0],
  );
  const parts = apportion(amountFen, weights);
  const lines = bill.lines.map((line, index) => ({
    ...line,
    electricityFen: parts[2 * index] ?? 0,
    serviceFen: parts[2 * index + 1] ?? 0,
  }));
  if (bill.platformFen === undefined) return { lines, amountFen };
  const [platformFen = 0] = bill.amountFen
    ? apportion(amountFen, [bill.platformFen, bill.amountFen - bill.platformFen])
    : [];
  return { lines, amountFen, platformFen, ownerFen: amountFen - platformFen };
}
