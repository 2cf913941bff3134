import { fingerprintOf } from '../../../power-profile/profile';
import { Refusal } from '../../kernel/refusal';
import type { CommandKind } from '../commands/kind';
import { queueCommand } from '../commands/queue';
import { chargeOf, chargeTarget, openOrdersOn, startTarget, stored } from '../commands/start-stop';
import { profileOf, tariffWindows } from './profile';
import { dropSchedule, saveSchedule, storeClearAnswer, storeSetAnswer } from './schedules';

function noSchedule(): Refusal {
  return new Refusal(409, 'noSchedule', { zh: '此桩没有充电计划', en: 'This pile has no schedule' });
}

const setSchedule: CommandKind<'setSchedule'> = {
  async queue(change, pile, { plan }) {
    if (plan.kind === 'valley' && !(await tariffWindows(change.tx, change.zone, pile.tariffId)).length) {
      throw pile.tariffId === null
        ? new Refusal(409, 'noTariff', {
            zh: '此桩没有电价方案，无法确定谷段',
            en: 'This pile has no tariff to take valley hours from',
          })
        : new Refusal(409, 'noValley', {
            zh: '此桩的电价全天相同，没有谷段',
            en: "This pile's tariff is the same all day",
          });
    }
    return saveSchedule(change, pile.id, plan);
  },
  async dispatch({ db, zone, pile, command }, { plan }) {
    const profile = await profileOf(db, zone, pile, plan);
    const held = { plan, fingerprint: fingerprintOf(profile, pile.ratedW) };
    return {
      send: { action: 'setSchedule', profile, ratedW: pile.ratedW },
      storeAnswer: (tx, { status }) => storeSetAnswer(tx, command, status, held),
    };
  },
};

const clearSchedule: CommandKind<'clearSchedule'> = {
  async queue(change, pile) {
    const command = await dropSchedule(change, pile.id);
    if (!command) throw noSchedule();
    return command;
  },
  dispatch: ({ command }) => ({
    send: { action: 'clearSchedule' },
    storeAnswer: (tx, { status }) => storeClearAnswer(tx, command, status),
  }),
};

/** Frees one charge from the schedule: the one in progress, or else a new one. */
const chargeNow: CommandKind<'chargeNow'> = {
  async queue(change, { id: pileId }, request) {
    const { tx, actor } = change;
    if (!(await tx.selectFrom('schedules').select('pileId').where('pileId', '=', pileId).executeTakeFirst()))
      throw noSchedule();
    const hasCharge = (await openOrdersOn(tx, pileId, request.connector)).length > 0;
    const target = await (hasCharge ? chargeTarget : startTarget)(tx, pileId, request.connector);
    return queueCommand(change, { pileId, by: actor.name }, request, target);
  },
  dispatch: async ({ db, pile: { ratedW }, command }) => ({
    send: command.tag
      ? { action: 'startUnlimited', tag: command.tag, connector: stored(command.connector), ratedW }
      : { action: 'liftLimit', ...(await chargeOf(db, command)), ratedW },
  }),
};

export const SCHEDULE_COMMANDS = { setSchedule, clearSchedule, chargeNow };
