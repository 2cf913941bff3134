import { minuteText } from '../../../calendar/business-time';
import { ALARM_CAUSES } from '../../../contract/alarms/faults';
import type { ConnectionRefusal } from '../../../contract/commands/maintenance';
import { pileWordsIn } from '../../../contract/commands/pile-words';
import type { Language, Text } from '../../../contract/kernel/text';
import type { StartRefusal } from '../../../contract/orders/refused-starts';
import { START_REFUSALS } from '../../../contract/orders/refused-starts';
import type { FindingName } from '../../../contract/service-desk/diagnosis';
import type { Finding } from './why-not-charging';

const CONNECTION_FAULTS: Record<ConnectionRefusal, Text> = {
  wrongKey: { zh: '密钥不对', en: 'its key is wrong' },
  noKey: { zh: '没有带密钥', en: 'it sent no key' },
  wrongUser: { zh: '用户名不是桩编号', en: 'its user name is not its code' },
  wrongProtocol: { zh: '协议与登记的不同', en: 'it speaks another protocol than is registered' },
};

/** A ready time is at most two days off, so it needs no year. */
const readyText = (atMs: number, zone: string): string => minuteText(atMs, zone).slice('2026-'.length);

function cardWords(tag: string | null): Text {
  return tag ? { zh: `卡 ${tag} `, en: `Card ${tag}` } : { zh: '一次启动', en: 'A start' };
}

/** What was found, in words that suit staff and owners alike. */
export function titleOfFinding(finding: Finding, zone: string): Text {
  const time = (atMs: number): string => minuteText(atMs, zone);
  switch (finding.name) {
    case 'charging':
      return { zh: '正在充电', en: 'It is charging' };
    case 'retired':
      return { zh: '此桩已退役', en: 'This pile has been retired' };
    case 'neverConnected':
      return { zh: '此桩从未连接过平台', en: 'This pile has never connected' };
    case 'connectionRefused': {
      const { zh, en } = CONNECTION_FAULTS[finding.why];
      return {
        zh: `桩在 ${time(finding.atMs)} 连接被拒：${zh}`,
        en: `It was turned away at ${time(finding.atMs)}: ${en}`,
      };
    }
    case 'updating':
      return {
        zh: `自 ${time(finding.sinceMs)} 起正在升级固件`,
        en: `Updating its firmware since ${time(finding.sinceMs)}`,
      };
    case 'offline':
      return { zh: `自 ${time(finding.sinceMs)} 起离线`, en: `Offline since ${time(finding.sinceMs)}` };
    case 'fault': {
      const { zh, en } = ALARM_CAUSES[finding.cause].name;
      return { zh: `桩报告故障：${zh}`, en: `The pile reports a fault: ${en}` };
    }
    case 'locked':
      return { zh: '此桩已被平台锁定', en: 'The pile has been locked' };
    case 'outOfService':
      return { zh: '此桩处于停用状态', en: 'The pile is out of service' };
    case 'cardRefused': {
      const [card, why, at] = [cardWords(finding.tag), START_REFUSALS[finding.reason], time(finding.atMs)];
      return { zh: `${card.zh}在 ${at} 被拒：${why.zh}`, en: `${card.en} was refused at ${at}. ${why.en}` };
    }
    case 'cardMended': {
      const [card, at] = [cardWords(finding.tag), time(finding.atMs)];
      return {
        zh: `${card.zh}在 ${at} 被拒，现在已经可以充电`,
        en: `${card.en} was refused at ${at}, and would be accepted now`,
      };
    }
    case 'startRejected': {
      const said = (language: Language): string => pileWordsIn(language, finding.said ?? 'Rejected');
      return {
        zh: `桩在 ${time(finding.atMs)} 拒绝了远程启动：${said('zh')}`,
        en: `The pile refused a remote start at ${time(finding.atMs)}: ${said('en')}`,
      };
    }
    case 'waitingForSchedule':
      return {
        zh: `正在等待充电计划，${time(finding.untilMs)} 开始`,
        en: `Waiting for its schedule, until ${time(finding.untilMs)}`,
      };
    case 'queued': {
      const { place, readyAtMs } = finding;
      if (place === null)
        return { zh: '车辆不再取电，容量已让给其他车', en: 'The car stopped drawing, so its share went to others' };
      const ready = readyAtMs
        ? {
            zh: `，预计 ${readyText(readyAtMs, zone)} 充好`,
            en: `, and should be ready by ${readyText(readyAtMs, zone)}`,
          }
        : { zh: '', en: '' };
      return { zh: `正在排队，第 ${place} 位${ready.zh}`, en: `It is number ${place} in the queue${ready.en}` };
    }
    case 'carDrawsNothing':
      return { zh: '已允许充电，但没有电流', en: 'Charging is allowed, but no power flows' };
    case 'notStarted':
      return { zh: '已插枪，但没有在充电', en: 'Plugged in, with no charge under way' };
    case 'notPluggedIn':
      return { zh: '桩正常，没有插枪', en: 'The pile is well, and no car is plugged in' };
  }
}

