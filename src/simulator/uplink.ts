import type { Lease, Schedule } from './pace';

/** The interface between what a pile does and the protocol in which it tells a server about it. */

/** `resting` is a charge whose car takes nothing: its timer has not run out, or it is full. `held` waits for its schedule. */
export type PileState = 'free' | 'pluggedIn' | 'charging' | 'resting' | 'held' | 'faulted';
export const FAULTS = ['leakage', 'overheating'] as const;
export type Fault = (typeof FAULTS)[number];
export type StopReason = 'unplugged' | 'remote' | 'cardRefused' | 'switchedOff' | 'fault';

export interface Charge {
  /** Its name, once the server or the protocol has given it one. */
  ref?: string | undefined;
  tag: string | undefined;
  startedAtMs: number;
  startWh: number;
  /** Its readings so far, for a protocol in which the pile sorts its energy into bands. */
  trail?: { atMs: number; meterWh: number }[];
}

export type ChargeEvent = { charge: Charge; atMs: number; meterWh: number } & (
  | { kind: 'started' }
  | { kind: 'sampled'; powerW: number }
  | { kind: 'stopped'; reason: StopReason }
);

/** What the person who runs a pile may want to hear of. */
export type News =
  | ChargeEvent
  | { kind: 'online' | 'scheduled' | 'unscheduled' | 'held' }
  | { kind: 'fault'; fault: Fault | undefined }
  /** `refused` means that the server turned the pile away, so trying again will not help by itself. */
  | { kind: 'offline'; reason: string; refused: boolean }
  | { kind: 'cardRefused'; tag: string | undefined }
  | { kind: 'confirmed' | 'discarded'; event: ChargeEvent };

/** What a protocol may ask of its pile. The commands return whether the pile agrees. */
export interface Controls {
  status(): { state: PileState; fault: Fault | undefined };
  charge(): Charge | undefined;
  meterWh(): number;
  /** Given `own`, the charge uses that schedule instead of the pile's. */
  remoteStart(tag: string, own?: Schedule): boolean;
  remoteStop(ref: string): boolean;
  /** Sets or removes the schedule of every charge. Returns whether there was one before. */
  setSchedule(schedule: Schedule | undefined): boolean;
  /** Sets or removes a schedule that lies above that one until it runs out. Returns whether there was one before. */
  setLease(lease: Lease | undefined): boolean;
  leaseId(): number | undefined;
  /** Gives the charge in progress a schedule of its own. */
  overrideCharge(ref: string, own: Schedule): boolean;
  /** The server answered a start by refusing its card. */
  refuse(charge: Charge): void;
  tell(news: News): void;
}

/** What a pile may ask of its protocol. */
export interface Uplink {
  /** While offline every card is taken on trust, as home chargers do. */
  authorize(tag: string): Promise<boolean>;
  statusChanged(): void;
  /** Keeps the event, and sends it again if need be, until the server confirms it. */
  report(event: ChargeEvent): void;
  /** Gives waiting events a moment to get through, hangs up, and returns how many did not. */
  close(): Promise<number>;
}

/** Connects a pile to a server, in one protocol. */
export type Dial = (controls: Controls) => Uplink;

export interface Nameplate {
  vendor: string;
  model: string;
  serialNumber?: string | undefined;
  firmware?: string | undefined;
}
