/** Below 1, it shrinks every count and spell, to try the benchmark itself in seconds. The figures then mean nothing. */
export const SCALE = Number(process.env.BENCH_SCALE || 1);

export const scaled = (amount: number, atLeast = 1): number => Math.max(Math.round(amount * SCALE), atLeast);

/** A figure is the median of this many turns. */
export const TURNS = SCALE < 1 ? 1 : 3;
