import { randomInt } from 'node:crypto';
import { HOUR_MS, MINUTE_MS } from '../../calendar/business-time';
import * as ykc from '../../wire/ykc-messages';
import { type Connection, keepConnected, type Later } from '../connection';
import type { Dial, Nameplate } from '../uplink';
import { answerFrame, type Station } from './answers';
import { clockAt, GUN, type Memory, realtimeOf, recordOf } from './messages';
import { openYkcSocket, type YkcAddress } from './socket';

export interface YkcOptions extends YkcAddress {
  nameplate: Nameplate;
  /** What a power limit is a percentage of. */
  ratedW: number;
  retryMs?: number | undefined;
}

const HEARTBEAT_MS = 10_000;
const CHINA_OFFSET_MS = 8 * HOUR_MS;

export function dialYkc({ nameplate, ratedW, retryMs, ...address }: YkcOptions): Dial {
  return (pile) => {
    const memory: Memory = {
      firmware: nameplate.firmware ?? '1.0.0',
      model: undefined,
      offsetMs: CHINA_OFFSET_MS,
      isLocked: false,
      powerW: ratedW,
      nextSerial: undefined,
    };
    let isRestartDue = false;

    function open(later: Later): Connection {
      const socket = openYkcSocket(address, (frame) => answerFrame(station, frame));
      const station: Station = {
        pile,
        memory,
        socket,
        ratedW,
        restart(whenIdle) {
          if (!whenIdle) pile.remoteStop(pile.charge()?.ref ?? '');
          isRestartDue = !!pile.charge();
          if (!isRestartDue) later(socket.close);
        },
      };
      const sendStatus = async (): Promise<void> => socket.send(ykc.realtime, realtimeOf(pile, memory));

      return {
        ...socket,
        sendStatus,
        heartbeat: () =>
          socket.ask(ykc.heartbeat, { gun: GUN, faulted: Number(!!pile.status().fault) }, ykc.heartbeatReply),
        async greet() {
          const hello = { isAc: 1, guns: 1, version: 16, firmware: memory.firmware };
          if ((await socket.ask(ykc.login, hello, ykc.loginReply)).refused) {
            socket.giveUp({ reason: 'no YKC pile with this code is registered', refused: true });
          }
          const { differs } = await socket.ask(ykc.modelCheck, { model: memory.model?.model }, ykc.modelCheckReply);
          if (differs) memory.model = await socket.ask(ykc.modelRequest, {}, ykc.modelReply);
          return { intervalMs: HEARTBEAT_MS };
        },
        async authorize(card) {
          const { allowed, serial } = await socket.ask(
            ykc.cardStart,
            { gun: GUN, method: 1, card },
            ykc.cardStartReply,
          );
          memory.nextSerial = allowed ? serial : undefined;
          return !!allowed;
        },
        async send(event) {
          if (event.kind !== 'stopped') {
            // Realtime data carries no time, so an old reading is no use. The record will have its energy.
            if (event.charge === pile.charge() && Date.now() - event.atMs < MINUTE_MS) await sendStatus();
            return 'stored';
          }
          const { invalid } = await socket.ask(ykc.record, recordOf(memory, event), ykc.recordReply);
          if (isRestartDue) station.restart(true);
          return invalid ? 'failed' : 'stored';
        },
      };
    }

    const uplink = keepConnected(pile, open, retryMs);
    return {
      ...uplink,
      report(event) {
        const { charge, atMs, meterWh } = event;
        // A pile names the charges that it begins by itself.
        charge.ref ??= memory.nextSerial ?? ykc.serialOf(address.code, GUN, clockAt(memory, atMs), randomInt(10_000));
        memory.nextSerial = undefined;
        if (event.kind === 'sampled') memory.powerW = event.powerW;
        charge.trail ??= [];
        charge.trail.push({ atMs, meterWh });
        uplink.report(event);
      },
    };
  };
}
