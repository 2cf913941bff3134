import { closingMs, termsAt } from '../../../pricing/sharing';
import type { Row } from '../../platform/db/database';
import type { TagAnswer, TagTerms } from '../../protocols/port';
import { endOfDayMs, groupOf } from '../commands/cards/terms';
import { isRemoteStartTag } from '../commands/start-stop';
import { cardAt } from '../owners/card-holders';
import { termsOf } from '../shares/terms';
import { type JudgedPile, judgeTag, type RightsRecords } from './rights';

/** The instants at which a guest's present right ends or may change. A pile's cache knows no hours, only an expiry. */
function limitsOf(share: Row<'shares'>, zone: string, nowMs: number): (number | null | undefined)[] {
  const versions = termsOf(share);
  const terms = termsAt(versions, zone, nowMs);
  if (!terms) return [nowMs];
  const nextVersionMs = versions.find(({ fromMs }) => fromMs > nowMs)?.fromMs;
  return [closingMs(terms, zone, nowMs), endOfDayMs(terms.lastDay, zone), nextVersionMs, share.endedAtMs];
}

/** The verdict on a tag that is shown now, and on what terms the pile may remember it. */
export function answerTag(
  records: RightsRecords,
  zone: string,
  pile: JudgedPile,
  shown: string | null,
  nowMs: number,
): TagAnswer {
  const { verdict, tag, payerId, shareId, driverId } = judgeTag(records, zone, pile, shown, {
    atMs: nowMs,
    arrivedAtMs: nowMs,
  });
  if (verdict !== 'accepted') return { verdict };
  const card = tag === null ? undefined : cardAt(records.cards.get(shown?.toUpperCase() ?? '') ?? [], nowMs);
  const share = records.shares.find(
    ({ id, guestId, endedAtMs }) => id === shareId || (guestId === driverId && !endedAtMs),
  );
  const ends = [endOfDayMs(card?.validUntil ?? null, zone), ...(share ? limitsOf(share, zone, nowMs) : [])];
  const known = ends.filter((atMs) => typeof atMs === 'number');
  return { verdict, terms: { validUntilMs: known.length ? Math.min(...known) : null, group: groupOf(payerId) } };
}

/**
 * The terms for the answer to a charge's accepted tag. A charge is judged as of its start, but the pile remembers the
 * answer from now on, so a tag whose right has ended since then expires at once.
 */
export function termsForCharge(
  { rights, pile }: { rights: RightsRecords; pile: JudgedPile },
  zone: string,
  { tag, payerId, nowMs }: { tag: string | null; payerId: number | null; nowMs: number },
): TagTerms {
  const { terms } = answerTag(rights, zone, pile, tag, nowMs);
  // A remote start's tag is used up by its own charge, and a repeat must get the first answer.
  return terms ?? { validUntilMs: isRemoteStartTag(tag ?? '') ? null : nowMs, group: groupOf(payerId) };
}
