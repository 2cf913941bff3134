import type { Logger } from 'pino';
import type { Frame } from '../../../wire/ocpp-frames';
import { isOutage } from '../port';
import { type Deviation, deviations } from './deviations';
import type { Dialect, Peer } from './dialect';
import { fieldsOf } from './fields';

type Call = Extract<Frame, { kind: 'call' }>;

const MAX_NOTES = 10;
/** A long list may depart from the standard in every item, and comparing all those notes would be most of its cost. */
const MAX_COMPARED = 1000;

/** Runs one of a pile's calls. It gets an error only if we do not know the action, or could not store it. */
export async function answerCall(
  { dialect, log }: { dialect: Dialect; log: Logger },
  pile: Peer,
  { id, action, payload }: Call,
): Promise<{ reply: Frame; noted: Deviation[]; isStoreDown?: boolean }> {
  const handler = dialect.handlers.get(action);
  if (!handler) {
    const code = dialect.unsupported.includes(action) ? 'NotSupported' : 'NotImplemented';
    return { reply: { kind: 'error', id, code, description: '' }, noted: [deviations.unknownAction] };
  }

  const noted: Deviation[] = [];
  let compared = 0;
  const note = (deviation: Deviation): void => {
    if (++compared > MAX_COMPARED) return;
    if (noted.length < MAX_NOTES && !noted.some(({ en }) => en === deviation.en)) noted.push(deviation);
  };
  try {
    const message = fieldsOf(payload, { parseTime: pile.parseTime, note }, handler.known);
    return { reply: { kind: 'result', id, payload: await handler.run(pile, message) }, noted };
  } catch (err) {
    log.error({ err, action }, 'a pile message could not be stored');
    const reply: Frame = { kind: 'error', id, code: 'InternalError', description: 'Not stored; send it again' };
    return { reply, noted, isStoreDown: isOutage(err) };
  }
}
