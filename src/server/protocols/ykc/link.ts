import type { Socket } from 'node:net';
import type { Logger } from 'pino';
import {
  type CrcOrder,
  encodeYkcFrame,
  frameReader,
  type ReceivedFrame,
  type YkcFrame,
} from '../../../wire/ykc-frames';
import { login, loginReply } from '../../../wire/ykc-messages';
import { inboxOf } from '../inbox';
import type { PileGate } from '../port';
import { sendCommand } from './commands';
import { answer, codeIn } from './incoming';
import { deviations, openSession, type Session } from './session';

export interface LinkDeps {
  gate: PileGate;
  log: Logger;
}

const LOGIN_WITHIN_MS = 30_000;
/** Heartbeats are due every 10 seconds. This allows for piles that are set to 30. */
const SILENCE_MS = 100_000;
const PARTIAL_FRAME_MS = 1000;
/** This much with no good frame in it is not YKC. */
const MAX_NOISE_BYTES = 8192;
/** Searching noise for frames is slow, so a read weighs as much in the inbox as one message for each of these. */
const BYTES_PER_WEIGHT = 1024;
const MAX_UNSENT_BYTES = 256 * 1024;
/** A concentrator puts several piles behind one link. */
const MAX_PILES = 64;

export interface Link {
  closed: Promise<void>;
  /** Hangs up once the frames that have arrived are answered. */
  end(): void;
}

/** Serves one TCP connection. Frames are handled in order; replies to ours bypass that. */
export function serveLink({ gate, log }: LinkDeps, socket: Socket, address: string): Link {
  const reader = frameReader();
  const sessions = new Map<string, Session>();
  let crcOrder: CrcOrder | undefined;
  // A frame that fails goes unanswered, and so the pile sends it again.
  const inbox = inboxOf(socket, (err) => log.error({ err, address }, 'a pile message could not be stored'));
  let partialTimer: NodeJS.Timeout | undefined;
  const loginTimer = setTimeout(() => sessions.size || socket.destroy(), LOGIN_WITHIN_MS);

  function write(frame: YkcFrame): void {
    if (socket.writableLength > MAX_UNSENT_BYTES) socket.destroy();
    // Some piles accept a CRC only in the byte order that they send.
    else if (socket.writable) socket.write(encodeYkcFrame(frame, crcOrder ?? 'lowFirst'));
  }

  function leave(session: Session): void {
    if (sessions.get(session.code) !== session) return;
    sessions.delete(session.code);
    session.end();
    if (!sessions.size) socket.destroy();
  }

  async function admit(code: string, { sequence }: ReceivedFrame): Promise<void> {
    const pile = await gate.find(code);
    // A pile that has given up on this socket may be on another by now, and must not be taken from it.
    if (!socket.writable) return;
    // Refuse a pile registered for another protocol: it has a key, and a YKC login would get around that.
    if (pile?.protocol !== 'ykc' || sessions.size >= MAX_PILES) {
      if (!pile) gate.turnAway({ code, protocol: 'ykc', address });
      write({ sequence, type: loginReply.type, body: loginReply.encode({ pile: code, refused: 1 }) });
      if (!sessions.size) socket.destroySoon();
      return;
    }
    const port = await gate.attach(pile, {
      send: (command) => sendCommand(session, command),
      close: () => leave(session),
    });
    const session: Session = openSession(pile, port, write);
    sessions.set(code, session);
    port.log({ direction: 'link', action: 'Connected', request: `${address} ykc` });
  }

  async function handle(frame: ReceivedFrame): Promise<void> {
    // Skip frames once the socket has closed. The pile sends them again on its next socket, and the two must not race.
    if (!socket.writable) return;
    const code = codeIn(frame);
    const isLogin = frame.type === login.type && !frame.isEncrypted && frame.body.length >= login.bytes;
    if (isLogin && !sessions.has(code)) await admit(code, frame);

    const own = sessions.get(code);
    if (own) return answer(own, frame);
    const [first] = sessions.values();
    if (isLogin || !first) return;
    first.logRaw(frame, frame.isEncrypted ? deviations.encrypted : deviations.otherPile);
  }

  function take(frames: ReceivedFrame[]): void {
    for (const frame of frames) {
      crcOrder ??= frame.crcOrder;
      if (!sessions.get(codeIn(frame))?.receive(frame)) inbox.add(() => handle(frame));
    }
  }

  socket.setTimeout(SILENCE_MS, () => socket.destroy());
  socket.on('data', (chunk: Buffer) => {
    take(reader.push(chunk));
    if (chunk.length >= BYTES_PER_WEIGHT) inbox.add(undefined, Math.floor(chunk.length / BYTES_PER_WEIGHT));
    if (reader.noiseBytes() > MAX_NOISE_BYTES) socket.destroy();
    if (!reader.waitingBytes() || partialTimer) return;
    partialTimer = setTimeout(() => {
      partialTimer = undefined;
      take(reader.skipFalseStart());
    }, PARTIAL_FRAME_MS);
  });

  const closed = new Promise<void>((resolve) => {
    socket.on('close', () => {
      clearTimeout(loginTimer);
      clearTimeout(partialTimer);
      inbox.hurry();
      inbox.add(() => {
        for (const session of sessions.values()) leave(session);
        resolve();
      });
    });
  });
  return {
    closed,
    end() {
      inbox.hurry();
      // Destroying the socket loses no reply: the operating system has them by then, unless the pile has stopped reading.
      inbox.add(() => void socket.destroy());
    },
  };
}
