/** When a change made now begins. Piles stamp in whole seconds, so a charge in this very second is after it. */
export function effectiveNow(atMs = Date.now()): number {
  return Math.floor(atMs / 1000) * 1000;
}

/** The row in force at an instant, of rows in time order. The first also covers all earlier time. */
export function inForceAt<Dated extends { fromMs: number }>(rows: Dated[], atMs: number): Dated | undefined {
  return rows.findLast(({ fromMs }) => fromMs <= atMs) ?? rows[0];
}
