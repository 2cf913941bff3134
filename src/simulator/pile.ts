import { HOUR_MS } from '../calendar/business-time';
import {
  beginRunning,
  drawAt,
  endOf,
  nextReadingMs,
  type Running,
  stopReadingWh,
  switchSchedule,
  takeReadings,
} from './meter';
import type { Lease } from './pace';
import { fullAtMs, limitAt, type Schedule } from './pace';
import type { ChargeEvent, Dial, Fault, News, PileState, StopReason } from './uplink';
import type { Visit } from './visit';

export interface PileOptions {
  meterWh: number;
  sampleMs: number;
  /** The car that is waiting whenever the server starts a charge. */
  waitingCar: Visit;
  /** A faulted pile charges nothing. */
  fault?: Fault | undefined;
  /** Carries on with a charge from an earlier run. */
  running?: Running | undefined;
  onNews?: ((news: News) => void) | undefined;
}

export interface VirtualPile {
  /** Resolves to whether a charge began. With a past time, the pile reports all that has happened since. */
  plugIn(visit: Visit, atMs?: number): Promise<boolean>;
  stopCharge(reason: StopReason): void;
  /** Reports a fault, again if it has it already, and ends any charge. Undefined is recovery. */
  setFault(fault: Fault | undefined): void;
  /** Leaves a running charge open, as a lost connection would. Returns how many events stayed unconfirmed. */
  close(): Promise<number>;
}

/** A timer cannot be set further ahead than about 24 days. */
const MAX_SLEEP_MS = HOUR_MS;

/** A home charger with one connector, whatever protocol it speaks. */
export function startPile(options: PileOptions, dial: Dial): VirtualPile {
  const { onNews: tell = () => {} } = options;
  let { meterWh, running, fault } = options;
  let schedule: Schedule | undefined;
  let lease: Lease | undefined;
  let leaseTimer: NodeJS.Timeout | undefined;
  /** The charge that has a schedule of its own. */
  let overridden: Running | undefined;
  let state: PileState = fault ? 'faulted' : 'free';
  let timer: NodeJS.Timeout | undefined;
  let closed = false;

  const uplink = dial({
    status: () => ({ state, fault }),
    charge: () => running?.charge,
    meterWh: () => meterWh,
    remoteStart(tag, own) {
      if (state !== 'free') return false;
      begin({ ...options.waitingCar, tag }, Date.now(), own);
      return true;
    },
    remoteStop(ref) {
      if (running?.charge.ref !== ref) return false;
      stopCharge('remote');
      return true;
    },
    setSchedule(next) {
      const hadOne = !!schedule;
      schedule = next;
      tell({ kind: next ? 'scheduled' : 'unscheduled' });
      if (running !== overridden) applySchedule(lease?.schedule ?? next);
      return hadOne;
    },
    setLease,
    leaseId: () => lease?.id,
    overrideCharge(ref, own) {
      if (running?.charge.ref !== ref) return false;
      overridden = running;
      applySchedule(own);
      return true;
    },
    refuse(charge) {
      tell({ kind: 'cardRefused', tag: charge.tag });
      if (running?.charge === charge) stopCharge('cardRefused');
    },
    tell,
  });
  advance();

  function become(next: PileState): void {
    if (state === next) return;
    state = next;
    uplink.statusChanged();
    if (next === 'held') tell({ kind: 'held' });
  }

  function setLease(next: Lease | undefined): boolean {
    const hadOne = !!lease;
    lease = next;
    clearTimeout(leaseTimer);
    if (next)
      leaseTimer = setTimeout(
        () => setLease(undefined),
        Math.min(next.untilMs - Date.now(), 24 * MAX_SLEEP_MS),
      ).unref();
    if (running !== overridden) applySchedule(next?.schedule ?? schedule);
    return hadOne;
  }

  function applySchedule(next: Schedule | undefined): void {
    advance();
    if (running) switchSchedule(running, next, Date.now());
    advance();
  }

  function report(event: ChargeEvent): void {
    meterWh = event.meterWh;
    uplink.report(event);
    tell(event);
  }

  function begin(visit: Visit, atMs: number, own?: Schedule): void {
    running = beginRunning(visit, atMs, meterWh, own ?? lease?.schedule ?? schedule);
    overridden = own && running;
    report({ kind: 'started', charge: running.charge, atMs, meterWh });
    advance();
  }

  /** Reports all that is due by now, and sleeps until the next thing is. */
  function advance(): void {
    clearTimeout(timer);
    if (!running) return;
    const { charge, visit, pace } = running;
    const nowMs = Date.now();
    const leavesAtMs = endOf(running);

    for (const reading of takeReadings(running, options.sampleMs, nowMs))
      report({ kind: 'sampled', charge, ...reading });
    if (leavesAtMs <= nowMs) {
      end(running, leavesAtMs, 'unplugged');
      return;
    }

    const { limitW, untilMs } = limitAt(pace.schedule, nowMs);
    const idle = limitW > 0 ? 'resting' : 'held';
    become(drawAt(running, nowMs).powerW > 0 ? 'charging' : idle);
    const turnsMs = [charge.startedAtMs + (visit.waitMs ?? 0), fullAtMs(visit, pace), untilMs];
    const wakeMs = Math.min(
      nextReadingMs(running, options.sampleMs),
      leavesAtMs,
      ...turnsMs.filter((atMs) => atMs > nowMs),
    );
    timer = setTimeout(advance, Math.min(wakeMs - nowMs, MAX_SLEEP_MS));
  }

  function end(ending: Running, atMs: number, reason: StopReason): void {
    clearTimeout(timer);
    running = undefined;
    report({ kind: 'stopped', charge: ending.charge, atMs, meterWh: stopReadingWh(ending, atMs), reason });
    become(fault ? 'faulted' : 'free');
  }

  function stopCharge(reason: StopReason): void {
    advance();
    if (running) end(running, Date.now(), reason);
  }

  return {
    async plugIn(visit, atMs) {
      if (closed || state !== 'free') return false;
      become('pluggedIn');
      const allowed = visit.tag === undefined || (await uplink.authorize(visit.tag));
      if (closed || fault) return false;
      if (allowed) {
        begin(visit, atMs ?? Date.now());
      } else {
        become('free');
        tell({ kind: 'cardRefused', tag: visit.tag });
      }
      return allowed;
    },
    stopCharge,
    setFault(next) {
      const isRepeat = !!next && !!fault;
      fault = next;
      tell({ kind: 'fault', fault });
      if (isRepeat) uplink.statusChanged();
      if (next) stopCharge('fault');
      if (!running) become(next ? 'faulted' : 'free');
    },
    async close() {
      closed = true;
      const unconfirmed = await uplink.close();
      clearTimeout(timer);
      clearTimeout(leaseTimer);
      return unconfirmed;
    },
  };
}
