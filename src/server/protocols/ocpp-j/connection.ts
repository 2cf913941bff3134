import type { Logger } from 'pino';
import type { WebSocket } from 'ws';
import { decodeFrame, encodeFrame, type Frame, type Undecodable } from '../../../wire/ocpp-frames';
import { inboxOf } from '../inbox';
import type { PileGate, PilePort, RegisteredPile } from '../port';
import { deviations } from './deviations';
import type { Answer, Dialect, Peer } from './dialect';
import { fieldsOf } from './fields';
import { answerCall } from './incoming';
import { type Outgoing, outgoingCalls } from './outgoing';
import { withoutEchoes, withoutSecrets } from './secrets';

/** A frame weighs as much in the inbox as one message for each of these that it has begun. */
const BYTES_PER_WEIGHT = 8192;
/** More than the message log keeps of a frame. */
const EXCERPT_LENGTH = 4096;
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
  let wasStoreDown = false;
  const inbox = inboxOf(socket, (err) => {
    log.error({ err, pile: pile.code }, 'serving a pile failed');
    socket.terminate();
  });

  function reply(frame: Frame): string {
    const text = encodeFrame(frame);
    if (socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate();
    else socket.send(text);
    return text;
  }

  async function handleFrame(frame: Extract<Frame, { kind: 'call' }> | Undecodable, text: string): Promise<void> {
    // Skip calls once the socket has closed. The pile sends them again on its next socket, and the two must not race.
    if (socket.readyState !== socket.OPEN) return;
    const request = withoutSecrets(frame.kind === 'tooManyParts' ? text.slice(0, EXCERPT_LENGTH) : text);
    if (frame.kind === 'call') {
      const { action } = frame;
      const { reply: answer, noted, isStoreDown = false } = await answerCall(deps, peer, frame);
      // Hang up while the store stays down: a pile drops a message after a few errors, but keeps it while offline.
      if (isStoreDown && wasStoreDown) return socket.close(TRY_AGAIN_LATER);
      wasStoreDown = isStoreDown;
      const isRoutine = dialect.carriesOnlyReadings(frame) && answer.kind === 'result' && !noted.length;
      peer.log({ direction: 'in', action, request, reply: reply(answer), deviations: noted, isRoutine });
      peer.ready();
      return;
    }
    const error = dialect.errorFor(frame);
    const deviation = frame.kind === 'tooManyParts' ? deviations.tooManyParts : deviations.unreadableFrame;
    const description = frame.kind === 'tooManyParts' ? deviation.en : '';
    const sent = error && reply({ kind: 'error', ...error, description });
    peer.log({ direction: 'in', action: '?', request, reply: sent, deviations: [deviation] });
  }

  inbox.add(async () => {
    const port = await gate.attach(pile, {
      send: (command, traits) => dialect.send(peer, command, traits),
      close: () => socket.terminate(),
    });
    peer = { call: (action, payload) => inbox.done().then(() => callPile(port, outgoing, action, payload)), ...port };
    const noted = socket.protocol ? [] : [deviations.noSubprotocol];
    peer.log({ direction: 'link', action: 'Connected', request: `${address} ${dialect.protocol}`, deviations: noted });
  });

  socket.on('message', (data) => {
    const text = data.toString();
    const frame = decodeFrame(text);
    const weight = Math.ceil(text.length / BYTES_PER_WEIGHT) || 1;
    if (frame.kind !== 'result' && frame.kind !== 'error') return inbox.add(() => handleFrame(frame, text), weight);
    outgoing.receive(frame);
    inbox.add(undefined, weight);
  });
  socket.on('pong', () => inbox.add());
  socket.on('ping', (data) => {
    const pong = (): void => (socket.bufferedAmount > MAX_UNSENT_BYTES ? socket.terminate() : socket.pong(data));
    if (inbox.isFull()) return inbox.add(pong);
    // At once, or a pile whose call waits for a slow store would take the connection for dead.
    pong();
    inbox.add();
  });

  let failure = '';
  socket.on('error', (error) => {
    failure = error.message;
  });
  socket.on('close', (code) => {
    outgoing.abandon();
    inbox.hurry();
    inbox.add(() => {
      // There is no peer if attaching failed.
      peer?.log({ direction: 'link', action: 'Disconnected', request: `${code} ${failure}`.trim() });
      peer?.detach();
    });
  });
  return () => {
    inbox.hurry();
    inbox.add(() => socket.close(GOING_AWAY));
  };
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
