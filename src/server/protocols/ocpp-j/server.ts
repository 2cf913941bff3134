import { once } from 'node:events';
import { type IncomingMessage, type Server, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Logger } from 'pino';
import { type WebSocket, WebSocketServer } from 'ws';
import type { PileGate } from '../port';
import { serveConnection } from './connection';
import type { Dialect } from './dialect';
import { basicAuthKey, chooseProtocol, codeInUrl, isAuthentic, whyRefused } from './handshake';
import { watchLiveness } from './liveness';

const MAX_FRAME_BYTES = 1024 * 1024;
const PROTOCOL_ERROR = 1002;
/** How long a shutdown waits for piles to take their last answers and hang up. */
const DRAIN_MS = 5000;

export interface OcppOptions {
  gate: PileGate;
  dialects: Dialect[];
  log: Logger;
  /** zlib keeps a large state per socket, so by default it is offered only where the standard requires it. */
  compression: boolean | undefined;
  /** The pile's own address, also when it comes through a proxy. */
  addressOf(request: IncomingMessage): string;
}

/**
 * Answers piles' WebSocket upgrades on an HTTP server. Returns a function that answers the calls that have arrived, and
 * closes the sockets.
 */
export function serveOcpp(server: Server, options: OcppOptions): () => Promise<void> {
  const { gate, dialects, log, compression, addressOf } = options;
  const chosen = new WeakMap<IncomingMessage, Dialect>();
  const closers = new WeakMap<WebSocket, () => void>();
  const socketServer = (perMessageDeflate: boolean): WebSocketServer =>
    new WebSocketServer({
      noServer: true,
      maxPayload: MAX_FRAME_BYTES,
      perMessageDeflate,
      // `serveConnection` answers pings, so that a flood of them waits like any other.
      autoPong: false,
      // Chinese firmware puts GBK into vendor names, and a bad optional part must not cost the connection.
      skipUTF8Validation: true,
      handleProtocols: (_offered, request) => chosen.get(request)?.protocol ?? false,
    });
  const [plain, compressing] = [socketServer(false), socketServer(true)];
  const spoken = dialects.map(({ protocol }) => protocol);

  async function upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): Promise<void> {
    const code = codeInUrl(request.url ?? '');
    const address = addressOf(request);
    const pile = code ? await gate.find(code) : undefined;
    const protocol = chooseProtocol(pile?.protocol, request.headers['sec-websocket-protocol'], spoken);
    if (!pile) {
      if (code)
        gate.turnAway({
          code,
          protocol: protocol ?? null,
          address,
          key: basicAuthKey(code, request.headers.authorization),
        });
      return refuse(stream, 404);
    }
    if (!isAuthentic(pile, request.headers.authorization)) {
      gate.noteRefusal({ pileId: pile.id, why: whyRefused(pile, request.headers.authorization), address });
      return refuse(stream, 401);
    }

    const dialect = dialects.find((each) => each.protocol === protocol);
    if (dialect) chosen.set(request, dialect);
    // `ws` takes an empty header for a broken one.
    if (!request.headers['sec-websocket-protocol']?.trim()) delete request.headers['sec-websocket-protocol'];

    const sockets = (compression ?? dialect?.wantsCompression) ? compressing : plain;
    sockets.handleUpgrade(request, stream, head, (socket) => {
      if (dialect) {
        watchLiveness(socket);
        closers.set(socket, serveConnection({ gate, dialect, log }, socket, pile, address));
      } else {
        gate.noteRefusal({ pileId: pile.id, why: 'wrongProtocol', address });
        // With no version in common, the standard has us finish the handshake and then close.
        socket.on('error', () => socket.terminate()).close(PROTOCOL_ERROR, 'No OCPP version in common');
      }
    });
  }

  server.on('upgrade', (request, stream, head) => {
    stream.on('error', () => stream.destroy());
    upgrade(request, stream, head).catch((err) => {
      log.error({ err }, 'admitting a pile failed');
      refuse(stream, 503);
    });
  });

  async function close(sockets: WebSocketServer): Promise<void> {
    const closed = once(sockets, 'close');
    sockets.close();
    for (const socket of sockets.clients) closers.get(socket)?.();
    const deadline = setTimeout(() => {
      for (const socket of sockets.clients) socket.terminate();
    }, DRAIN_MS);
    await closed;
    clearTimeout(deadline);
  }
  return async () => void (await Promise.all([close(plain), close(compressing)]));
}

function refuse(stream: Duplex, status: number): void {
  const challenge = status === 401 ? 'WWW-Authenticate: Basic realm="ocpp"\r\n' : '';
  stream.once('finish', () => stream.destroy());
  stream.end(
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${challenge}Connection: close\r\nContent-Length: 0\r\n\r\n`,
  );
}
