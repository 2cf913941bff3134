import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../calendar/business-time';
import { storeOutcome } from '../features/commands/delivery';
import { START_AND_STOP } from '../features/commands/start-stop';
import { correctOrder } from '../features/corrections/correct-order';
import { endOrder, settleOrder } from '../features/orders/decisions';
import type { FinishedCharge } from '../features/orders/intake/finished-charges';
import { addFinishedCharges } from '../features/orders/intake/finished-charges';
import type { Start } from '../features/orders/intake/open-order';
import { inferConnectorStatus } from '../features/piles/connectors';
import type { Change } from '../kernel/change';
import type { Row } from '../platform/db/database';
import type { ChargeEnd, ChargeEvent } from '../protocols/port';
import type { DemoPile, PileState } from './catch-up';
import { lastWorkingMs } from './households';
import { report } from './open-charges';
import { actingAs } from './staff';

/** Reports one charge message by message, with something amiss. Its flags and its bill follow by the usual rules. */
type Incident = (change: Change, charge: FinishedCharge) => Promise<unknown>;

/** Far more than any pile delivers in one charge. */
const LEAP_MILLI_WH = 655_350_000;

type Stop = Pick<ChargeEnd, 'atMs' | 'milliWh' | 'reason'> & Pick<ChargeEvent, 'tag' | 'readings'>;

/** Returns the order's id. */
async function reportStart(
  { tx, zone }: Change,
  { pile, start }: FinishedCharge,
  instead?: Partial<Start>,
): Promise<number> {
  const { connector, tag, atMs, milliWh } = { ...start, ...instead };
  return report(tx, zone, pile.id, start.atMs, { ref: { by: 'start' }, connector, tag, start: { atMs, milliWh } });
}

function reportStop(
  { tx, zone }: Change,
  { pile, stop }: FinishedCharge,
  orderId: number,
  instead?: Partial<Stop>,
): Promise<unknown> {
  const { tag, readings, ...end } = { tag: null, ...stop, ...instead };
  return report(tx, zone, pile.id, end.atMs ?? stop.atMs, { ref: { by: 'id', id: orderId }, tag, end, readings });
}

/** Returns the order's id. */
async function reportCharge(
  change: Change,
  charge: FinishedCharge,
  instead: { start?: Partial<Start>; stop?: Partial<Stop> } = {},
): Promise<number> {
  const orderId = await reportStart(change, charge, instead.start);
  await reportStop(change, charge, orderId, instead.stop);
  return orderId;
}

/** Returns the order's id. */
async function reportWithoutStop(change: Change, charge: FinishedCharge): Promise<number> {
  const { pile, stop } = charge;
  const id = await reportStart(change, charge);
  await report(change.tx, change.zone, pile.id, stop.atMs, {
    ref: { by: 'id', id },
    connector: 1,
    readings: stop.readings,
  });
  return id;
}

/** A command from the console, and the pile's answer. With no answer, the command expires by itself. */
async function addCommand(
  change: Change,
  pile: Row<'piles'>,
  action: 'start' | 'stop',
  atMs: number,
  answer?: 'accepted' | 'rejected',
): Promise<Row<'commands'>> {
  const editor = actingAs(change, 'editor', atMs);
  const command = await (action === 'start'
    ? START_AND_STOP.start.queue(editor, pile, { action })
    : START_AND_STOP.stop.queue(editor, pile, { action }));
  if (answer) await storeOutcome(change.tx, command.id, { status: answer });
  return command;
}

const anHourAfter = (change: Change, { stop }: FinishedCharge): Change =>
  actingAs(change, 'editor', stop.atMs + HOUR_MS);

function meterLeaps(change: Change, charge: FinishedCharge): Promise<number> {
  return reportCharge(change, charge, { stop: { milliWh: charge.stop.milliWh + LEAP_MILLI_WH } });
}

const meterResets: Incident = (change, charge) => reportCharge(change, charge, { stop: { milliWh: 0 } });

const meterIsSilent: Incident = (change, charge) =>
  reportCharge(change, charge, { start: { milliWh: null }, stop: { milliWh: null, readings: [] } });

const strangerCharges: Incident = (change, charge) => reportCharge(change, charge, { start: { tag: '04F1E2D3C4' } });

const readingSpikes: Incident = (change, charge) => {
  const spike = { atMs: charge.start.atMs + 50 * MINUTE_MS, milliWh: 99_999_999_000, powerW: null };
  return reportCharge(change, charge, { stop: { readings: [...charge.stop.readings, spike] } });
};

/** The connector is reported free, but the order stays open until the pile's next start. */
const stopIsLost: Incident = async (change, charge) => {
  await reportWithoutStop(change, charge);
  await inferConnectorStatus(change.tx, { pileId: charge.pile.id, connector: 1 }, 'stop', charge.stop.atMs);
};

