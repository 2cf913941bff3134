import type { Undecodable } from '../../../wire/ocpp-frames';
import type { CommandOutcome, DeviceTraits, PileCommand, PilePort, RegisteredPile } from '../port';
import type { Fields } from './fields';

/** What differs between the OCPP versions. Sockets, framing, ordering and timeouts are shared. */
export interface Dialect {
  /** Also its WebSocket subprotocol. */
  protocol: RegisteredPile['protocol'];
  handlers: ReadonlyMap<string, Handler>;
  /** Actions that the standard has and we do not take, which get NotSupported instead of NotImplemented. */
  unsupported: readonly string[];
  /** The error for a frame that cannot be read, if it gets one. */
  errorFor(frame: Undecodable): { id: string; code: string } | undefined;
  /** Whether a call is one of a charge's regular readings, and says nothing else. */
  carriesOnlyReadings(call: { action: string; payload: unknown }): boolean;
  /** Whether its standard requires a server to offer WebSocket compression. */
  wantsCompression: boolean;
  send(peer: Peer, command: PileCommand, traits: DeviceTraits): Promise<CommandOutcome>;
}

/** A connected pile, as a handler sees it. */
export interface Peer extends PilePort {
  /** Calls the pile. Calls made while handling one of its own go out after our reply. */
  call(action: string, payload: object): Promise<Answer>;
}

export type Answer =
  { kind: 'result'; fields: Fields } | { kind: 'error'; code: string; description: string } | { kind: 'silence' };

export interface Handler {
  /** The fields that the standard gives this message. Others are noted as deviations. */
  known: readonly string[];
  run(pile: Peer, message: Fields): Promise<object>;
}

/** Declares a handler. `Request` and `Response` are the standard's types, which keep field names and replies right. */
export function handle<Request, Response extends object>(
  known: readonly (keyof Request & string)[],
  run: (pile: Peer, message: Fields<keyof Request & string>) => Promise<Response>,
): Handler {
  return { known, run };
}

/** Reads the answer to a call whose result is a `status`. */
export function outcomeOf(answer: Answer): CommandOutcome {
  if (answer.kind === 'silence') return { status: 'unknown' };
  if (answer.kind === 'error') {
    const detail = [answer.code, answer.description].filter(Boolean).join(': ');
    return { status: 'rejected', detail: detail.replaceAll('\0', '').slice(0, 200) };
  }
  const status = answer.fields.text('status', 50);
  if (status === null) return { status: 'unknown' };
  return status.toLowerCase() === 'accepted' ? { status: 'accepted' } : { status: 'rejected', detail: status };
}
