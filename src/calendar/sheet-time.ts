const clocks = new Map<string, Intl.DateTimeFormat>();

/** '2026-03-18 19:30:00', which a spreadsheet reads as a time. */
export function sheetTime(atMs: number, timeZone: string): string {
  // Swedish is the locale that writes a date and time this way.
  const clock =
    clocks.get(timeZone) ?? new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  clocks.set(timeZone, clock);
  return clock.format(atMs);
}
