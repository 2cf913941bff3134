import { DAY_MS, MINUTE_MS } from '../../calendar/business-time';
import { MIN_AMPS } from '../amps';
import { type PowerProfile, stepAt } from '../profile';
import { CELL_MS, type Fallback, TURNS_START_MS } from './limits';

// The fallbacks: what the piles do by themselves, for ever, if the server is never heard from again.

/** Between two turns, for the clocks of the piles on either side. */
const GAP_MS = 2 * CELL_MS;
const SHORTEST_OF_THREE_MS = 30 * MINUTE_MS;

export interface TurnTaker {
  lines: number[];
  maxAmps: number;
  /** A limit holds for each connector. */
  guns: number;
  /** It takes no limit, and so counts at its rating. */
  isFixed: boolean;
  /** Its schedule. */
  hours: PowerProfile | undefined;
}

type Span = [fromMs: number, toMs: number];

const openings = new WeakMap<PowerProfile, Span[]>();

/** The times of day, as a fallback counts them, that a schedule opens on any day of the week. */
function dailyOpenings(hours: PowerProfile): Span[] {
  const known = openings.get(hours);
  if (known) return known;
  const isOpen = new Array<boolean>(DAY_MS / CELL_MS).fill(false);
  const firstMs = hours.startMs + DAY_MS - ((hours.startMs - TURNS_START_MS) % DAY_MS);
  for (let atMs = firstMs; atMs < firstMs + 7 * DAY_MS; ) {
    const { limitW, untilMs } = stepAt(hours, atMs);
    const endMs = Math.min(untilMs, firstMs + 7 * DAY_MS);
    for (
      let cell = Math.ceil((atMs - firstMs) / CELL_MS);
      limitW !== 0 && firstMs + (cell + 1) * CELL_MS <= endMs;
      cell++
    )
      isOpen[cell % isOpen.length] = true;
    atMs = endMs;
  }
  const edges = [...isOpen, false].flatMap((open, cell) => (open === !!isOpen[cell - 1] ? [] : cell * CELL_MS));
  const spans = edges.flatMap((fromMs, index): Span[] => (index % 2 ? [] : [[fromMs, edges[index + 1] ?? DAY_MS]]));
  openings.set(hours, spans);
  return spans;
}

/** No more than either, at any time. */
export function lowerOf(one: Fallback, other: Fallback): Fallback {
  return one.flatMap(([fromMs, toMs, amps]) =>
    other.flatMap(([otherFromMs, otherToMs, otherAmps]): Fallback => {
      const [startMs, endMs] = [Math.max(fromMs, otherFromMs), Math.min(toMs, otherToMs)];
      return startMs < endMs ? [[startMs, endMs, Math.min(amps, otherAmps)]] : [];
    }),
  );
}

/** Within its owner's hours, unless that would leave it no turn at all. */
function withinHours(fallback: Fallback, { hours, maxAmps }: TurnTaker): Fallback {
  const within =
    hours &&
    lowerOf(
      fallback,
      dailyOpenings(hours).map(([fromMs, toMs]) => [fromMs, toMs, maxAmps]),
    );
  return within?.length ? within : fallback;
}

function turnsOf(group: number, groups: number): Fallback {
  const rounds = DAY_MS / 3 / groups >= SHORTEST_OF_THREE_MS ? 3 : 1;
  const lengthMs = Math.floor(DAY_MS / rounds / groups / CELL_MS) * CELL_MS;
  if (groups === 1) return [[0, DAY_MS, MIN_AMPS]];
  return Array.from({ length: lengthMs > GAP_MS ? rounds : 0 }, (_, round) => {
    const fromMs = (round * DAY_MS) / rounds + group * lengthMs;
    return [fromMs, fromMs + lengthMs - GAP_MS, MIN_AMPS];
  });
}

/** An equal share where that is enough to charge on, and otherwise turns at the least current. `lastingRoom` is by line. */
export function fallbacksFor(piles: TurnTaker[], lastingRoom: number[]): Fallback[] {
  const take = (room: number[], { lines, guns }: TurnTaker, amps: number): void => {
    for (const line of lines) room[line] = (room[line] ?? 0) - amps * guns;
  };
  const [room, sharers] = [[...lastingRoom], lastingRoom.map(() => 0)];
  for (const pile of piles) take(pile.isFixed ? room : sharers, pile, pile.isFixed ? pile.maxAmps : -1);
  const shares = piles.map(({ lines, maxAmps, isFixed }) =>
    isFixed ? 0 : Math.min(maxAmps, ...lines.map((line) => Math.floor((room[line] ?? 0) / (sharers[line] ?? 1)))),
  );
  for (const [index, share] of shares.entries()) if (share >= MIN_AMPS) take(room, piles[index] as TurnTaker, share);
  const groups: number[][] = [];
  const groupOf = piles.map((pile, index) => {
    const fitsIn = (left: number[]): boolean => pile.lines.every((line) => (left[line] ?? 0) >= MIN_AMPS * pile.guns);
    if (pile.isFixed || (shares[index] ?? 0) >= MIN_AMPS || !fitsIn(room)) return undefined;
    if (!groups.some(fitsIn)) groups.push([...room]);
    const group = groups.findIndex(fitsIn);
    take(groups[group] ?? [], pile, MIN_AMPS);
    return group;
  });
  return piles.map((pile, index) => {
    const [share = 0, group] = [shares[index], groupOf[index]];
    if (share >= MIN_AMPS) return withinHours([[0, DAY_MS, share]], pile);
    return group === undefined ? [] : withinHours(turnsOf(group, groups.length), pile);
  });
}
