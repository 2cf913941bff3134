import { unescape as unescaped } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import * as ykc from '../../../wire/ykc-messages';
import type { CommandOutcome, PileCommand, WorkLimits } from '../port';
import { AMPLE_BALANCE_FEN, newSerial } from './cards';
import { pushModel } from './prices';
import type { Session } from './session';

type Command<Name> = Extract<PileCommand, { action: Name }>;

const START_REFUSALS = ['', 'WrongPileCode', 'AlreadyCharging', 'Fault', 'Offline'];
const NOT_PLUGGED_IN = 5;
const STOP_REFUSALS = ['', 'WrongPileCode', 'NotCharging', 'Other'];
const DOWNLOAD_MINUTES = 60;
/** A charging gun reports every 15 seconds, even if it ignores being asked. */
const REPORT_WITHIN_MS = 20_000;
/** The frames of a backlog follow each other more closely than this. */
const BACKLOG_GAP_MS = 500;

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
    case 'setWorkLimits':
      return setWorkLimits(session, command);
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

async function setWorkLimits(session: Session, { locked, powerPercent }: WorkLimits): Promise<CommandOutcome> {
  return outcomeOf(await session.ask(ykc.setWorkLimits, { locked: +locked, powerPercent }, ykc.setWorkLimitsReply));
}

/**
 * For each login. Limits cannot be read back, and nothing says that they outlast a restart. An unlock that the pile
 * never confirmed is sent again too.
 */
export function resendWorkLimits(
  session: Session,
  { isPending, ...limits }: WorkLimits & { isPending: boolean },
): void {
  if (isPending) {
    setWorkLimits(session, limits)
      .then(({ status }) => (status === 'accepted' ? session.port.confirmWorkLimits(limits) : undefined))
      // If the confirmation cannot be stored, the limits stay pending and the next login sends them again.
      .catch(() => {});
  } else if (limits.locked || limits.powerPercent < 100) {
    session.tell(ykc.setWorkLimits, { ...limits, locked: +limits.locked });
  }
}

async function start(session: Session, { connector: gun, tag }: Command<'start'>): Promise<CommandOutcome> {
  if ((await session.port.workLimits()).locked) return impossible('此桩已锁定', 'This pile is locked');
  const request = { gun, serial: await newSerial(session, gun, tag), balanceFen: AMPLE_BALANCE_FEN };
  const answer = await session.ask(ykc.remoteStart, request, ykc.remoteStartReply, (each) => each.gun === gun);
  if (answer?.done || answer?.reason !== NOT_PLUGGED_IN) return outcomeOf(answer, START_REFUSALS);
  // The pile goes on waiting for the plug, and then starts after all.
  return { status: 'accepted', problem: { zh: '尚未插枪，请在 60 秒内插枪', en: 'Plug in within 60 seconds' } };
}

/** Asks a gun what it is doing, and waits until the frames that the pile kept while offline have passed too. */
async function awaitFreshReport(session: Session, gun: number): Promise<void> {
  const askedAtMs = performance.now();
  session.tell(ykc.readRealtime, { gun });
  while (!session.hasEnded() && performance.now() - askedAtMs < REPORT_WITHIN_MS) {
    const reportedAtMs = session.guns.get(gun)?.reportedAtMs;
    if (reportedAtMs !== undefined && performance.now() - Math.max(reportedAtMs, askedAtMs) >= BACKLOG_GAP_MS) return;
    await sleep(50);
  }
}

/** YKC's stop names only a gun, so it is sent only once that gun has said that it is still on the same charge. */
async function stop(session: Session, command: Command<'stop'>): Promise<CommandOutcome> {
  const { connector: gun, pileRef } = command;
  const isOver = impossible('该次充电已经结束', 'That charge is over already');
  if (command.hasEnded || !pileRef) return isOver;
  const hasReported = (): boolean => session.guns.get(gun)?.reportedAtMs !== undefined;
  if (!hasReported() || command.askedAtMs <= session.loggedInAtMs) await awaitFreshReport(session, gun);
  if (!hasReported()) {
    return impossible(
      '桩没有报告当前是哪一次充电，为免停错，未发送停止指令。请稍后重试',
      'The pile has not said which charge is running, so no stop was sent. Try again shortly',
    );
  }
  if (session.guns.get(gun)?.charging !== pileRef) return isOver;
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
  // In an FTP address the first slash only ends the host. A path from the server's root takes a second one.
  const path = unescaped(pathname.slice(1));
  const place = { host: hostname, user: unescaped(username), password: unescaped(password), path };
  if (Object.values(place).some((part) => /[^\x20-\x7e]/.test(part))) {
    return impossible('云快充桩的固件地址只能含 ASCII 字符', "A YKC pile's firmware address must be all ASCII");
  }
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
