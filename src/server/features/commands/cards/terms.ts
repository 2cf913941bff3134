import { instantAt } from '../../../../calendar/business-time';
import { MINUTES_PER_DAY } from '../../../../calendar/time-of-day';

/** A payer's cards and remote starts form one group, so that a family's second card can stop the first one's charge. */
export function groupOf(payerId: number | null): string | null {
  return payerId === null ? null : `HOME${payerId}`;
}

/** The first instant after a card's or a share's last day. */
export function endOfDayMs(lastDay: string | null, zone: string): number | null {
  return lastDay === null ? null : instantAt(lastDay, MINUTES_PER_DAY, zone);
}
