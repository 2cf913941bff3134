import { vi } from 'vitest';
import { addDays, DAY_MS, HOUR_MS, instantAt } from '../../../calendar/business-time';
import { addMonths } from '../../../calendar/months';
import { correctOrder, reversePayment } from '../../../contract/corrections/corrections';
import { redateHandover, undoHandover } from '../../../contract/corrections/handovers';
import { reprice } from '../../../contract/corrections/repricing';
import { getOrder } from '../../../contract/orders/orders';
import { deleteCards, editCard } from '../../../contract/owners/cards';
import { transferPile } from '../../../contract/piles/pile-life';
import { getPileTimeline } from '../../../contract/reports/pile-timeline';
import { listDebts } from '../../../contract/shares/ledger';
import * as sharing from '../../../contract/shares/shares';
import { closeMonth, getStatement } from '../../../contract/statements/statements';
import * as work from '../../../contract/work-orders/work-order-steps';
import { getWorkOrder } from '../../../contract/work-orders/work-orders';
import { holderAt, type ModelCharge, type ModelPile, payerOf } from './model';
import { CHARGE_MS, report, reportBacklog, type World } from './world';

/** Does one thing to the server and to the model. It returns false if there was nothing to do it to. */
type Step = (world: World) => Promise<unknown>;

const reason = 'By the model';
const presentHolder = ({ holders }: ModelPile): number | null => holders.at(-1)?.ownerId ?? null;
const ownedPiles = ({ piles }: World): ModelPile[] => piles.filter(presentHolder);

function newCharge({ dice, cards, charges }: World, pile: ModelPile, startMs: number): ModelCharge {
  const energyWh = dice.between(1000, 18_000);
  const charge = {
    pile,
    card: dice.pick([...cards, undefined]),
    startMs,
    startWh: pile.meterWh,
    energyWh,
    corrected: {},
  };
  pile.meterWh += energyWh;
  charges.push(charge);
  return charge;
}

/** In the afternoon, across a change of price. The pile reports it at once, or keeps all of it or its stop. */
const charge: Step = async (world) => {
  const pile = world.dice.pick(ownedPiles(world));
  const made = newCharge(world, pile, Date.now() - CHARGE_MS - HOUR_MS);
  const guestIds = world.shares
    .filter((share) => share.pile === pile && share.untilMs > Date.now())
    .map(({ guestId }) => guestId);
  const guestsCard = world.cards.find(({ holders }) => guestIds.includes(holderAt(holders, made.startMs) ?? 0));
  if (guestsCard && world.dice.between(0, 2)) made.card = guestsCard;
  const fate = world.dice.between(0, 5);
  if (fate > 0) await report(world, made, { withStop: fate > 1 });
};

const reissueCard: Step = async (world) => {
  const { admin, dice, cards, people } = world;
  const [card, ownerId] = [dice.pick(cards), dice.pick(people)];
  // A card cannot be deleted while it has an open order.
  await reportBacklog(world, (each) => each.card === card && each.orderId !== undefined);
  await admin.call(deleteCards, { ids: [card.id] });
  card.id = (await admin.call(editCard, { tag: card.tag, ownerId })).id;
  card.holders.push({ fromMs: Date.now(), ownerId });
};

/** From today or, if the host has had the pile that long, from some days back. */
const share: Step = async (world) => {
  const { admin, dice, shares, people, today, server } = world;
  const pile = dice.pick(ownedPiles(world));
  const guestId = dice.pick(people.filter((id) => id !== presentHolder(pile)));
  const earlier = shares.filter((each) => each.pile === pile && each.guestId === guestId);
  const sinceMs = Math.max(pile.holders.at(-1)?.fromMs ?? 0, ...earlier.map(({ untilMs }) => untilMs));
  if (sinceMs > Date.now()) return false;
  const validFrom = addDays(today, sinceMs < Date.now() - 10 * DAY_MS ? -dice.between(0, 8) : 0);
  const terms = { validFrom, from: '00:00', to: '00:00', serviceFee: '0.37', platformPercent: 15 };
  const { id } = await admin.call(sharing.editShare, { pileCode: pile.code, guestId, ...terms });
  shares.push({
    id,
    pile,
    guestId,
    fromMs: instantAt(validFrom, 0, server.app.zone),
    untilMs: Number.POSITIVE_INFINITY,
  });
  return true;
};