const strayStopArrives: Incident = async (change, charge) => {
  const orderId = await reportCharge(change, charge);
  const stray = { tag: charge.start.tag, atMs: charge.stop.atMs + 7 * MINUTE_MS, reason: 'PowerLoss', readings: [] };
  await reportStop(change, charge, 900_000 + orderId, stray);
};

const operatorEnds: Incident = async (change, charge) => {
  const id = await reportWithoutStop(change, charge);
  await endOrder(anHourAfter(change, charge), { id, reason: '桩断网未上报结束，车主确认已拔枪' });
};

/** The first figure is mistyped, and then corrected. */
const operatorSettles: Incident = async (change, charge) => {
  const id = await meterLeaps(change, charge);
  const energyWh = (charge.stop.milliWh - charge.start.milliWh) / 1000;
  await settleOrder(anHourAfter(change, charge), {
    id,
    energyWh: energyWh + 10_000,
    reason: '结束读数跳变，按车主提供的车端电量核定',
  });
  await correctOrder(
    actingAs(change, 'admin', charge.stop.atMs + 2 * HOUR_MS),
    {
      id,
      energyWh,
      reason: '核定时多填了 10 kWh',
    },
    'zh',
  );
};

const startedFromConsole: Incident = async (change, charge) => {
  const { tag } = await addCommand(change, charge.pile, 'start', charge.start.atMs - 3000, 'accepted');
  await reportCharge(change, charge, { start: { tag } });
};

const stoppedFromConsole: Incident = async (change, charge) => {
  const orderId = await reportStart(change, charge);
  await addCommand(change, charge.pile, 'stop', charge.stop.atMs - 2000, 'accepted');
  await reportStop(change, charge, orderId, { reason: 'Remote' });
};

/** Newest first. */
const INCIDENTS: Incident[] = [
  meterLeaps,
  startedFromConsole,
  readingSpikes,
  strayStopArrives,
  meterIsSilent,
  stoppedFromConsole,
  strangerCharges,
  meterResets,
  startedFromConsole,
  meterLeaps,
  strayStopArrives,
  stopIsLost,
  operatorSettles,
  stoppedFromConsole,
  meterLeaps,
  readingSpikes,
  operatorEnds,
  strayStopArrives,
  startedFromConsole,
  meterResets,
  stoppedFromConsole,
];

const CHARGES_APART = 23;

/** Spreads the incidents over recent charges. `charges` is in order of time. */
export function planIncidents(
  charges: FinishedCharge[],
  states: PileState[],
  nowMs: number,
): Map<FinishedCharge, Incident> {
  const recent = charges.filter(({ start }) => start.atMs > nowMs - 20 * DAY_MS);
  // A live pile takes its meter from its last order, so that order must be sound.
  const lastOnPile = new Map(recent.map((charge) => [charge.pile.id, charge]));
  for (const { row, running } of states) if (running) lastOnPile.delete(row.id);
  const chosen = recent
    .filter((charge) => lastOnPile.get(charge.pile.id) !== charge)
    .reverse()
    .filter((_, index) => index % CHARGES_APART === 0);

  const plan = new Map<FinishedCharge, Incident>();
  for (const [index, incident] of INCIDENTS.entries()) {
    const charge = chosen[index];
    if (!charge) break;
    plan.set(charge, incident);
    if (incident !== stopIsLost) continue;
    // Only a start message ends the order that was left open, so the pile's next charge cannot be stored in bulk.
    const next = recent.find(({ pile, start }) => pile.id === charge.pile.id && start.atMs > charge.start.atMs);
    if (next && !plan.has(next)) plan.set(next, reportCharge);
  }
  return plan;
}

/** Stores charges in the order given: those that have an incident message by message, and the others in bulk. */
export async function addChargesWithIncidents(
  change: Change,
  charges: FinishedCharge[],
  incidents: Map<FinishedCharge, Incident>,
): Promise<void> {
  const ordinary: FinishedCharge[] = [];
  for (const charge of charges) {
    const incident = incidents.get(charge);
    if (incident) {
      await addFinishedCharges(change.tx, change.zone, ordinary.splice(0));
      await incident(change, charge);
    } else ordinary.push(charge);
  }
  await addFinishedCharges(change.tx, change.zone, ordinary);
}

/** Remote starts that faulted piles rejected, and some that offline piles never received. */
export async function addFailedStarts(change: Change, piles: DemoPile[]): Promise<void> {
  for (const [index, { household, row }] of piles.filter((pile) => pile.household.trouble).entries()) {
    const atMs = lastWorkingMs(household, change.atMs) + 20 * MINUTE_MS;
    if (household.trouble?.kind !== 'offline') await addCommand(change, row, 'start', atMs, 'rejected');
    else if (index % 5 === 0) await addCommand(change, row, 'start', atMs);
  }
}
