import { HOUR_MS, MINUTE_MS } from '../../calendar/business-time';
import { VOLTS } from '../amps';
import { stepAt } from '../profile';
import { type Charge, NO_MEMORY, type Socket, type Stay } from './cars';
import { type Circuit, linesOf, type Wired } from './circuits';
import { ampsAt, CELL_MS, holds, NOTHING_HELD } from './limits';
import { planSite } from './planner';
import type { SitePile } from './site';

// Runs past stays through the real planner, a minute at a time, with piles that obey at once.

const PAST_STAYS = 60;
/** Within this share of what it came for, a car counts as ready. */
const READY_SHARE = 0.95;

export interface ReplayedPile extends Wired, Socket {
  isFixed: boolean;
  /** Oldest first. Those before the replay only teach the planner its habits. */
  stays: Stay[];
}

export interface Replay {
  circuits: Circuit[];
  piles: ReplayedPile[];
  /** The place in `circuits` of the one that the outcome is about. The top, unless given. */
  subject?: number;
  fromMs: number;
  toMs: number;
  offsetMs: number;
  /** As if every owner had a plan with their true need and departure. */
  knowsDepartures: boolean;
}

export interface ReplayOutcome {
  charges: number;
  /** Cut to what each stay and schedule would allow with no limit. */
  wantedWh: number;
  deliveredWh: number;
  readyCharges: number;
  /** The most that any phase of the subject carried. */
  peakAmps: number;
  /** For each charge, the writes to its pile while it lasted. */
  writesPerCharge: number[];
  allWrites: number;
}

interface Visit extends Stay {
  charge: Charge;
  writes: number;
}

const fullWattsOf = ({ maxAmps, phases }: Socket): number => maxAmps * VOLTS * phases;

function possibleWh(pile: Socket, { fromMs, toMs }: Stay): number {
  let energyWh = 0;
  for (let atMs = fromMs; atMs < toMs; ) {
    const { limitW, untilMs } = pile.hours ? stepAt(pile.hours, atMs) : { limitW: null, untilMs: toMs };
    energyWh += (Math.min(limitW ?? fullWattsOf(pile), fullWattsOf(pile)) * (Math.min(untilMs, toMs) - atMs)) / HOUR_MS;
    atMs = untilMs;
  }
  return energyWh;
}

function visitsOf(pile: ReplayedPile, { fromMs, toMs, knowsDepartures }: Replay): Visit[] {
  const toMinute = (atMs: number): number => Math.round(atMs / MINUTE_MS) * MINUTE_MS;
  let freeAtMs = fromMs;
  return pile.stays.flatMap((stay, id) => {
    if (stay.fromMs < fromMs || stay.fromMs >= toMs) return [];
    const times = { fromMs: Math.max(freeAtMs, toMinute(stay.fromMs)), toMs: toMinute(stay.toMs) };
    const energyWh = Math.min(stay.energyWh, possibleWh(pile, { ...stay, ...times }));
    if (energyWh <= 0) return [];
    freeAtMs = times.toMs;
    const goal = knowsDepartures ? { energyWh, readyAtMs: times.toMs } : undefined;
    const past = pile.stays.slice(Math.max(0, id - PAST_STAYS), id).filter((earlier) => earlier.toMs <= stay.fromMs);
    return {
      ...times,
      energyWh,
      writes: 0,
      charge: { id, goal, past, startedAtMs: times.fromMs, energyWh: 0, powerW: null, readAtMs: 0, isFreed: false },
    };
  });
}

/** Yields now and then, so that its caller can let other work in. */
export function* replay(given: Replay): Generator<void, ReplayOutcome> {
  const { circuits, offsetMs, subject = 0 } = given;
  const visits = given.piles.map((pile) => visitsOf(pile, given));
  const phasesLoaded = given.piles.map((pile) =>
    linesOf(circuits, pile).flatMap((line) => (Math.floor(line / 3) === subject ? line % 3 : [])),
  );
  const all = visits.filter((_, index) => phasesLoaded[index]?.length).flat();
  const piles = given.piles.map((pile, id): SitePile & { visit?: Visit | undefined } => ({
    ...pile,
    id,
    guns: 1,
    reach: pile.isFixed ? 'away' : 'ready',
    isClockWrong: false,
    awaitsStart: false,
    mayStart: false,
    holding: NOTHING_HELD,
    memory: NO_MEMORY,
    charge: undefined,
  }));
  let [allWrites, peakAmps, planUntilMs] = [0, 0, 0];

  function plan(nowMs: number): void {
    for (let hasWritten = true, round = 0; hasWritten && round < 10; round++) {
      hasWritten = false;
      for (const { id, holding, memory, write } of planSite({ circuits, piles, nowMs, offsetMs })) {
        const pile = Object.assign(piles[id] as (typeof piles)[number], {
          memory,
          holding: write ? holds(holding, write) : holding,
        });
        if (!write) continue;
        hasWritten = true;
        allWrites++;
        if (pile.visit) pile.visit.writes++;
      }
    }
  }

  const endMs = Math.max(given.fromMs, ...all.map(({ toMs }) => toMs));
  for (let nowMs = given.fromMs - (given.fromMs % MINUTE_MS); nowMs < endMs; nowMs += MINUTE_MS) {
    for (const pile of piles) {
      const own = visits[pile.id] ?? [];
      if (own[0] && own[0].toMs <= nowMs) own.shift();
      const visit = own[0] && own[0].fromMs <= nowMs ? own[0] : undefined;
      if (visit !== pile.visit) planUntilMs = Math.max(planUntilMs, nowMs);
      Object.assign(pile, { visit, charge: visit?.charge });
    }
    const isAnyWaiting = piles.some(({ visit }) => visit && visit.charge.energyWh < visit.energyWh);
    if (nowMs <= planUntilMs || (isAnyWaiting && nowMs % CELL_MS === 0)) {
      plan(nowMs);
      yield;
    }
    const drawn = [0, 0, 0];
    for (const pile of piles) {
      if (!pile.visit) continue;
      const { charge, energyWh } = pile.visit;
      const amps = ampsAt(pile.holding, pile.maxAmps, nowMs);
      const takenWh = Math.min(energyWh - charge.energyWh, (amps * VOLTS * pile.phases) / 60);
      // The server would hear within moments that a car has stopped drawing.
      if (takenWh * 60 < (charge.powerW ?? 0) - 1) planUntilMs = nowMs + 2 * MINUTE_MS;
      Object.assign(charge, { energyWh: charge.energyWh + takenWh, powerW: takenWh * 60, readAtMs: nowMs + MINUTE_MS });
      for (const line of phasesLoaded[pile.id] ?? [])
        drawn[line] = (drawn[line] ?? 0) + (takenWh * 60) / VOLTS / pile.phases;
    }
    peakAmps = Math.max(peakAmps, ...drawn);
  }
  const sumOf = (figure: (visit: Visit) => number): number =>
    Math.round(all.reduce((sum, visit) => sum + figure(visit), 0));
  return {
    allWrites,
    charges: all.length,
    peakAmps: Math.round(peakAmps),
    wantedWh: sumOf(({ energyWh }) => energyWh),
    deliveredWh: sumOf(({ charge }) => charge.energyWh),
    readyCharges: sumOf(({ charge, energyWh }) => Number(charge.energyWh >= energyWh * READY_SHARE)),
    writesPerCharge: all.map(({ writes }) => writes),
  };
}
