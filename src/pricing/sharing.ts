import { addDays, dayOf, instantAt } from '../calendar/business-time';
import { MINUTES_PER_DAY, minuteOf } from '../calendar/time-of-day';
import type { Window } from '../calendar/windows';
import type { Bill } from './bill';
import { costFen, divideHalfUp } from './money';

export interface GuestFee {
  /** Per kWh, on top of the pile's tariff. */
  shareMilliFen: number;
  /** The platform's part of that fee, in hundredths of a percent. */
  platformBasisPoints: number;
}

/** One version of a share. It holds from `fromMs` until the next version, or through `lastDay`. */
export interface ShareTerms extends Window, GuestFee {
  fromMs: number;
  lastDay: string | null;
  /** Their charges are the host's own, and they owe nothing. */
  isFamily?: boolean;
}

export interface GuestBill extends Bill {
  ownerFen: number;
  platformFen: number;
}

/** When the hours that are open at an instant close, which is within a day. Undefined if they are not open then. */
export function closingMs({ weekdays, from, to }: Window, zone: string, atMs: number): number | undefined {
  const opens = minuteOf(from) % MINUTES_PER_DAY;
  const closes = minuteOf(to) > opens ? minuteOf(to) : minuteOf(to) + MINUTES_PER_DAY;
  const today = dayOf(atMs, zone);
  return [today, addDays(today, -1)]
    .filter((day) => weekdays.includes(new Date(day).getUTCDay() || 7) && instantAt(day, opens, zone) <= atMs)
    .map((day) => instantAt(day, closes, zone))
    .find((closesAtMs) => atMs < closesAtMs);
}

export function isWithinHours(window: Window, zone: string, atMs: number): boolean {
  return closingMs(window, zone, atMs) !== undefined;
}

/** The terms in force at an instant, of versions in time order. */
export function termsAt(versions: ShareTerms[], zone: string, atMs: number): ShareTerms | undefined {
  const terms = versions.findLast(({ fromMs }) => fromMs <= atMs);
  return terms?.lastDay && terms.lastDay < dayOf(atMs, zone) ? undefined : terms;
}

/** Adds a guest's fee to a bill. The platform's part is rounded once and the owner gets the rest, so they balance. */
export function guestBill(bill: Bill, { shareMilliFen, platformBasisPoints }: GuestFee): GuestBill {
  const lines = bill.lines.map((line) => {
    if (line.tier) return line;
    const serviceMilliFen = line.serviceMilliFen + shareMilliFen;
    return { ...line, serviceMilliFen, serviceFen: costFen(line.energyWh, serviceMilliFen) };
  });
  const amountFen = lines.reduce((sum, line) => sum + line.electricityFen + line.serviceFen, 0);
  const platformFen = divideHalfUp(BigInt(amountFen - bill.amountFen) * BigInt(platformBasisPoints), 10_000n);
  return { lines, amountFen, platformFen, ownerFen: amountFen - platformFen };
}

/** A refunded bill keeps its energy, which was delivered, and has every amount at zero. */
export function refundedBill({ lines }: Bill): GuestBill {
  const free = lines.map((line) => ({ ...line, electricityFen: 0, serviceFen: 0 }));
  return { lines: free, amountFen: 0, ownerFen: 0, platformFen: 0 };
}
