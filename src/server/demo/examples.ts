import type { Household } from './households';

/** Picks the piles that show each kind of after-sales work. The choice is the same on every run. */
export function pickExamples<Pile extends { household: Household }>(piles: Pile[]) {
  const working = piles.filter(({ household }) => !household.trouble);
  const [moved, sold, repaired, moving] = working.filter(
    ({ household }) => household.installedDaysAgo > 300 && !household.tag,
  );
  const [faulted, alsoFaulted] = piles.filter(
    ({ household }) => household.trouble && household.trouble.kind !== 'offline',
  );
  const [retired, offline] = piles.filter(({ household }) => household.trouble?.kind === 'offline').reverse();
  // Only these, and the moved pile, have the work order of their installation.
  const newest = working
    .filter(({ household }) => household.installedDaysAgo < 45 && !household.bay)
    .sort((a, b) => b.household.installedDaysAgo - a.household.installedDaysAgo);
  return { moved, sold, repaired, moving, faulted, alsoFaulted, retired, offline, newest };
}
