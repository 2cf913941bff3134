import type { Charge, Memory, Socket, Want } from './cars';
import type { Circuit, Clock, Wired } from './circuits';
import type { Fallback, Holding, Limit } from './limits';

// What the planner is given, and what it answers.

/**
 * `busy` has a write under way. `away` is offline, or is not being asked for a while after silence or a refusal.
 * `noLeases` takes fallbacks only.
 */
export type Reach = 'ready' | 'busy' | 'away' | 'noLeases';

export interface SitePile extends Wired, Socket {
  id: number;
  guns: number;
  reach: Reach;
  /** It cannot be counted on to take a fallback, so the others leave room for its rating. */
  isFixed: boolean;
  /** By so much that its profiles say nothing of what it does when. */
  isClockWrong: boolean;
  holding: Holding;
  memory: Memory;
  charge: Charge | undefined;
  /** A pile that takes no limit, whose car waits for the server to start it. */
  awaitsStart: boolean;
  /** As last decided. */
  mayStart: boolean;
}

/** One whole tree, its root first. */
export interface Site extends Clock {
  circuits: Circuit[];
  piles: SitePile[];
}

export const PILE_STATES = ['idle', 'charging', 'slowed', 'queued', 'held', 'resting'] as const;
export type SupplyPileState = (typeof PILE_STATES)[number];

export interface Decision {
  id: number;
  holding: Holding;
  memory: Memory;
  /** To be sent. Once that is stored, the pile counts as perhaps holding it. */
  write: Limit | undefined;
  state: SupplyPileState;
  /** From 1, among those that wait. */
  place: number | null;
  /** A guess, for a car that the supply holds back. */
  readyAtMs: number | null;
  /** The supply will make it miss its plan. */
  isLate: boolean;
  /** It would get nothing with the server dead. */
  hasNoTurn: boolean;
  /** It awaits its start, and room is set aside for that. */
  mayStart: boolean;
}

/** A pile as the planner works on it. */
export interface Seat extends SitePile {
  lines: number[];
  want: Want | undefined;
  /** The fallback that it should have. */
  fallback: Fallback;
  envelope: Int16Array;
  /** Leases can be counted on to reach it. */
  isSteered: boolean;
}