const endShare: Step = async ({ admin, dice, shares }) => {
  const running = dice.pickIfAny(shares.filter(({ untilMs }) => untilMs > Date.now()));
  if (!running) return false;
  await admin.call(sharing.endShare, { id: running.id });
  running.untilMs = Date.now();
  return true;
};

function endSharesOf({ shares }: World, pile: ModelPile): void {
  for (const each of shares) if (each.pile === pile) each.untilMs = Math.min(each.untilMs, Date.now());
}

/** An evening since the pile's holder before the last `skipped`, and so a time at which no pile charges. */
function eveningSince({ dice }: World, { holders }: ModelPile, skipped: number): number {
  const days = Math.floor((Date.now() - (holders.at(-1 - skipped)?.fromMs ?? 0)) / DAY_MS);
  return Date.now() - dice.between(0, Math.max(0, Math.min(days - 1, 20))) * DAY_MS;
}

const transfer: Step = async (world) => {
  const pile = world.dice.pick(ownedPiles(world));
  await reportBacklog(world, (each) => each.pile === pile && each.orderId !== undefined);
  const toOwnerId = world.dice.pick(world.people.filter((id) => id !== presentHolder(pile)));
  const fromMs = eveningSince(world, pile, 0);
  const reply = await world.admin.send(transferPile, {
    code: pile.code,
    toOwnerId,
    reason,
    effectiveAt: new Date(fromMs).toISOString(),
  });
  // One that is dated back over a paid order is refused, and changes nothing.
  if (reply.code === 409) return false;
  pile.holders.push({ fromMs, ownerId: toOwnerId });
  endSharesOf(world, pile);
  return true;
};

/** Only a transfer whose buyer has not shared the pile: what becomes of such a share has tests of its own. */
async function lastTransfer(world: World): Promise<{ pile: ModelPile; id: number } | undefined> {
  const isShared = (pile: ModelPile): boolean =>
    world.shares.some(
      (each) =>
        each.pile === pile &&
        each.untilMs > (pile.holders.at(-1)?.fromMs ?? 0) &&
        each.fromMs >= (pile.holders.at(-1)?.fromMs ?? 0),
    );
  const pile = world.dice.pickIfAny(world.piles.filter((each) => each.holders.at(-2)?.ownerId && !isShared(each)));
  if (!pile) return undefined;
  await reportBacklog(world, (each) => each.pile === pile && each.orderId !== undefined);
  const { list } = await world.admin.call(getPileTimeline, { id: pile.id });
  return { pile, id: list.find(({ handover }) => handover?.mayUndo)?.handover?.id ?? 0 };
}

const redate: Step = async (world) => {
  const last = await lastTransfer(world);
  const holder = last?.pile.holders.at(-1);
  const fromMs = last && eveningSince(world, last.pile, 1);
  if (!last || !holder || !fromMs || fromMs === holder.fromMs) return false;
  await world.admin.call(redateHandover, { id: last.id, reason, effectiveAt: new Date(fromMs).toISOString() });
  holder.fromMs = fromMs;
  return true;
};

const undo: Step = async (world) => {
  const last = await lastTransfer(world);
  if (!last) return false;
  await world.admin.call(undoHandover, { id: last.id, reason });
  last.pile.holders.pop();
  endSharesOf(world, last.pile);
  return true;
};

/** Mounts a new pile, or one whose installation was cancelled, makes a trial charge, and accepts or cancels. */
const install: Step = async (world) => {
  const { admin, dice, piles, people, today } = world;
  const [ownerId, eveningMs] = [dice.pick(people), Date.now()];
  vi.setSystemTime(eveningMs - 2 * CHARGE_MS);
  const site = { regionCode: '420106', address: `Street ${today}`, parking: 'underground' } as const;
  const vin = `LGXCE4CB0P${String(ownerId).padStart(7, '0')}`;
  const { id } = await admin.call(work.openInstallation, { ...site, ownerId, vin, skipVinCheck: true });
  await admin.call(work.dispatchWorkOrder, { id, departmentId: world.departmentId, deadline: today });
  await admin.call(work.recordSurvey, { id, supply: 'homeMeter', cableM: 20 });
  const inStock = piles.find((each) => !presentHolder(each));
  const code = inStock?.code ?? `NEW${piles.length}`;
  const { password = '' } = await admin.call(work.recordInstallation, { id, pileCode: code, cableM: 20, ratedKw: 11 });
  const pile = inStock ?? {
    code,
    key: password,
    id: (await admin.call(getWorkOrder, { id })).pileId ?? 0,
    holders: [],
    meterWh: 0,
  };
  if (!inStock) piles.push(pile);

  const mountedMs = Date.now();
  vi.setSystemTime(eveningMs);
  await report(world, newCharge(world, pile, mountedMs + HOUR_MS));
  const isAccepted = dice.between(0, 1) === 1;
  if (isAccepted) await admin.call(work.recordAcceptance, { id, earthOhm: 2, leakagePassed: true, trialPassed: true });
  else await admin.call(work.cancelWorkOrder, { id, reason });
  pile.holders.push({ fromMs: mountedMs, ownerId: isAccepted ? ownerId : null });
};

