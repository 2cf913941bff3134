import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../calendar/business-time';
import { MIN_AMPS } from '../amps';
import { Budget } from './budget';
import { remember, wantOf } from './cars';
import type { Circuit } from './circuits';
import { lastingRoomOf, linesOf, roomAt } from './circuits';
import {
  ampsAt,
  CELL_MS,
  envelopeOf,
  type Grid,
  holds,
  isSame,
  type Lease,
  type Limit,
  mayHold,
  NOTHING_HELD,
  withoutPastLeases,
} from './limits';
import { heldStarts, queueOf, readyTimes, shareOut, stateOf, type Waiter } from './queue';
import type { Decision, Seat, Site } from './site';
import { fallbacksFor, lowerOf } from './turns';

// The one planner. It is pure, and keeps one rule: whatever the piles may be holding fits every line, now and at every
// later time. So it proposes no write that would not fit even if no other write ever arrived. Lowering first and
// raising afterwards follows from that, over as many rounds as it takes.

/** Leases end together, at the end of such a period. Longer ones mean fewer writes, and a longer wait if the server dies. */
const PERIOD_MS = 4 * HOUR_MS;
const RENEW_MS = 2 * CELL_MS;
/** After a lease, before the fallback: one pile's clock may be slow and another's fast. */
const REST_MS = 2 * CELL_MS;
const LATE_MS = 30 * MINUTE_MS;

/** Sites end their periods at different times, so that a fleet is not written to all at once. */
function periodEndMs({ nowMs, circuits: [root] }: Site): number {
  const shiftMs = (((root?.id ?? 0) * 7) % (PERIOD_MS / CELL_MS)) * CELL_MS;
  return Math.floor((nowMs + RENEW_MS - shiftMs) / PERIOD_MS + 1) * PERIOD_MS + shiftMs;
}

function seatsAt(site: Site, untilMs: number): { seats: Seat[]; grid: Grid } {
  const { nowMs, circuits } = site;
  const wired = site.piles.map((pile) => ({
    ...pile,
    lines: linesOf(circuits, pile),
    holding: withoutPastLeases(pile.holding, nowMs),
  }));
  const fallbacks = fallbacksFor(
    wired,
    circuits.flatMap((circuit) => new Array(3).fill(lastingRoomOf(circuit))),
  );
  const lastRestMs = Math.max(
    untilMs + REST_MS,
    ...wired.flatMap(({ holding }) => holding.leases.map((lease) => lease?.restUntilMs ?? 0)),
  );
  // A new fallback has to fit a whole day after the last lease.
  const isChanging = wired.some(
    ({ holding, reach }, index) => reach !== 'away' && !isSame(holding.fallbacks, [fallbacks[index]]),
  );
  const startMs = nowMs - (nowMs % CELL_MS);
  const grid = { startMs, cells: Math.ceil((lastRestMs + (isChanging ? DAY_MS : 0) - startMs) / CELL_MS) + 1 };
  const seats = wired.map((pile, index): Seat => {
    const { charge, holding, maxAmps, reach, isFixed } = pile;
    // While it is in doubt what a pile holds, its draw says nothing of whether it obeys.
    const isInDoubt = pile.memory.isUnruly && pile.memory.chargeId === charge?.id && holding.fallbacks.includes(null);
    const told = pile.memory.isUnruly ? { ...holding, leases: holding.leases.slice(0, 1) } : holding;
    const memory = isInDoubt ? pile.memory : remember(pile.memory, pile, charge, ampsAt(told, maxAmps, nowMs), nowMs);
    const isWild = memory.isUnruly || pile.isClockWrong;
    return Object.assign(pile, {
      memory,
      want: charge && wantOf(pile, charge, memory, nowMs),
      fallback: fallbacks[index] ?? [],
      envelope: envelopeOf(isWild ? NOTHING_HELD : holding, maxAmps, grid),
      isSteered: !isWild && !isFixed && (reach === 'ready' || reach === 'busy'),
    });
  });
  return { seats, grid };
}

interface Shares {
  amps: Map<Seat, number>;
  /** When the leases end. */
  untilMs: number;
  /** The cells that they touch. */
  cells: number;
}

/** Leases are cut short where the room is about to shrink, but only if that lets more through meanwhile. */
function sharesFor(queue: Waiter[], forSteered: Budget, { startMs }: Grid, nowMs: number, periodMs: number): Shares {
  const until = (untilMs: number): Shares & { total: number } => {
    const cells = (untilMs - startMs) / CELL_MS + 1;
    const amps = shareOut(queue, forSteered.leastIn(cells), nowMs);
    return { amps, untilMs, cells, total: [...amps.values()].reduce((sum, each) => sum + each, 0) };
  };
  const long = until(periodMs);
  const drop = queue.length
    ? forSteered.firstDropAfter(Math.floor((nowMs + RENEW_MS - startMs) / CELL_MS) + 1)
    : undefined;
  const short = drop && drop < long.cells ? until(startMs + (drop - 1) * CELL_MS) : long;
  return short.total >= long.total + MIN_AMPS ? short : long;
}

