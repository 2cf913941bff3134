import type { AlarmCause } from '../../../contract/alarms/faults';
import type { Text } from '../../../contract/kernel/text';
import type { StartRefusal } from '../../../contract/orders/refused-starts';
import type { Plug, Press } from '../../../contract/owner-app/piles';
import type { View } from '../../kernel/view';
import { slowedWords, titleOfFinding } from '../service-desk/finding-words';
import type { Finding } from '../service-desk/why-not-charging';

// The service desk's findings, in words for the person at the pile.

type Advice = [zh: string, en: string, press?: Press | undefined];

const CALL: Advice = ['请联系客服', 'Call customer service', 'call'];

const ADVICE: Record<Exclude<Plug['state'], 'cardRefused'>, Advice> = {
  charging: ['', ''],
  retired: CALL,
  neverConnected: ['安装完成、桩联网后即可使用', 'You can use it once it is installed and connected', 'call'],
  connectionRefused: [
    '桩有电也有网络，但设置有误，请联系客服',
    'It has power and a network, but a setting is wrong. Call customer service',
    'call',
  ],
  offline: [
    '请看指示灯是否亮、空气开关是否跳闸，再断电重启一次。离线时手机无法启停',
    'See whether its light is on and its breaker is closed, then switch it off and on. A phone cannot start or stop it meanwhile',
    'reportFault',
  ],
  updating: ['请不要断电，通常几分钟就好', 'Do not switch it off. It usually takes a few minutes'],
  fault: [
    '请拔枪，松开急停按钮后再试。有焦味或进水时请断电，不要再用',
    'Unplug, release the emergency stop and try again. If it smells burnt or is wet, switch it off and leave it',
    'reportFault',
  ],
  locked: CALL,
  outOfService: CALL,
  cardMended: ['请再刷一次卡，或在这里启动', 'Show the card again, or start it here', 'start'],
  startRejected: ['请重新插枪后再试', 'Plug in again, and retry', 'start'],
  waitingForSchedule: [
    '到时会自动开始。急用车可以立即充电，按当前电价计费',
    "It starts by itself then. Charging now is billed at this hour's price",
    'chargeNow',
  ],
  queued: [
    '几台桩共用一路供电，轮到时会自动充电，请不要拔枪',
    'Several piles share one supply. It charges by itself when its turn comes, so leave it plugged in',
  ],
  carDrawsNothing: [
    '车可能已充满，或在等车上设置的预约时间；也可能是桩自己暂停了。请查看车机，或重新插枪',
    "The car may be full, or waiting on its own timer, or the pile may have paused. Check the car's settings, or plug in again",
  ],
  notStarted: ['刷卡，或在这里启动', 'Show a card, or start it here', 'start'],
  notPluggedIn: [
    '把枪插好就可以充电。已经插了的话，请把两端都拔下再插紧',
    'Plug the car in to charge. If it is, push the plug home at both ends',
    'start',
  ],
  busy: ['请等对方充完', 'Wait until they have finished'],
  outsideHours: ['请在共享时段内再来', 'Come back in your hours'],
  owesTooMuch: [
    '付清并等桩主确认后即可继续',
    'You can go on once you have paid, and the host has confirmed it',
    'openSharing',
  ],
};

const OWN_CARD: Advice = [
  '可以先在这里启动。是您的卡的话，请联系客服',
  'You can start it here. If the card is yours, call customer service',
  'start',
];
const NEIGHBOURS_CARD: Advice = [
  '这是别人的卡。给自己的车充电，请在这里启动',
  "That is someone else's card. To charge your own car, start it here",
  'start',
];

const ON_REFUSAL: Record<StartRefusal, Advice> = {
  unknownCard: OWN_CARD,
  expiredCard: OWN_CARD,
  blockedCard: [
    '可以先在这里启动。找回的卡可在“我的”里恢复',
    'You can start it here. A card that you have found again can be unblocked under Me',
    'start',
  ],
  notShared: NEIGHBOURS_CARD,
  outsideHours: NEIGHBOURS_CARD,
  unpaid: [
    '邻居欠费已超过您设的上限，确认收款后对方即可继续',
    'Your guest owes more than your limit. They can go on once you confirm their payment',
    'start',
  ],
  cardNeeded: ADVICE.notStarted,
  startExpired: ['请插好枪后重新启动', 'Plug in, and start it again', 'start'],
  locked: CALL,
  retired: CALL,
};

const IN_INCIDENT: Advice = [
  '附近许多桩同时离线，多半是网络或供电问题，不必报修',
  'Many piles dropped at once, so it is probably the network or the grid. There is no need to report it',
];
const GAVE_WAY: Advice = [
  '车可能已经充满。如果还要充，请重新插枪',
  'The car may be full. If it should charge, plug it in again',
];
const BEING_REPAIRED: Advice = ['已经报修，正在处理', 'A repair is open', 'openRepair'];
const KEEP_AWAY: Advice = [
  '有触电或起火的危险。请不要再用，关掉它的空气开关',
  'There is a risk of shock or fire. Do not use it, and switch it off at its breaker',
  'reportFault',
];
const DANGERS: AlarmCause[] = ['leakage', 'overheating', 'contactor'];
const TELL_THE_HOST: Advice = ['请联系桩主', 'Tell the host'];

const GUEST_TITLES = {
  busy: { zh: '别人正在使用', en: 'Someone else is using it' },
  outsideHours: { zh: '现在不在您的共享时段内', en: 'It is outside your hours' },
  owesTooMuch: { zh: '未付金额已超过上限', en: 'You owe more than your limit' },
} satisfies Partial<Record<Plug['state'], Text>>;

function adviceFor(finding: Finding | { name: keyof typeof GUEST_TITLES }, isOwner: boolean): Advice {
  if (finding.name === 'cardRefused') return ON_REFUSAL[finding.reason];
  if (finding.name === 'offline' && finding.incidentId) return IN_INCIDENT;
  if (finding.name === 'queued' && finding.place === null) return GAVE_WAY;
  const isDanger = finding.name === 'fault' && DANGERS.includes(finding.cause);
  const advice = isDanger ? KEEP_AWAY : ADVICE[finding.name];
  const isReported = 'cure' in finding && finding.cure === 'showRepair';
  if (advice[2] !== 'reportFault' || (isOwner && !isReported)) return advice;
  const [zh, en, press] = isOwner ? BEING_REPAIRED : TELL_THE_HOST;
  return isDanger ? [`${advice[0]}。${zh}`, `${advice[1]}. ${en}`, press] : [zh, en, press];
}

export function wordsFor(
  { zone, language }: View,
  finding: Finding | { name: keyof typeof GUEST_TITLES },
  isOwner: boolean,
): Pick<Plug, 'state' | 'title' | 'advice' | 'press'> {
  const [zh, en, press = null] = adviceFor(finding, isOwner);
  const title = 'cure' in finding ? titleOfFinding(finding, zone) : GUEST_TITLES[finding.name];
  const advice = ('cure' in finding && slowedWords(finding, zone)) || { zh, en };
  return { state: finding.name, title: title[language], advice: advice[language], press };
}
