import { instantAt } from '../../../calendar/business-time';
import { MINUTES_PER_DAY } from '../../../calendar/time-of-day';
import { weekStretches } from '../../../calendar/windows';
import type { ShareTerms } from '../../../pricing/sharing';
import type { Change } from '../../kernel/change';
import { Refusal } from '../../kernel/refusal';
import { jsonFact } from '../../platform/db/installation';
import { termsOf } from './terms';

/** Set in a store that was in use before overlaps were refused, so that its callers keep working. */
const sharesMayOverlap = jsonFact<boolean>('sharesMayOverlap');

type Period = ShareTerms & { untilMs: number };

/** Each version with the instant at which it stops holding. */
function periodsOf(versions: ShareTerms[], zone: string): Period[] {
  return versions.map((terms, index) => {
    const expiresMs = terms.lastDay ? instantAt(terms.lastDay, MINUTES_PER_DAY, zone) : Infinity;
    return { ...terms, untilMs: Math.min(expiresMs, versions[index + 1]?.fromMs ?? Infinity) };
  });
}

function overlapAfter(atMs: number, one: Period, other: Period): boolean {
  if (Math.max(one.fromMs, other.fromMs, atMs) >= Math.min(one.untilMs, other.untilMs)) return false;
  const otherHours = weekStretches([other]);
  return weekStretches([one]).some(([opens, closes]) => otherHours.some(([from, to]) => opens < to && from < closes));
}

interface Proposal {
  id: number | undefined;
  pileId: number;
  guestId: number;
  terms: ShareTerms[];
  allowOverlap: boolean | undefined;
}

/** Refuses new terms that give a guest hours on a pile which another share already gives them, from now on. */
export async function checkNoOverlap({ tx, zone, atMs }: Change, proposal: Proposal): Promise<void> {
  if (proposal.allowOverlap ?? (await sharesMayOverlap.read(tx))) return;
  const others = await tx
    .selectFrom('shares')
    .select('terms')
    .where('pileId', '=', proposal.pileId)
    .where('guestId', '=', proposal.guestId)
    .where('id', '!=', proposal.id ?? 0)
    .where('endedAtMs', 'is', null)
    .execute();
  const proposed = periodsOf(proposal.terms, zone).at(-1) as Period;
  const clash = others
    .flatMap((other) => periodsOf(termsOf(other), zone))
    .find((other) => overlapAfter(atMs, proposed, other));
  if (!clash) return;
  const hours = `${clash.from}–${clash.to}`;
  throw new Refusal(409, 'sharesOverlap', {
    zh: `此邻居在此桩上已有一个时段重叠的共享（${hours}）。请修改或结束那个共享，或另选时段`,
    en: `This guest already has a share of this pile whose hours overlap (${hours}). Edit or end that one, or choose other hours`,
  });
}