function leaseFor({ holding, want }: Seat, amps: number, untilMs: number, shares: Shares): Lease {
  // An earlier rest is never shortened, because that time may have been lent to another pile.
  const restUntilMs = Math.max(shares.untilMs + REST_MS, ...holding.leases.map((lease) => lease?.restUntilMs ?? 0));
  return { amps, restUntilMs, untilMs: amps ? Math.min(untilMs, want?.closesAtMs ?? untilMs) : restUntilMs };
}

/** Whether what it holds gives its car less than its share, or more than its schedule allows, now or very soon. */
function isIllServed({ holding, maxAmps, want }: Seat, amps: number, nowMs: number): boolean {
  if (!want) return false;
  const soonMs = Math.min(nowMs + RENEW_MS, want.closesAtMs - 1);
  const [now = 0, soon = 0] = [nowMs, soonMs].map((atMs) => ampsAt(holding, maxAmps, atMs));
  return now > want.mostAmps || (amps > 0 && (holding.leases.length > 1 || Math.min(now, soon) < amps));
}

/** The leases that it would take for everyone to have their share. A pile that is in nobody's way is left alone. */
function leasesWanted(seats: Seat[], shares: Shares, budget: Budget, grid: Grid, nowMs: number): Map<Seat, Lease> {
  const [wanted, afterwards] = [new Map<Seat, Lease>(), budget.copy()];
  const shareOf = (seat: Seat): number => shares.amps.get(seat) ?? 0;
  function want(seat: Seat): void {
    const lease = leaseFor(seat, shareOf(seat), shares.untilMs, shares);
    afterwards.swap(seat, seat.envelope, envelopeOf(holds(seat.holding, { lease }), seat.maxAmps, grid));
    wanted.set(seat, lease);
  }
  const steered = seats.filter(({ isSteered }) => isSteered);
  // Those that are just getting their fallback will be no more than that in the way.
  for (const seat of steered.filter(({ holding }) => holding.fallbacks.includes(null)))
    afterwards.swap(
      seat,
      seat.envelope,
      envelopeOf(holds(seat.holding, { fallback: seat.fallback, clearsOthers: false }), seat.maxAmps, grid),
    );
  const known = steered.filter(({ holding }) => !holding.fallbacks.includes(null));
  for (const seat of known) if (isIllServed(seat, shareOf(seat), nowMs)) want(seat);
  if (afterwards.leastIn(shares.cells).every((amps) => amps >= 0)) return wanted;
  const worthOf = (seat: Seat): number => (seat.want?.amps ? 1000 : 0) - (seat.envelope[0] ?? 0) + shareOf(seat);
  for (const seat of known.filter((each) => !wanted.has(each)).sort((a, b) => worthOf(a) - worthOf(b)))
    if (afterwards.isInTheWay(seat, seat.envelope, shareOf(seat), shares.cells)) want(seat);
  return wanted;
}

/** As much of a lease as is no rise at any time. */
function loweringPart(seat: Seat, wanted: Lease, { startMs }: Grid, shares: Shares): Lease {
  const amps = Math.min(wanted.amps, seat.envelope[0] ?? 0);
  const fallsAt = seat.envelope.findIndex((each) => each < amps);
  const untilMs = Math.min(wanted.untilMs, fallsAt < 0 ? wanted.untilMs : startMs + (fallsAt - 1) * CELL_MS);
  return leaseFor(seat, untilMs > startMs + CELL_MS && seat.holding.leases.length === 1 ? amps : 0, untilMs, shares);
}

