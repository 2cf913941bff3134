import { fingerprintOf } from '../../../power-profile/profile';
import type { Action } from '../commands/kind';
import { profileOf, tariffWindows } from './profile';
import { dropSchedule, followClearing, followSetting, saveSchedule } from './schedules';

export const setSchedule: Action<'setSchedule'> = {
  async queue({ tx, zone, pile, by }, { plan }) {
    if (plan.kind === 'valley' && !(await tariffWindows(tx, zone, pile.tariffId)).length) {
      return {
        objection:
          pile.tariffId === null
            ? { zh: '此桩没有电价方案，无法确定谷段', en: 'This pile has no tariff to take valley hours from' }
            : { zh: '此桩的电价全天相同，没有谷段', en: "This pile's tariff is the same all day" },
      };
    }
    return saveSchedule(tx, pile.id, plan, by);
  },
  async dispatch({ db, zone, pile, command }, { plan }) {
    const profile = await profileOf(db, zone, pile, plan);
    const held = { plan, fingerprint: fingerprintOf(profile, pile.ratedW) };
    return {
      send: { action: 'setSchedule', profile, ratedW: pile.ratedW },
      follow: (tx, { status }) => followSetting(tx, command, status, held),
    };
  },
};

export const clearSchedule: Action<'clearSchedule'> = {
  queue: async ({ tx, pile, by }) =>
    (await dropSchedule(tx, pile.id, by)) ?? { objection: { zh: '此桩没有充电计划', en: 'This pile has no schedule' } },
  dispatch: ({ command }) => ({
    send: { action: 'clearSchedule' },
    follow: (tx, { status }) => followClearing(tx, command, status),
  }),
};
