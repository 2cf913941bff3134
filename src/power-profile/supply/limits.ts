import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../calendar/business-time';

// What a pile on a shared supply holds: a fallback that lasts, and above it a lease that runs out.

/** Time is reckoned in cells of this length. It is also how far a pile's clock may be off. */
export const CELL_MS = 5 * MINUTE_MS;
/** 23:00 in China, so that one round of turns fills the night's valley. */
export const TURNS_START_MS = 15 * HOUR_MS;

/** Amps by the time since `TURNS_START_MS`, repeated every day. Outside these it is 0. */
export type Fallback = [fromMs: number, toMs: number, amps: number][];

/** `amps` until `untilMs`, then nothing until `restUntilMs`, and then the fallback again. */
export interface Lease {
  amps: number;
  untilMs: number;
  restUntilMs: number;
}

export type Limit = { fallback: Fallback; clearsOthers: boolean } | { lease: Lease };

/** All that a pile may be holding, oldest first. A write that is not answered yet, or never was, adds to it. Null is none. */
export interface Holding {
  fallbacks: (Fallback | null)[];
  leases: (Lease | null)[];
  /** Profiles from before it joined have been cleared. */
  isCleared: boolean;
}

export const NOTHING_HELD: Holding = { fallbacks: [null], leases: [null], isCleared: false };

export const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

function including<Item>(items: Item[], item: Item): Item[] {
  return items.some((each) => isSame(each, item)) ? items : [...items, item];
}

export function mayHold(holding: Holding, limit: Limit): Holding {
  if ('lease' in limit) return { ...holding, leases: including(holding.leases, limit.lease) };
  return { ...holding, fallbacks: including(holding.fallbacks, limit.fallback) };
}

export function holds(holding: Holding, limit: Limit): Holding {
  return 'lease' in limit
    ? { ...holding, leases: [limit.lease] }
    : { ...holding, fallbacks: [limit.fallback], isCleared: true };
}

/** Some piles forget their profiles when they restart. */
export function mayHaveForgotten(holding: Holding): Holding {
  return { ...holding, fallbacks: including(holding.fallbacks, null), leases: including(holding.leases, null) };
}

export function withoutPastLeases(holding: Holding, nowMs: number): Holding {
  const isPast = (lease: Lease | null): boolean => !!lease && lease.restUntilMs + CELL_MS <= nowMs;
  return holding.leases.some(isPast)
    ? { ...holding, leases: [null, ...holding.leases.filter((lease) => lease && !isPast(lease))] }
    : holding;
}

/** The most that a pile with a true clock allows at an instant. */
export function ampsAt({ fallbacks, leases }: Holding, maxAmps: number, atMs: number): number {
  const intoDayMs = (atMs - TURNS_START_MS) % DAY_MS;
  const turnIn = (fallback: Fallback): number =>
    fallback.find(([fromMs, toMs]) => fromMs <= intoDayMs && intoDayMs < toMs)?.[2] ?? 0;
  const under = (lease: Lease | null): number => {
    if (lease && atMs < lease.restUntilMs) return atMs < lease.untilMs ? lease.amps : 0;
    return Math.max(...fallbacks.map((fallback) => (fallback ? turnIn(fallback) : maxAmps)));
  };
  return Math.max(...leases.map(under));
}

/** Cells from the one that holds the present. */
export interface Grid {
  startMs: number;
  cells: number;
}

/** The most that a pile may allow in each cell, with a clock that is a cell fast or slow. */
export function envelopeOf({ fallbacks, leases }: Holding, maxAmps: number, { startMs, cells }: Grid): Int16Array {
  const envelope = new Int16Array(cells);
  function paint(fromMs: number, toMs: number, amps: number): void {
    const end = Math.min(cells, Math.ceil((toMs - startMs) / CELL_MS) + 1);
    for (let cell = Math.max(0, Math.floor((fromMs - startMs) / CELL_MS) - 1); cell < end; cell++)
      envelope[cell] = Math.max(envelope[cell] ?? 0, amps);
  }
  for (const lease of leases) if (lease?.amps) paint(0, lease.untilMs, lease.amps);
  const resumesMs = Math.min(...leases.map((lease) => lease?.restUntilMs ?? 0));
  const endMs = startMs + (cells + 1) * CELL_MS;
  const firstDayMs = startMs - CELL_MS - ((startMs - CELL_MS - TURNS_START_MS) % DAY_MS);
  for (const fallback of fallbacks) {
    if (!fallback) paint(resumesMs, endMs, maxAmps);
    for (let dayMs = firstDayMs; fallback && dayMs < endMs; dayMs += DAY_MS)
      for (const [fromMs, toMs, amps] of fallback)
        if (dayMs + toMs > resumesMs) paint(Math.max(dayMs + fromMs, resumesMs), dayMs + toMs, amps);
  }
  return envelope;
}
