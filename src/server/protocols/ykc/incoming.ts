import { DAY_MS, MINUTE_MS } from '../../../calendar/business-time';
import type { BodyOf, Message } from '../../../wire/ykc-fields';
import type { ReceivedFrame } from '../../../wire/ykc-frames';
import * as ykc from '../../../wire/ykc-messages';
import { answerCard } from './cards';
import { resendWorkLimits, setClock } from './commands';
import { checkModel, pushModelIfStale, sendModel } from './prices';
import { storeRealtime } from './realtime';
import { storeRecord } from './records';
import { deviations, gunOf, type Handled, isDue, type Session, shown } from './session';

type Handler = (session: Session, frame: ReceivedFrame) => Promise<void>;

const WITH_SERIAL = [ykc.realtime.type, ykc.remoteStartReply.type, ...ykc.RECORD_TYPES];

/** The pile that a frame is from. Its code comes first, or right after a serial. */
export function codeIn({ type, body }: ReceivedFrame): string {
  const from = WITH_SERIAL.includes(type) ? 16 : 0;
  return body.toString('hex', from, from + 7).toUpperCase();
}

function on<Values>(
  message: Message<Values>,
  run: (session: Session, values: Values, frame: ReceivedFrame) => Promise<Handled> | Handled,
): [number, Handler] {
  return [
    message.type,
    async (session, frame) => {
      const values = message.decode(frame.body);
      if (!values) return session.logRaw(frame, deviations.tooShort);
      const handled = await run(session, values, frame);
      if (handled) session.port.log({ direction: 'in', action: message.name, request: shown(values), ...handled });
    },
  ];
}

const HANDLERS = new Map<number, Handler>([
  on(ykc.login, answerLogin),
  on(ykc.heartbeat, answerHeartbeat),
  on(ykc.modelCheck, checkModel),
  on(ykc.modelRequest, sendModel),
  on(ykc.realtime, storeRealtime),
  on(ykc.cardStart, answerCard),
  ...ykc.RECORD_TYPES.map((type): [number, Handler] => [type, storeRecord]),
  // Answers that come after we stopped waiting, such as a start's second one, once the plug has gone in.
  on(ykc.remoteStartReply, () => ({})),
  on(ykc.remoteStopReply, () => ({})),
  on(ykc.setModelReply, () => ({})),
  on(ykc.setClockReply, () => ({})),
  on(ykc.setWorkLimitsReply, () => ({})),
  on(ykc.rebootReply, () => ({})),
  on(ykc.updateFirmwareReply, async ({ port }, { failure }) => {
    const detail = failure ? (FIRMWARE_FAILURES[failure] ?? String(failure)) : 'Success';
    await port.fileTransfer({ kind: 'firmware', stage: failure ? 'failed' : 'installing', detail, commandId: null });
    return {};
  }),
]);

const FIRMWARE_FAILURES = ['', 'WrongPileCode', 'WrongModel', 'DownloadTimedOut'];

export async function answer(session: Session, frame: ReceivedFrame): Promise<void> {
  const handler = HANDLERS.get(frame.type);
  if (frame.isEncrypted || !handler) {
    return session.logRaw(frame, frame.isEncrypted ? deviations.encrypted : deviations.unknownType);
  }
  await handler(session, frame);
}

async function answerLogin(session: Session, hello: BodyOf<typeof ykc.login>, frame: ReceivedFrame): Promise<Handled> {
  const { port } = session;
  session.isAc = hello.isAc !== 0;
  session.loggedInAtMs = Date.now();
  session.guns.clear();
  await port.boot({ firmware: hello.firmware || null, iccid: hello.sim });
  const limits = await port.workLimits();
  const reply = session.reply(frame, ykc.loginReply, { refused: 0 });

  if (isDue(session, 'greeting', MINUTE_MS)) {
    session.doneAtMs.set('clock', Date.now()).set('prices', Date.now());
    void setClock(session);
    resendWorkLimits(session, limits);
  }
  port.ready();
  return { reply };
}

async function answerHeartbeat(
  session: Session,
  { gun, faulted }: BodyOf<typeof ykc.heartbeat>,
  frame: ReceivedFrame,
): Promise<Handled> {
  const reply = session.reply(frame, ykc.heartbeatReply, { gun });
  // Ask for realtime data when a gun is new or its fault flag changes. An idle gun reports only every five minutes, and
  // a heartbeat does not say what is wrong.
  const state = gunOf(session, gun || 1);
  const isNews = !state.condition || faulted !== (state.heartbeatFault ?? 0);
  if (isNews && faulted !== state.heartbeatFault) session.tell(ykc.readRealtime, { gun: gun || 1 });
  state.heartbeatFault = faulted;

  if (isDue(session, 'clock', DAY_MS)) void setClock(session);
  if (isDue(session, 'prices', MINUTE_MS)) await pushModelIfStale(session);
  // Log a heartbeat only now and then: six a minute would push everything else out of the message log.
  return isDue(session, 'heartbeat', 5 * MINUTE_MS) ? { reply } : null;
}
