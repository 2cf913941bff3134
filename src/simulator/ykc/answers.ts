import { DAY_MS, MINUTE_MS } from '../../calendar/business-time';
import type { Message } from '../../wire/ykc-fields';
import type { ReceivedFrame } from '../../wire/ykc-frames';
import * as ykc from '../../wire/ykc-messages';
import { firmwareAt } from '../firmware';
import type { Controls } from '../uplink';
import { clockAt, GUN, type Memory, realtimeOf } from './messages';
import type { YkcSocket } from './socket';

export interface Station {
  pile: Controls;
  memory: Memory;
  socket: YkcSocket;
  ratedW: number;
  restart(whenIdle: boolean): void;
}

const ZONE_STEP_MS = 15 * MINUTE_MS;
const [ALREADY_CHARGING, FAULT, NOT_CHARGING, DOWNLOAD_TIMED_OUT] = [2, 3, 2, 3];

export function answerFrame({ pile, memory, socket, ratedW, restart }: Station, frame: ReceivedFrame): void {
  function on<Asked, Answer>(
    message: Message<Asked>,
    reply: Message<Answer>,
    run: (asked: Asked) => Partial<Answer>,
  ): void {
    const asked = frame.type === message.type ? message.decode(frame.body) : undefined;
    if (asked) socket.send(reply, run(asked), frame);
  }

  on(ykc.readRealtime, ykc.realtime, () => realtimeOf(pile, memory));
  on(ykc.remoteStart, ykc.remoteStartReply, ({ serial, gun }) => {
    memory.nextSerial = serial;
    const done = gun === GUN && !memory.isLocked && pile.remoteStart('');
    memory.nextSerial = undefined;
    return done ? { serial, gun, done: 1 } : { serial, gun, reason: pile.charge() ? ALREADY_CHARGING : FAULT };
  });
  on(ykc.remoteStop, ykc.remoteStopReply, ({ gun }) =>
    pile.remoteStop(pile.charge()?.ref ?? '') ? { gun, done: 1 } : { gun, reason: NOT_CHARGING },
  );
  on(ykc.setModel, ykc.setModelReply, (model) => {
    memory.model = model;
    return { done: 1 };
  });
  on(ykc.setClock, ykc.setClockReply, ({ time }) => {
    // The pile keeps this machine's time, and takes only the zone's offset from the server.
    if (time) memory.offsetMs = Math.round((Date.parse(`${time}Z`) - Date.now()) / ZONE_STEP_MS) * ZONE_STEP_MS;
    return { time: clockAt(memory, Date.now()) };
  });
  on(ykc.setWorkLimits, ykc.setWorkLimitsReply, ({ locked, powerPercent }) => {
    memory.isLocked = !!locked;
    const steps = [{ afterMs: 0, limitW: (ratedW * powerPercent) / 100 }];
    pile.setSchedule(powerPercent < 100 ? { startMs: 0, periodMs: DAY_MS, steps } : undefined);
    return { done: 1 };
  });
  on(ykc.reboot, ykc.rebootReply, ({ when }) => {
    restart(when === ykc.WHEN.idle);
    return { done: 1 };
  });
  on(ykc.updateFirmware, ykc.updateFirmwareReply, ({ path }) => {
    const firmware = firmwareAt(path, memory.firmware);
    if (!firmware) return { failure: DOWNLOAD_TIMED_OUT };
    memory.firmware = firmware;
    restart(true);
    return {};
  });
}