const correct: Step = async (world) => {
  const { admin, dice } = world;
  const made = dice.pickIfAny(world.charges.filter(({ hasStopped }) => hasStopped));
  const id = made?.orderId;
  if (!made || !id || (await admin.call(getOrder, { id })).flags.includes('refunded')) return false;
  const payerId = dice.pick(world.people.filter((each) => each !== payerOf(world, made)));
  const fields = dice.pick([
    { energyWh: dice.between(0, 30_000) },
    { tariffId: dice.pick(world.tariffIds) },
    { amountFen: dice.between(0, 3000) },
    { payerId },
  ]);
  await admin.call(correctOrder, { id, reason, ...fields });
  made.corrected = { ...made.corrected, ...(!('payerId' in fields) && { amountFen: undefined }), ...fields };
  return true;
};

const repriceDays: Step = (world) => {
  const { admin, dice, today, tariffIds } = world;
  const days = { from: addDays(today, -dice.between(5, 60)), to: today };
  return admin.call(reprice, {
    ...days,
    reason,
    pileCode: dice.pick(world.piles).code,
    toTariffId: dice.pick(tariffIds),
  });
};

/** Takes a guest's order to its next state, or refunds it. */
const moveMoney: Step = async ({ admin, dice }) => {
  const { list } = await admin.call(sharing.listGuestOrders, { pageSize: 1000 });
  const order = dice.pickIfAny(list.filter(({ state }) => ['unpaid', 'paid', 'settled'].includes(state)));
  if (!order) return false;
  if (order.state === 'unpaid') return admin.call(sharing.recordPayments, { ids: [order.id] });
  if (order.state === 'paid' && dice.between(0, 2)) return admin.call(sharing.recordPayouts, { ids: [order.id] });
  return (await admin.send(sharing.recordRefund, { id: order.id, reason })).code === 200;
};

const payBack: Step = async ({ admin, dice }) => {
  const debt = dice.pickIfAny((await admin.call(listDebts, { isOverpaid: true })).list);
  return (
    !!debt && admin.call(sharing.recordPayBack, { orderId: debt.orderId, role: debt.role, personId: debt.personId })
  );
};

const reverse: Step = async ({ admin, dice }) => {
  const payment = dice.pickIfAny((await admin.call(sharing.listSharePayments, { pageSize: 5 })).list);
  return !!payment && (await admin.send(reversePayment, { id: payment.id, reason })).code === 200;
};

const close: Step = async (world) => {
  const { admin, today, people, closed } = world;
  const month = addMonths(today.slice(0, 'YYYY-MM'.length), -1);
  if (closed.some((statement) => statement.month >= month)) return false;
  await admin.call(closeMonth, { month });
  for (const ownerId of people) closed.push(await admin.call(getStatement, { ownerId, month }));
  return true;
};

/** With how often each is drawn. */
export const STEPS: Record<string, [weight: number, step: Step]> = {
  charge: [14, charge],
  lateMessages: [1, (world) => reportBacklog(world)],
  reissueCard: [1, reissueCard],
  share: [3, share],
  endShare: [1, endShare],
  transfer: [2, transfer],
  redate: [1, redate],
  undo: [1, undo],
  install: [1, install],
  correct: [3, correct],
  repriceDays: [1, repriceDays],
  moveMoney: [6, moveMoney],
  payBack: [1, payBack],
  reverse: [1, reverse],
  close: [2, close],
};
