import { connect } from 'node:net';
import type { Message } from '../../wire/ykc-fields';
import { encodeYkcFrame, frameReader, type ReceivedFrame } from '../../wire/ykc-frames';
import { type Connection, type Hangup, NETWORK_FAULTS } from '../connection';

export interface YkcAddress {
  host: string;
  port: number;
  code: string;
}

export interface YkcSocket extends Pick<Connection, 'opened' | 'closed' | 'close'> {
  /** Given `to`, the message answers that frame and carries its sequence number. */
  send<Values>(message: Message<Values>, values: Partial<Values>, to?: ReceivedFrame): void;
  /** Ask one thing at a time. Rejects if the server never answers. */
  ask<Values, Answer>(message: Message<Values>, values: Partial<Values>, answer: Message<Answer>): Promise<Answer>;
  giveUp(hangup: Hangup): void;
}

const TIMEOUT_MS = 30_000;
const CLOSE_TIMEOUT_MS = 1000;

export function openYkcSocket({ host, port, code }: YkcAddress, onFrame: (frame: ReceivedFrame) => void): YkcSocket {
  const socket = connect({ host, port, noDelay: true });
  const reader = frameReader();
  let [ownSequence, hangup] = [0, undefined as Hangup | undefined];
  let waiting: { take(frame: ReceivedFrame): boolean; reject(error: Error): void } | undefined;

  function giveUp(why: Hangup): void {
    hangup ??= why;
    socket.destroy();
  }

  const send: YkcSocket['send'] = (message, values, to) => {
    const frame = {
      sequence: to?.sequence ?? ownSequence++,
      type: message.type,
      body: message.encode({ ...values, pile: code }),
    };
    if (socket.writable) socket.write(encodeYkcFrame(frame, 'lowFirst'));
  };

  socket.on('error', ({ code: fault = '', message }: NodeJS.ErrnoException) =>
    giveUp({ reason: NETWORK_FAULTS[fault] ?? message, refused: false }),
  );
  socket.on('data', (chunk: Buffer) => {
    for (const frame of reader.push(chunk)) if (!waiting?.take(frame)) onFrame(frame);
  });

  return {
    send,
    giveUp,
    opened: new Promise((resolve) => {
      socket.once('connect', () => resolve(true)).once('close', () => resolve(false));
    }),
    closed: new Promise((resolve) => {
      socket.once('close', () => {
        hangup ??= { reason: 'the connection closed', refused: false };
        waiting?.reject(new Error(hangup.reason));
        resolve(hangup);
      });
    }),
    async ask(message, values, answer) {
      if (!socket.writable) throw new Error('the connection is closed');
      const timer = setTimeout(giveUp, TIMEOUT_MS, {
        reason: `the server did not answer ${message.name}`,
        refused: false,
      });
      try {
        return await new Promise((resolve, reject) => {
          const take = ({ type, body }: ReceivedFrame): boolean => {
            const answered = type === answer.type ? answer.decode(body) : undefined;
            if (answered) resolve(answered);
            return !!answered;
          };
          waiting = { take, reject };
          send(message, values);
        });
      } finally {
        clearTimeout(timer);
        waiting = undefined;
      }
    },
    close() {
      socket.end();
      setTimeout(() => socket.destroy(), CLOSE_TIMEOUT_MS).unref();
    },
  };
}
