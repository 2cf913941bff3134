import { fingerprintOf } from '../../../power-profile/profile';
import { Refusal } from '../../kernel/refusal';
import type { Db } from '../../platform/db/database';
import { awaitsStart, chargeTarget, startTarget } from '../commands/abilities';
import type { CommandKind } from '../commands/kind';
import { liftOnceStarted } from '../commands/later-lifts';
import { queueOnce, spendRemoteStarts, type Target } from '../commands/queue';
import { chargeOf, openOrdersOn, remoteStartOf } from '../commands/start-stop';
import { connectorsOf } from '../piles/connectors';
import { isOnSupply } from './on-supply';
import { checkPlanFits, profileOf } from './profile';
import { dropSchedule, saveSchedule, scheduleOf, storeClearAnswer, storeSetAnswer } from './schedules';

function noSchedule(): Refusal {
  return new Refusal(409, 'noSchedule', { zh: '此桩没有充电计划', en: 'This pile has no schedule' });
}

const setSchedule: CommandKind<'setSchedule'> = {
  async queue(change, pile, { plan }) {
    await checkPlanFits(change, pile, plan);
    return saveSchedule(change, pile.id, plan);
  },
  async dispatch({ db, zone, pile, command }, { plan }) {
    const profile = await profileOf(db, zone, pile, plan);
    const sent = { plan, fingerprint: fingerprintOf(profile, pile.ratedW) };
    const heldPlan = (await scheduleOf(db, pile.id))?.heldPlan;
    const isAnother = heldPlan && heldPlan !== JSON.stringify(plan);
    const held = isAnother ? await profileOf(db, zone, pile, JSON.parse(heldPlan)) : undefined;
    return {
      send: (await isOnSupply(db, pile.id)) ? undefined : { action: 'setSchedule', profile, held, ratedW: pile.ratedW },
      storeAnswer: (tx, outcome) => storeSetAnswer(tx, command, outcome, sent),
    };
  },
};

const clearSchedule: CommandKind<'clearSchedule'> = {
  async queue(change, pile) {
    const command = await dropSchedule(change, pile.id);
    if (!command) throw noSchedule();
    return command;
  },
  dispatch: async ({ db, command }) => ({
    send: (await isOnSupply(db, command.pileId)) ? undefined : { action: 'clearSchedule' },
    storeAnswer: (tx, { status }) => storeClearAnswer(tx, command, status),
  }),
};

/** The charge in progress, or a start where there is none or it draws nothing without one. */
async function chargeNowTarget(db: Db, pileId: number, chosen: number | undefined): Promise<Target> {
  const [order, another] = await openOrdersOn(db, pileId, chosen);
  if (!order) return startTarget(db, pileId, chosen);
  const status = (await connectorsOf(db, pileId)).find(({ number }) => number === order.connector)?.status;
  if (another || !awaitsStart(order, status)) return chargeTarget(db, pileId, chosen);
  return startTarget(db, pileId, order.connector || undefined);
}

/** Frees one charge from the schedule: the one in progress, or else a new one. */
const chargeNow: CommandKind<'chargeNow'> = {
  async queue(change, pile, request) {
    if (!(await scheduleOf(change.tx, pile.id))) throw noSchedule();
    return queueOnce(change, pile, request, await chargeNowTarget(change.tx, pile.id, request.connector));
  },
  async dispatch(sending) {
    const { db, pile, command } = sending;
    const { ratedW } = pile;
    if (await isOnSupply(db, pile.id))
      return { send: command.tag ? { action: 'start', ...(await remoteStartOf(sending)) } : undefined };
    if (!command.tag) return { send: { action: 'liftLimit', ...(await chargeOf(db, command)), ratedW } };
    const start = await remoteStartOf(sending);
    // A charge that began after the command was given may be somebody else's.
    const order = (await openOrdersOn(db, pile.id, undefined)).find(
      ({ connector, startArrivedAtMs }) =>
        (connector || start.connector) === start.connector && startArrivedAtMs <= command.createdAtMs,
    );
    const open = order && { connector: start.connector, orderId: order.id, pileRef: order.pileRef };
    return {
      send: { action: 'startUnlimited', ...start, open, ratedW },
      async storeAnswer(tx, { leftOut }) {
        if (leftOut === 'lift') await liftOnceStarted(tx, command.id);
        if (leftOut === 'start' && open) await spendRemoteStarts(tx, [{ id: command.id, orderId: open.orderId }]);
      },
    };
  },
};

export const SCHEDULE_COMMANDS = { setSchedule, clearSchedule, chargeNow };
