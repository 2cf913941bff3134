import { unescape as unescaped } from 'node:querystring';
import * as ykc from '../../../wire/ykc-messages';
import type { CommandOutcome, PileCommand } from '../port';
import { AMPLE_BALANCE_FEN, newSerial } from './cards';
import { pushModel } from './prices';
import type { Session } from './session';

type Command<Name> = Extract<PileCommand, { action: Name }>;

const START_REFUSALS = ['', 'WrongPileCode', 'AlreadyCharging', 'Fault', 'Offline'];
const NOT_PLUGGED_IN = 5;
const STOP_REFUSALS = ['', 'WrongPileCode', 'NotCharging', 'Other'];
const DOWNLOAD_MINUTES = 60;

function impossible(zh: string, en: string): CommandOutcome {
  return { status: 'rejected', problem: { zh, en } };
}

function outcomeOf(answer: { done: number; reason?: number } | undefined, refusals: string[] = []): CommandOutcome {
  if (!answer) return { status: 'unknown' };
  if (answer.done) return { status: 'accepted' };
  return { status: 'rejected', detail: answer.reason ? (refusals[answer.reason] ?? String(answer.reason)) : undefined };
}

export async function sendCommand(session: Session, command: PileCommand): Promise<CommandOutcome> {
  switch (command.action) {
    case 'start':
      return start(session, command);
    case 'stop':
      return stop(session, command);
    case 'reset': {
      const when = command.mode === 'idle' ? ykc.WHEN.idle : ykc.WHEN.now;
      return outcomeOf(await session.ask(ykc.reboot, { when }, ykc.rebootReply));
    }
    case 'trigger':
      return readRealtime(session, command);
    case 'setWorkLimits': {
      const limits = { locked: +command.locked, powerPercent: command.powerPercent };
      return outcomeOf(await session.ask(ykc.setWorkLimits, limits, ykc.setWorkLimitsReply));
    }
    case 'syncClock':
      return setClock(session);
    case 'syncPrices':
      return pushModel(session);
    case 'updateFirmware':
      return updateFirmware(session, command);
    default:
      return impossible('云快充协议没有这条指令', 'YKC has no such command');
  }
}

export async function setClock(session: Session): Promise<CommandOutcome> {
  const answer = await session.ask(ykc.setClock, { time: session.port.wallClock() }, ykc.setClockReply);
  return { status: answer ? 'accepted' : 'unknown' };
}

async function start(session: Session, { connector: gun, tag }: Command<'start'>): Promise<CommandOutcome> {
  if ((await session.port.workLimits()).locked) return impossible('此桩已锁定', 'This pile is locked');
  const request = { gun, serial: await newSerial(session, gun, tag), balanceFen: AMPLE_BALANCE_FEN };
  const answer = await session.ask(ykc.remoteStart, request, ykc.remoteStartReply, (each) => each.gun === gun);
  if (answer?.done || answer?.reason !== NOT_PLUGGED_IN) return outcomeOf(answer, START_REFUSALS);
  // The pile goes on waiting for the plug, and then starts after all.
  return { status: 'accepted', problem: { zh: '尚未插枪，请在 60 秒内插枪', en: 'Plug in within 60 seconds' } };
}

async function stop(session: Session, { connector: gun, pileRef }: Command<'stop'>): Promise<CommandOutcome> {
  // YKC's stop names only a gun, so check the charge here. A stop that was queued for long could end the next charge.
  if ((session.guns.get(gun)?.charging ?? pileRef) !== pileRef || !pileRef) {
    return impossible('该次充电已经结束', 'That charge is over already');
  }
  const answer = await session.ask(ykc.remoteStop, { gun }, ykc.remoteStopReply, (each) => each.gun === gun);
  return outcomeOf(answer, STOP_REFUSALS);
}

function readRealtime(session: Session, { message, connector }: Command<'trigger'>): CommandOutcome {
  if (message !== 'status' && message !== 'meter') {
    return impossible('云快充桩只能上报状态和电表读数', 'A YKC pile can be asked only for its status and meter');
  }
  const guns = connector ? [connector] : new Set([1, ...session.guns.keys()]);
  for (const gun of guns) session.tell(ykc.readRealtime, { gun });
  return { status: 'accepted' };
}

/** The pile answers only when the download is over, so its answer is progress and not this command's outcome. */
function updateFirmware(session: Session, { url, signature }: Command<'updateFirmware'>): CommandOutcome {
  if (signature) return impossible('云快充协议不能校验固件签名', 'YKC cannot check a signature');
  const { protocol, hostname, port, username, password, pathname } = new URL(url);
  const place = { host: hostname, user: unescaped(username), password: unescaped(password), path: unescaped(pathname) };
  const isShort =
    [place.host, place.user, place.password].every(({ length }) => length <= 16) && place.path.length <= 32;
  if (protocol !== 'ftp:' || !isShort) {
    return impossible(
      '云快充桩只支持 ftp:// 地址：主机、用户名、密码各不超过 16 个字符，路径不超过 32 个',
      'A YKC pile needs an ftp:// address with host, user and password of up to 16 characters each, and a path of up to 32',
    );
  }
  session.tell(ykc.updateFirmware, {
    ...place,
    port: Number(port || 21),
    pileKind: session.isAc ? 2 : 1,
    ratedKw: session.ratedW / 1000,
    when: ykc.WHEN.idle,
    timeoutMinutes: DOWNLOAD_MINUTES,
  });
  return { status: 'accepted' };
}
