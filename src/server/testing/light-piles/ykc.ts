import { connect } from 'node:net';
import { HOUR_MS, MINUTE_MS } from '../../../calendar/business-time';
import type { Message } from '../../../wire/ykc-fields';
import { encodeYkcFrame, frameReader } from '../../../wire/ykc-frames';
import * as ykc from '../../../wire/ykc-messages';
import { type Address, type Charge, type Identity, type LightPile, POWER_W, waiterFor } from './pile';

const VOLTS = 220;
const UNPLUGGED = 0x41;

const chinaClock = (atMs: number): string => new Date(atMs + 8 * HOUR_MS).toISOString().slice(0, -1);

/**
 * YKC confirms only the record that ends a charge. A link's frames are handled in order, so this pile sends a heartbeat
 * right behind each start and reading, and takes the heartbeat's reply to mean that the frame before it is dealt with.
 */
export function dialYkc({ ykcPort }: Address, { code }: Identity): LightPile {
  const socket = connect({ host: '127.0.0.1', port: ykcPort, noDelay: true });
  const reader = frameReader();
  const waiter = waiterFor<void>(code);
  let awaitedType: number | undefined;

  function frame<Values>({ type, encode }: Message<Values>, values: Partial<Values>): Buffer {
    return encodeYkcFrame({ sequence: 0, type, body: encode({ pile: code, ...values }) }, 'lowFirst');
  }
  function ask(bytes: Buffer, answer: { type: number }): Promise<void> {
    awaitedType = answer.type;
    socket.write(bytes);
    return waiter.wait();
  }

  socket.on('data', (chunk: Buffer) => {
    for (const { type } of reader.push(chunk)) {
      if (type === awaitedType) waiter.confirm();
      else if (type === ykc.setClock.type) socket.write(frame(ykc.setClockReply, { time: chinaClock(Date.now()) }));
      else if (type === ykc.setModel.type) socket.write(frame(ykc.setModelReply, { done: 1 }));
    }
  });
  socket.on('error', ({ message }) => waiter.fail(message));
  socket.on('close', () => waiter.fail('cut off'));

  const heartbeat = frame(ykc.heartbeat, { gun: 1 });
  const serialOf = ({ number }: Charge): string => `${code}01${String(number).padStart(16, '0')}`;

  function report(charge: Charge, atMs: number, energyWh: number): Promise<void> {
    const realtime = frame(ykc.realtime, {
      serial: serialOf(charge),
      gun: 1,
      status: ykc.GUN_STATUS.charging,
      plugged: 1,
      deciVolts: VOLTS * 10,
      deciAmps: (POWER_W * 10) / VOLTS,
      minutes: Math.floor((atMs - charge.startMs) / MINUTE_MS),
      milliWh: energyWh * 1000,
    });
    return ask(Buffer.concat([realtime, heartbeat]), ykc.heartbeatReply);
  }

  return {
    close: () => void socket.destroy(),
    boot: () => ask(frame(ykc.login, { isAc: 1, guns: 1, version: 16, firmware: '1.0.0' }), ykc.loginReply),
    start: (charge) => report(charge, charge.startMs, 0),
    read: (charge, { atMs, energyWh }) => report(charge, atMs, energyWh),
    stop(charge, { atMs, energyWh, bandWh }) {
      // A price of any size shows that the pile has a billing model. The server bills by its own.
      const priceMilliFen = bandWh ? 50_000 : 0;
      const bands = Object.entries(bandWh ?? { flat: energyWh });
      const record = frame(ykc.record, {
        ...Object.fromEntries(bands.map(([band, wh]) => [band, { priceMilliFen, milliWh: wh * 1000 }])),
        serial: serialOf(charge),
        gun: 1,
        start: chinaClock(charge.startMs),
        end: chinaClock(atMs),
        startMilliWh: charge.startWh * 1000,
        endMilliWh: (charge.startWh + energyWh) * 1000,
        milliWh: energyWh * 1000,
        startedBy: charge.tag ? ykc.STARTED_BY.card : ykc.STARTED_BY.app,
        card: charge.tag,
        stopReason: UNPLUGGED,
      });
      return ask(record, ykc.recordReply);
    },
  };
}
