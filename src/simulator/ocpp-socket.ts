import { randomUUID } from 'node:crypto';
import { WebSocket } from 'ws';
import { decodeFrame, encodeFrame, type Frame } from '../wire/ocpp-frames';
import { type Hangup, NETWORK_FAULTS } from './connection';

export interface OcppAddress {
  /** The pile's code is added to it. */
  url: string;
  code: string;
  key?: string | undefined;
  /** For a server in this very process, whose certificate names the host that other machines reach it by. */
  trustsAnyCertificate?: boolean;
}

export type Payload = Record<string, unknown>;
/** Answers one of the server's calls. Undefined means that the pile does not know the action. */
export type Answer = (action: string, payload: Payload) => Payload | undefined;

/** One connection, in any version of OCPP-J. */
export interface OcppSocket {
  opened: Promise<boolean>;
  closed: Promise<Hangup>;
  /** Make one call at a time. Resolves to undefined if the server answers with an error; rejects if it never answers. */
  call(action: string, payload: object): Promise<Payload | undefined>;
  close(): void;
}

const TIMEOUT_MS = 30_000;
/** How long a server may take to answer our close frame. */
const CLOSE_TIMEOUT_MS = 1000;
const MAX_FRAME_BYTES = 1024 * 1024;

const REFUSALS: Record<number, string> = {
  401: 'the key is wrong or missing',
  403: 'the server does not allow this pile',
  404: 'no pile with this code is registered, or the address is wrong',
};

export function openOcppSocket(
  { url, code, key, trustsAnyCertificate }: OcppAddress,
  subprotocol: string,
  answer: Answer,
): OcppSocket {
  const socket = new WebSocket(`${url.replace(/\/+$/, '')}/${encodeURIComponent(code)}`, subprotocol, {
    headers: key ? { authorization: `Basic ${Buffer.from(`${code}:${key}`).toString('base64')}` } : {},
    handshakeTimeout: TIMEOUT_MS,
    maxPayload: MAX_FRAME_BYTES,
    perMessageDeflate: false,
    ...(trustsAnyCertificate && { rejectUnauthorized: false }),
  });
  let hangup: Hangup | undefined;
  let waiting: { id: string; resolve(reply: Payload | undefined): void; reject(error: Error): void } | undefined;

  const send = (frame: Frame): void => socket.send(encodeFrame(frame));
  function abandon(reason: string, refused = false): void {
    hangup ??= { reason, refused };
    socket.terminate();
  }

  socket.on('unexpected-response', (_request, { statusCode = 0 }) => {
    const refusal = REFUSALS[statusCode];
    abandon(`${refusal ?? 'the server did not open a pile connection'} (HTTP ${statusCode})`, !!refusal);
  });
  socket.on('error', (error: NodeJS.ErrnoException) => {
    if (/subprotocol/i.test(error.message)) abandon(`the server does not speak ${subprotocol} to this pile`, true);
    else abandon(NETWORK_FAULTS[error.code ?? ''] ?? error.message.trim());
  });
  socket.on('message', (data) => {
    const frame = decodeFrame(String(data));
    if (frame.kind === 'call') {
      const { id, action } = frame;
      const payload = answer(action, asPayload(frame.payload));
      if (payload) send({ kind: 'result', id, payload });
      else send({ kind: 'error', id, code: 'NotImplemented', description: 'This pile does not know that action' });
    } else if (waiting && frame.id === waiting.id) {
      waiting.resolve(frame.kind === 'result' ? asPayload(frame.payload) : undefined);
    }
  });

  return {
    opened: new Promise((resolve) => {
      socket.once('open', () => resolve(true)).once('close', () => resolve(false));
    }),
    closed: new Promise((resolve) => {
      socket.once('close', (closeCode) => {
        hangup ??= { reason: `the connection closed (${closeCode})`, refused: false };
        waiting?.reject(new Error(hangup.reason));
        resolve(hangup);
      });
    }),
    async call(action, payload) {
      if (socket.readyState !== WebSocket.OPEN) throw new Error('the connection is closed');
      const timer = setTimeout(() => abandon(`the server did not answer ${action}`), TIMEOUT_MS);
      try {
        return await new Promise((resolve, reject) => {
          waiting = { id: randomUUID(), resolve, reject };
          send({ kind: 'call', id: waiting.id, action, payload });
        });
      } finally {
        clearTimeout(timer);
        waiting = undefined;
      }
    },
    close() {
      socket.close(1000);
      setTimeout(() => socket.terminate(), CLOSE_TIMEOUT_MS).unref();
    },
  };
}

export function asPayload(value: unknown): Payload {
  return typeof value === 'object' && value !== null ? (value as Payload) : {};
}
