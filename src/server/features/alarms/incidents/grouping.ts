import type { AlarmCause } from '../../../../contract/alarms/faults';
import type { IncidentBasis } from '../../../../contract/alarms/incidents';
import { INCIDENT_BASES } from '../../../../contract/alarms/incidents';
import { groupsOf } from '../../../platform/db/bulk-rows';

/** What a pile may have in common with others. Null where it is not known. */
export type Traits = Record<IncidentBasis, string | null>;

export interface Failure extends Traits {
  pileId: number;
  cause: AlarmCause;
  atMs: number;
  /** A pile that has only just dropped may be back in a moment. */
  hasLasted: boolean;
}

export interface Group {
  cause: AlarmCause;
  basis: IncidentBasis;
  shared: string;
  failures: Failure[];
}

/** How many piles there are with each mix of traits, well or not. */
export type Census = (Traits & { piles: number })[];

/** So large a part of a group failing is an incident by itself. */
const TELLING_SHARE = 0.2;
/** A smaller part is one only if it is many times that of the other piles: some always fail, mostly of the commonest model. */
const LEAST_SHARE = 0.01;
const TIMES_THE_OTHERS = 5;

/** The groups with at least so many lasting failures of one cause. Of equal ones, the likelier basis comes first. */
export function largeGroups(failures: Failure[], leastPiles: number): Group[] {
  return [...groupsOf(failures, ({ cause }) => cause)]
    .flatMap(([cause, alike]) =>
      INCIDENT_BASES.flatMap((basis) =>
        [...groupsOf(alike, (failure) => failure[basis])].flatMap(([shared, members]) =>
          shared === null ? [] : { cause, basis, shared, failures: members },
        ),
      ),
    )
    .filter((group) => group.failures.filter(({ hasLasted }) => hasLasted).length >= leastPiles);
}

/** High when a group holds many of the failures and few piles that are well. 0 when its failures are nothing unusual. */
function scoreOf(group: Group, all: Failure[], census: Census): number {
  const count = (rows: Census): number => rows.reduce((sum, { piles }) => sum + piles, 0);
  const failed = group.failures.length;
  const size = Math.max(failed, count(census.filter((row) => row[group.basis] === group.shared)));
  const [share, others] = [failed / size, count(census) - size];
  const othersFailed = all.filter(({ cause }) => cause === group.cause).length - failed;
  // One more, because few other piles with no failure among them prove little.
  const standsOut = others > 0 && share >= LEAST_SHARE && share >= (TIMES_THE_OTHERS * (othersFailed + 1)) / others;
  return share >= TELLING_SHARE || standsOut ? failed * share : 0;
}

/** Sorts failures into incidents, the best explanation first. A failure is in one at most. */
export function findIncidents(failures: Failure[], census: Census, leastPiles: number): Group[] {
  const [best] = largeGroups(failures, leastPiles)
    .map((group) => ({ group, score: scoreOf(group, failures, census) }))
    .sort((a, b) => b.score - a.score);
  if (!best?.score) return [];
  const taken = new Set(best.group.failures);
  const rest = failures.filter((failure) => !taken.has(failure));
  return [best.group, ...findIncidents(rest, census, leastPiles)];
}