const ADVICE: Record<Exclude<FindingName, 'fault' | 'cardRefused'>, Text> = {
  charging: { zh: '', en: '' },
  retired: { zh: '退役的桩不能再充电', en: 'A retired pile starts no charge' },
  neverConnected: {
    zh: '请核对桩里填写的地址、编号和密钥；编号填错的桩会出现在“未登记的桩”中',
    en: 'Check the address, code and key in the pile. A mistyped code shows under Unknown piles',
  },
  connectionRefused: {
    zh: '桩有电也有网络。请让桩里的设置与接入信息一致；密钥丢了可以重置',
    en: 'It has power and a network. Make its settings match the connection details. A lost key can be reset',
  },
  updating: {
    zh: '请告诉车主不要断电。它会自己重启，通常几分钟就好',
    en: 'Tell them not to switch it off. It restarts by itself, usually within minutes',
  },
  offline: {
    zh: '请车主看指示灯是否亮、空气开关是否跳闸，再断电重启一次。仍不上线则报修',
    en: 'Ask whether its light is on and its breaker is closed, and have it switched off and on. If it stays away, open a repair',
  },
  locked: { zh: '解锁前它不接受任何启动', en: 'It takes no start until it is unlocked' },
  outOfService: { zh: '有人在桩上或从平台停用了它', en: 'Someone took it out of service, at the pile or from here' },
  cardMended: { zh: '请车主再试一次', en: 'Ask them to try again' },
  startRejected: {
    zh: '请车主重新插枪后再试；仍不行就重启桩',
    en: 'Have them plug in again and retry. If that fails, restart the pile',
  },
  waitingForSchedule: {
    zh: '到时会自动开始。急用车可以立即充电，按当前电价计费',
    en: "It starts by itself then. Charging now is billed at this hour's price",
  },
  queued: {
    zh: '几台桩共用一路供电，轮到时会自动充电，请车主不要拔枪',
    en: 'Several piles share one supply. It charges by itself when its turn comes, so they should leave it plugged in',
  },
  carDrawsNothing: {
    zh: '车可能已充满，或在等车上设置的预约时间；也可能是桩自己暂停了。请车主查看车机，或重新插枪',
    en: "The car may be full, or waiting on its own timer, or the pile may have paused. Have them check the car's settings, or plug in again",
  },
  notStarted: {
    zh: '还没有刷卡，或上一次充电已经结束。可以刷卡，或从这里启动',
    en: 'No card was shown yet, or the last charge has ended. They can show a card, or you can start it',
  },
  notPluggedIn: {
    zh: '如果车主说已经插枪，请他把两端都拔下再插紧',
    en: 'If they say that it is, have them push the plug home at both ends',
  },
};

const REFUSAL_ADVICE: Record<StartRefusal, Text> = {
  unknownCard: {
    zh: '与车主核对卡号。确是他的卡，就登记到他名下',
    en: 'Have the owner read out the number. If the card is theirs, register it',
  },
  blockedCard: {
    zh: '确认卡在车主手里、没有丢失，再恢复使用',
    en: 'Make sure that its holder has it in hand before you unblock it',
  },
  expiredCard: { zh: '延长有效期后再刷一次', en: 'Extend it, and have them show it again' },
  notShared: {
    zh: '桩主同意的话，可以共享给持卡人',
    en: "With the owner's consent, share the pile with the card's holder",
  },
  outsideHours: {
    zh: '等到共享时段，或经桩主同意修改时段',
    en: 'They can wait for their hours, or the owner can have those changed',
  },
  unpaid: {
    zh: '邻居付清、桩主确认收款后即可继续',
    en: 'They can go on once they have paid, and the host has confirmed it',
  },
  cardNeeded: { zh: '请车主刷卡，或开启即插即充', en: 'They can show a card, or you can switch plug and charge on' },
  startExpired: { zh: '请在插枪后重新启动', en: 'Start it again once the car is plugged in' },
  locked: ADVICE.locked,
  retired: ADVICE.retired,
};

const IN_INCIDENT: Text = {
  zh: '同时离线的还有许多桩，多半不是这台桩的问题，先不必上门',
  en: 'Many other piles dropped with it, so it is probably not at fault. Send nobody out yet',
};

const GAVE_WAY: Text = {
  zh: '车可能已经充满。如果还要充，请车主重新插枪',
  en: 'The car may be full. If it should charge, have them plug it in again',
};

/** For a car that charges, but less than it would. Staff and owners are told the same. */
export function slowedWords(finding: Finding, zone: string): Text | undefined {
  if (finding.name !== 'charging' || !finding.slowed) return undefined;
  const at = finding.slowed.readyAtMs && readyText(finding.slowed.readyAtMs, zone);
  return {
    zh: `与其他车共用供电，现在充得慢一些${at ? `，预计 ${at} 充好` : ''}`,
    en: `It shares its supply with other cars, and is slower for now${at ? `. It should be ready by ${at}` : ''}`,
  };
}

/** What a member of staff should do, or tell the owner. */
export function adviceOnFinding(finding: Finding, zone: string): Text {
  if (finding.name === 'charging') return slowedWords(finding, zone) ?? ADVICE.charging;
  if (finding.name === 'fault') return ALARM_CAUSES[finding.cause].advice;
  if (finding.name === 'cardRefused') return REFUSAL_ADVICE[finding.reason];
  if (finding.name === 'queued' && finding.place === null) return GAVE_WAY;
  return finding.name === 'offline' && finding.incidentId ? IN_INCIDENT : ADVICE[finding.name];
}
