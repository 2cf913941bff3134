import { dayOf } from '../../../../calendar/business-time';
import { believedTime } from '../../../../pricing/pile-clock';
import type { Row } from '../../../platform/db/database';
import type { ChargeEvent, Verdict } from '../../../protocols/port';
import { holdingAt } from '../../piles/history';
import { withFlag } from '../pricing/figures';
import { UNSAVED } from '../pricing/save-orders';
import type { ChargeRights } from '../rights';
import { judgeTag } from '../rights';
import { startKeyOf } from './match';
import type { Arrival, OrderPile, Surroundings } from './pile-state';
import { UNTOLD } from './pile-state';

type Order = Row<'orders'>;

export interface Start {
  connector: number;
  tag: string | null;
  atMs: number | null;
  milliWh: number | null;
}

/** A new order, with no figures until it is priced. `rights` are those that its start had. */
export function newOrder(
  pile: OrderPile,
  zone: string,
  { connector, atMs, milliWh }: Omit<Start, 'tag'>,
  { startedAtMs, arrivedAtMs }: { startedAtMs: number; arrivedAtMs: number },
  rights: Omit<ChargeRights, 'verdict'>,
): Order {
  return {
    id: UNSAVED,
    pileId: pile.id,
    connector,
    departmentId: pile.departmentId,
    clientId: pile.clientId,
    regionCode: pile.regionCode,
    ratedW: pile.ratedW,
    startKey: '',
    pileRef: null,
    pileAccount: null,
    imported: 0,
    startMethod: rights.startMethod,
    tag: rights.tag,
    ownerId: rights.ownerId,
    payerId: rights.payerId,
    carId: rights.carId,
    driverId: rights.driverId ?? null,
    shareId: rights.shareId ?? null,
    shareMilliFen: rights.shareMilliFen ?? null,
    platformBasisPoints: rights.platformBasisPoints ?? null,
    startReportedAtMs: atMs,
    startArrivedAtMs: arrivedAtMs,
    startMilliWh: milliWh,
    stopKey: null,
    stopReportedAtMs: null,
    stopArrivedAtMs: null,
    stopMilliWh: null,
    stopReason: null,
    endedBy: null,
    notedFlags: '[]',
    settledWh: null,
    settledFen: null,
    isPayerSet: 0,
    decidedBy: null,
    decidedAtMs: null,
    decisionReason: null,
    paidFen: 0,
    paidOutFen: 0,
    refundedAtMs: null,
    prunedAtMs: null,
    status: 'charging',
    startedAtMs,
    day: dayOf(startedAtMs, zone),
    endedAtMs: null,
    energyWh: 0,
    amountFen: null,
    serviceFen: 0,
    surchargeFen: 0,
    tierCycle: null,
    tierUsedWh: null,
    ownerFen: null,
    platformFen: null,
    powerW: null,
    tariffVersionId: null,
    flags: '[]',
    flagFigures: null,
    estimated: 0,
    pluggedInSavingFen: 0,
    shiftedSavingFen: 0,
    scheduleSavingFen: 0,
    staleSinceMs: null,
    rolledUp: null,
  };
}

export interface Opened {
  order: Order;
  verdict: Verdict;
  /** The remote start that it answers. */
  commandId: number | undefined;
}

/** Judges a start, and makes its order, which is flagged if the start should not have been. */
export function judgeStart(
  { pile, rights }: Pick<Surroundings, 'pile' | 'rights'>,
  zone: string,
  start: Start,
  arrivedAtMs: number,
): Opened {
  const startedAtMs = believedTime({ reportedAtMs: start.atMs, arrivedAtMs });
  const judged = judgeTag(rights, zone, pile, start.tag, { atMs: startedAtMs, arrivedAtMs });
  const order = newOrder(pile, zone, start, { startedAtMs, arrivedAtMs }, judged);
  if (judged.verdict !== 'accepted')
    order.notedFlags = JSON.stringify([judged.startMethod === 'plug' ? 'cardMissing' : 'cardRefused']);
  if (holdingAt(rights.holdings, startedAtMs).isTrial) order.notedFlags = withFlag(order.notedFlags, 'trialCharge');
  return { order, verdict: judged.verdict, commandId: judged.commandId };
}

/** Keeps an estimated start after the previous order's end. Otherwise this order sorts first and is closed as superseded. */
function assumedStart({ estimatedStart, atMs }: ChargeEvent, previousEndMs: number): Pick<Start, 'atMs' | 'milliWh'> {
  if (!estimatedStart?.atMs) return { atMs, milliWh: null };
  return { atMs: Math.max(estimatedStart.atMs, previousEndMs), milliWh: estimatedStart.milliWh };
}

/** The order that an event opens, whether or not that event is its start. */
export function openOrder(
  connectors: Row<'connectors'>[],
  surroundings: Surroundings,
  { event, arrivedAtMs }: Arrival,
  zone: string,
): Opened {
  const { atMs, milliWh } = event.start ?? assumedStart(event, surroundings.previousEndMs);
  const mayBeAny = connectors.some(({ number }) => number > 1) || surroundings.openOrders.length > 0;
  const connector = event.connector ?? (mayBeAny ? UNTOLD : 1);
  const opened = judgeStart(
    surroundings,
    zone,
    { connector, tag: surroundings.expectedTag ?? event.tag, atMs, milliWh },
    arrivedAtMs,
  );
  const { ref } = event;
  Object.assign(
    opened.order,
    ref.by === 'name' ? { startKey: `named|${ref.name}`, pileRef: ref.name } : { startKey: startKeyOf(event) },
  );
  return opened;
}
