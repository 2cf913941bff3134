import type { Logger } from 'pino';
import type { WebSocket } from 'ws';
import { decodeFrame, encodeFrame, type Frame, type Undecodable } from '../../../wire/ocpp-frames';
import type { PileGate, PilePort, RegisteredPile } from '../port';
import { deviations } from './deviations';
import type { Answer, Dialect, Peer } from './dialect';
import { fieldsOf } from './fields';
import { answerCall } from './incoming';
import { type Outgoing, outgoingCalls } from './outgoing';
import { withoutEchoes, withoutSecrets } from './secrets';

/** With this many calls unanswered we stop reading, so a flood waits in the pile's own socket. */
const MAX_UNANSWERED = 32;
/** A pile that lets this much of our output pile up has stopped reading. */
const MAX_UNSENT_BYTES = 1024 * 1024;
const GOING_AWAY = 1001;
const TRY_AGAIN_LATER = 1013;

export interface ConnectionDeps {
  gate: PileGate;
  dialect: Dialect;
  log: Logger;
}

/**
 * Serves one pile's socket until it closes. Its calls run in order; its replies to ours bypass that queue.
 * Returns a function that closes it once the calls that have arrived are answered.
 */
export function serveConnection(
  deps: ConnectionDeps,
  socket: WebSocket,
  pile: RegisteredPile,
  address: string,
): () => void {
  const { gate, dialect, log } = deps;
  const outgoing = outgoingCalls(socket);
  let peer: Peer;
  let unanswered = 0;
  let wasStoreDown = false;
  let queue = Promise.resolve();

  function enqueue(task: () => Promise<void> | void): void {
    if (++unanswered === MAX_UNANSWERED) socket.pause();
    queue = queue
      .then(task)
      .catch((err) => {
        log.error({ err, pile: pile.code }, 'serving a pile failed');
        socket.terminate();
      })
      .then(() => {
        if (--unanswered === 0 && socket.isPaused) socket.resume();
      });
  }

  function reply(frame: Frame): string {
    const text = encodeFrame(frame);
    if (socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate();
    else socket.send(text);
    return text;
  }

  async function handleFrame(frame: Extract<Frame, { kind: 'call' }> | Undecodable, text: string): Promise<void> {
    // Skip calls once the socket has closed. The pile sends them again on its next socket, and the two must not race.
    if (socket.readyState !== socket.OPEN) return;
    const request = withoutSecrets(text);
    if (frame.kind === 'call') {
      const { action } = frame;
      const { reply: answer, noted, isStoreDown = false } = await answerCall(deps, peer, frame);
      // Hang up while the store stays down: a pile drops a message after a few errors, but keeps it while offline.
      if (isStoreDown && wasStoreDown) return socket.close(TRY_AGAIN_LATER);
      wasStoreDown = isStoreDown;
      const isRoutine = action === 'MeterValues' && answer.kind === 'result' && !noted.length;
      peer.log({ direction: 'in', action, request, reply: reply(answer), deviations: noted, isRoutine });
      peer.ready();
      return;
    }
    const error = dialect.errorFor(frame);
    const sent = error && reply({ kind: 'error', ...error, description: '' });
    peer.log({ direction: 'in', action: '?', request, reply: sent, deviations: [deviations.unreadableFrame] });
  }

  enqueue(async () => {
    const port = await gate.attach(pile, {
      send: (command) => dialect.send(peer, command),
      close: () => socket.terminate(),
    });
    peer = { call: (action, payload) => queue.then(() => callPile(port, outgoing, action, payload)), ...port };
    const noted = socket.protocol ? [] : [deviations.noSubprotocol];
    peer.log({ direction: 'link', action: 'Connected', request: `${address} ${dialect.protocol}`, deviations: noted });
  });

  socket.on('message', (data) => {
    const text = data.toString();
    const frame = decodeFrame(text);
    if (frame.kind === 'result' || frame.kind === 'error') outgoing.receive(frame);
    else enqueue(() => handleFrame(frame, text));
  });

  let failure = '';
  socket.on('error', (error) => {
    failure = error.message;
  });
  socket.on('close', (code) => {
    outgoing.abandon();
    enqueue(() => {
      // There is no peer if attaching failed.
      peer?.log({ direction: 'link', action: 'Disconnected', request: `${code} ${failure}`.trim() });
      peer?.detach();
    });
  });
  return () => enqueue(() => socket.close(GOING_AWAY));
}

async function callPile(port: PilePort, outgoing: Outgoing, action: string, payload: object): Promise<Answer> {
  const reply = await outgoing.call(action, payload);
  const secrets: string[] = [];
  const request = withoutSecrets(JSON.stringify(payload), secrets);
  port.log({
    direction: 'out',
    action,
    request,
    reply: reply && withoutEchoes(withoutSecrets(encodeFrame(reply)), secrets),
  });
  if (!reply) return { kind: 'silence' };
  if (reply.kind === 'error') return { ...reply, description: withoutEchoes(reply.description, secrets) };
  return { kind: 'result', fields: fieldsOf(reply.payload, { parseTime: port.parseTime, note: () => {} }) };
}
