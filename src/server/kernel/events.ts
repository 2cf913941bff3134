/**
 * What can happen in one feature that features above it must act on, by name and payload.
 * Each feature adds its own, in its `events.ts`.
 */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to from other files
export interface Events {}