/** Chooses the writes that are safe to send now, all together. */
function writesFor(
  seats: Seat[],
  wanted: Map<Seat, Lease>,
  budget: Budget,
  grid: Grid,
  shares: Shares,
): Map<Seat, Limit> {
  const writes = new Map<Seat, Limit>();
  function attempt(seat: Seat, limit: Limit, isHarmless = false): boolean {
    const { holding, maxAmps, envelope } = seat;
    // What a pile may have forgotten it may also have kept, and then that room is another's.
    const sure = 'lease' in limit && holding.leases.length > 1 ? undefined : envelope;
    if (!isHarmless && !budget.allows(seat, envelope, envelopeOf(holds(holding, limit), maxAmps, grid), sure))
      return false;
    const meanwhile = envelopeOf(mayHold(holding, limit), maxAmps, grid).map((amps, cell) =>
      Math.max(amps, envelope[cell] ?? 0),
    );
    budget.swap(seat, envelope, meanwhile);
    writes.set(seat, limit);
    return true;
  }
  for (const seat of seats.filter(({ reach }) => reach === 'ready' || reach === 'noLeases')) {
    const { fallbacks, isCleared } = seat.holding;
    const [held] = fallbacks.filter((each) => each !== null);
    if (isSame(fallbacks, [seat.fallback])) continue;
    if (!isCleared || !held) attempt(seat, { fallback: seat.fallback, clearsOthers: true }, true);
    else if (fallbacks.includes(null)) attempt(seat, { fallback: held, clearsOthers: false }, true);
    else if (!attempt(seat, { fallback: seat.fallback, clearsOthers: false }, false)) {
      const lower = lowerOf(held, seat.fallback);
      if (!isSame(fallbacks, [lower])) attempt(seat, { fallback: lower, clearsOthers: false });
    }
  }
  // One that ignores its limit may have lost it. It gets a limit of nothing, which fits anywhere.
  for (const seat of seats.filter(
    ({ memory, reach, holding }) => memory.isUnruly && reach === 'ready' && holding.leases.length > 1,
  ))
    if (!writes.has(seat)) attempt(seat, { lease: leaseFor(seat, 0, shares.untilMs, shares) });
  const blocked = [...wanted].filter(
    ([seat, lease]) =>
      seat.reach === 'ready' && !writes.has(seat) && !isSame(seat.holding.leases, [lease]) && !attempt(seat, { lease }),
  );
  // Two piles can each stand in the other's way, one now and one later.
  const isStuck = !writes.size && !seats.some(({ reach }) => reach === 'busy');
  for (const [seat, lease] of blocked) {
    const isTooHigh = seat.envelope.some((amps, cell) => cell < shares.cells && amps > lease.amps);
    const mustFallNow =
      seat.memory.toldAmps > (seat.want?.mostAmps ?? seat.maxAmps) ||
      budget.isInTheWay(seat, seat.envelope, lease.amps, 1);
    const lower = isTooHigh && (isStuck || mustFallNow) && loweringPart(seat, lease, grid, shares);
    if (lower && !isSame(seat.holding.leases, [lower])) attempt(seat, { lease: lower });
  }
  return writes;
}

/** Decides every pile's limit. Call it again whenever a pile has answered, or anything else has changed. */
export function planSite(site: Site): Decision[] {
  const { nowMs, circuits } = site;
  const periodMs = periodEndMs(site);
  const { seats, grid } = seatsAt(site, periodMs);
  const whole = Budget.of(circuits, grid, site, (periodMs + REST_MS - grid.startMs) / CELL_MS);
  const forSteered = whole.copy();
  for (const seat of seats) if (!seat.isSteered) forSteered.swap(seat, undefined, seat.envelope);
  const budget = forSteered.copy();
  for (const seat of seats) if (seat.isSteered) budget.swap(seat, undefined, seat.envelope);

  const queue = queueOf(seats);
  const shares = sharesFor(queue, forSteered, grid, nowMs, periodMs);
  const wanted = leasesWanted(seats, shares, budget, grid, nowMs);
  const writes = writesFor(seats, wanted, budget, grid, shares);

  const held = heldStarts(seats, whole.leastIn(1));
  const states = new Map(
    seats.map((seat) => [
      seat,
      held.has(seat) ? 'queued' : stateOf(seat, wanted.get(seat)?.amps ?? seat.memory.toldAmps),
    ]),
  );
  const isHeldBack = (seat: Seat): boolean => states.get(seat) === 'queued' || states.get(seat) === 'slowed';
  const [wholeNow, steeredNow] = [whole.leastIn(1), forSteered.leastIn(1)];
  const roomLater = (line: number, atMs: number): number =>
    roomAt(circuits[Math.floor(line / 3)] as Circuit, line % 3, atMs, site) -
    (wholeNow[line] ?? 0) +
    (steeredNow[line] ?? 0);
  const readyAt = readyTimes(queue, isHeldBack, roomLater, nowMs);
  const waiting = [...queue, ...held].filter((seat) => states.get(seat) === 'queued');
  return seats.map((seat) => {
    const { id, holding, memory, charge, fallback, isFixed } = seat;
    const state = states.get(seat) ?? 'idle';
    const readyAtMs = readyAt.get(seat) ?? null;
    const goal = charge?.goal && charge.energyWh < charge.goal.energyWh ? charge.goal : undefined;
    const isLate = isHeldBack(seat) && !!goal && (readyAtMs ?? Number.POSITIVE_INFINITY) > goal.readyAtMs + LATE_MS;
    return {
      id,
      holding,
      memory: isHeldBack(seat) ? { ...memory, wasHeldBack: true } : memory,
      state,
      readyAtMs,
      isLate,
      write: writes.get(seat),
      place: waiting.indexOf(seat) + 1 || null,
      hasNoTurn: !isFixed && !fallback.length,
      mayStart: seat.awaitsStart && !held.has(seat),
    };
  });
}
