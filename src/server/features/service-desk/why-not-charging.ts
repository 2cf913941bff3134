import type { AlarmCause } from '../../../contract/alarms/faults';
import type { ConnectionRefusal } from '../../../contract/commands/maintenance';
import type { StartRefusal } from '../../../contract/orders/refused-starts';
import type { ConnectorStatus } from '../../../contract/piles/piles';
import type { Cure } from '../../../contract/service-desk/diagnosis';

// The one rule that says why a pile is not charging, for staff and for owners. It is pure.

export interface PileFacts {
  isRetired: boolean;
  isOnline: boolean;
  lastSeenAtMs: number | null;
  /** The latest connection that was turned away since the pile was last heard. */
  refusedConnection: { why: ConnectionRefusal; atMs: number } | undefined;
  /** The open incident that its being offline is part of. */
  incidentId: number | undefined;
  isLocked: boolean;
  /** Set while it installs firmware. */
  updatingSinceMs: number | undefined;
  /** Set while a shared supply gives it nothing. `place` is null for a car that had stopped drawing, and gave way. */
  queue: { place: number | null; readyAtMs: number | null } | undefined;
  /** Set while a shared supply gives it less than its car would take. */
  slowed: { readyAtMs: number | null } | undefined;
  /** Its open repair. */
  repairId: number | undefined;
  /** The latest start that was turned away, if no charge has been allowed since. `reasonNow` is undefined once it is mended. */
  refusedStart: { tag: string | null; atMs: number; reasonNow: StartRefusal | undefined } | undefined;
  /** The latest remote start, if the pile refused it a short while ago. */
  rejectedStart: { atMs: number; said: string | null } | undefined;
  /** When the schedule that the pile holds next allows power. Undefined while it does. */
  opensAtMs: number | undefined;
  /** For a pile that holds no schedule: when the server's plan next starts it. */
  startsAtMs: number | undefined;
}

export interface ConnectorFacts {
  /** Undefined if the pile has never said. */
  status: ConnectorStatus | undefined;
  /** The worst open fault of this connector, or of the pile as a whole. */
  fault: { alarmId: number; cause: AlarmCause } | undefined;
  /** A charge that has been allowed and has not ended. */
  charge: { powerW: number | null; isFreedFromSchedule: boolean } | undefined;
}

export type Finding = { cure: Cure | null } & (
  | { name: 'charging'; slowed: PileFacts['slowed'] }
  | { name: 'retired' | 'neverConnected' | 'locked' | 'outOfService' }
  | { name: 'carDrawsNothing' | 'notStarted' | 'notPluggedIn' }
  | { name: 'connectionRefused'; why: ConnectionRefusal; atMs: number }
  | ({ name: 'queued' } & NonNullable<PileFacts['queue']>)
  | { name: 'updating'; sinceMs: number }
  | { name: 'offline'; sinceMs: number; incidentId: number | undefined }
  | { name: 'fault'; alarmId: number | undefined; cause: AlarmCause }
  | { name: 'cardRefused'; tag: string | null; atMs: number; reason: StartRefusal }
  | { name: 'cardMended'; tag: string | null; atMs: number }
  | { name: 'startRejected'; atMs: number; said: string | null }
  | { name: 'waitingForSchedule'; untilMs: number }
);

const CURE_OF_REFUSAL: Record<StartRefusal, Cure | null> = {
  unknownCard: 'addCard',
  blockedCard: 'unblockCard',
  expiredCard: 'extendCard',
  notShared: 'share',
  outsideHours: 'share',
  unpaid: null,
  cardNeeded: 'allowPlugAndCharge',
  startExpired: 'start',
  locked: 'unlockPile',
  retired: null,
};

/** A car that is full, or waits on its own timer, still draws a little for its electronics. */
const IDLE_W = 100;

function whyOffline({ refusedConnection, lastSeenAtMs, incidentId }: PileFacts): Finding {
  if (refusedConnection) return { name: 'connectionRefused', ...refusedConnection, cure: 'showAccess' };
  if (lastSeenAtMs === null) return { name: 'neverConnected', cure: 'showAccess' };
  return { name: 'offline', sinceMs: lastSeenAtMs, incidentId, cure: incidentId ? 'openIncident' : 'openRepair' };
}

function whyNoCharge(
  { refusedStart, rejectedStart, startsAtMs }: PileFacts,
  { status, fault }: ConnectorFacts,
): Finding {
  if (rejectedStart && rejectedStart.atMs >= (refusedStart?.atMs ?? 0))
    return { name: 'startRejected', ...rejectedStart, cure: 'restart' };
  const isPluggedIn = status !== undefined && status !== 'available';
  if (refusedStart) {
    const { reasonNow: reason, ...shown } = refusedStart;
    if (reason) return { name: 'cardRefused', ...shown, reason, cure: CURE_OF_REFUSAL[reason] };
    return { name: 'cardMended', ...shown, cure: isPluggedIn ? 'start' : null };
  }
  // A pile can be free and yet unable to start, as with a dead card reader.
  if (fault && fault.cause !== 'weakSignal') return { name: 'fault', ...fault, cure: 'openRepair' };
  if (isPluggedIn && startsAtMs) return { name: 'waitingForSchedule', untilMs: startsAtMs, cure: 'start' };
  return isPluggedIn ? { name: 'notStarted', cure: 'start' } : { name: 'notPluggedIn', cure: null };
}

function firstObstacle(pile: PileFacts, connector: ConnectorFacts): Finding {
  const { status, fault, charge } = connector;
  const isDrawing = status === 'charging' && !!charge && (charge.powerW ?? IDLE_W) >= IDLE_W;
  if (pile.isOnline && isDrawing) return { name: 'charging', slowed: pile.slowed, cure: null };
  if (pile.isRetired) return { name: 'retired', cure: null };
  if (pile.updatingSinceMs) return { name: 'updating', sinceMs: pile.updatingSinceMs, cure: null };
  if (!pile.isOnline) return whyOffline(pile);
  if (status === 'faulted')
    return { name: 'fault', alarmId: fault?.alarmId, cause: fault?.cause ?? 'other', cure: 'openRepair' };
  if (pile.isLocked) return { name: 'locked', cure: 'unlockPile' };
  if (status === 'unavailable') return { name: 'outOfService', cure: 'putInService' };
  if (pile.queue && (charge || status === 'pluggedIn')) return { name: 'queued', ...pile.queue, cure: null };
  if (!charge) return whyNoCharge(pile, connector);
  if (pile.opensAtMs !== undefined && !charge.isFreedFromSchedule)
    return { name: 'waitingForSchedule', untilMs: pile.opensAtMs, cure: 'chargeNow' };
  return { name: 'carDrawsNothing', cure: null };
}

/** The first thing that stands in the way, from the connection down to the car. */
export function whyNotCharging(pile: PileFacts, connector: ConnectorFacts): Finding {
  const finding = firstObstacle(pile, connector);
  return finding.cure === 'openRepair' && pile.repairId ? { ...finding, cure: 'showRepair' } : finding;
}
