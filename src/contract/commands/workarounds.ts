import type { Text } from '../kernel/text';

/** Plainer forms of a command, for a device that refuses the standard one. Stored by these names. */
export const WORKAROUNDS = {
  startWithOwnerCard: { zh: '远程启动时使用车主的卡号', en: "Starts with the owner's card number" },
  startWithoutConnector: { zh: '远程启动时不指定枪号', en: 'Starts without naming the connector' },
  startThenLift: { zh: '立即充电时先启动，再解除限制', en: '"Charge now" starts first, then lifts the limit' },
  clearProfileFirst: { zh: '先清除旧计划，再下发新计划', en: 'Clears the old schedule before sending a new one' },
  otherRateUnit: { zh: '功率上限改用另一种单位（A 或 W）', en: 'Gives limits in the other unit (A or W)' },
  withoutPhases: { zh: '计划中不注明相数', en: 'Leaves the number of phases out' },
  stackLevelOne: { zh: '计划使用第 1 优先级', en: 'Puts schedules on stack level 1' },
  scheduleOnConnector: { zh: '计划下发到充电枪而非整桩', en: 'Sets schedules on the connector' },
  limitWithoutRepeat: { zh: '全天上限不按天重复', en: 'Sends an all-day limit without a repeat' },
  listWithoutGroups: { zh: '离线卡不带分组', en: 'Lists offline cards without their group' },
} satisfies Record<string, Text>;
export type Workaround = keyof typeof WORKAROUNDS;
export const WORKAROUND_NAMES = Object.keys(WORKAROUNDS) as [Workaround, ...Workaround[]];
