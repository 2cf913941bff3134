import type { Text } from '../../../contract/kernel/text';
import type { Message } from '../../../wire/ykc-fields';
import type { ReceivedFrame, YkcFrame } from '../../../wire/ykc-frames';
import type { Exchange, PilePort, RegisteredPile } from '../port';

const REPLY_WITHIN_MS = 30_000;

/** The ways in which piles depart from the protocol, in words for the message log. */
export const deviations = {
  encrypted: { zh: '报文已加密，无法读取', en: 'The frame is encrypted, and cannot be read' },
  otherPile: { zh: '报文不属于在此连接上登录的桩，已忽略', en: 'The frame names no pile that logged in here' },
  unknownType: { zh: '不支持的帧类型，已跳过', en: 'This type of frame is not supported' },
  tooShort: { zh: '报文长度不足，已忽略', en: 'The body is too short, and was ignored' },
  unknownLayout: { zh: '交易记录的长度不属于任何已知格式', en: 'The record has a length that no known layout has' },
  metersDisagree: {
    zh: '电表起止值之差与总电量不符，以总电量为准',
    en: 'The meter readings disagree with the total, which stands',
  },
  bandsDisagree: {
    zh: '各时段电量之和与总电量不符，已改按时间分摊',
    en: 'The bands do not add up to the total, and were ignored',
  },
  passwordIgnored: { zh: '平台不保存卡密码，未校验', en: 'Cards have no passwords here, so this one was not checked' },
} satisfies Record<string, Text>;

/** What a gun last said on this connection. */
export interface Gun {
  /** Its status as stored, so that the same one is not stored every 15 seconds. */
  condition?: string;
  /** Whether it was last stored as having no fault. */
  isSound?: boolean;
  /** The serial of the charge in progress. */
  charging?: string | undefined;
  /** When its last realtime frame was handled, by `performance.now()`. */
  reportedAtMs?: number;
  heartbeatFault?: number;
}

/** One logged-in pile, as a handler sees it. */
export interface Session {
  code: string;
  ratedW: number;
  port: PilePort;
  isAc: boolean;
  loggedInAtMs: number;
  hasEnded(): boolean;
  guns: Map<number, Gun>;
  /** The number of the billing model that the pile holds, once it has said so. */
  model: string | undefined;
  /** When each periodic task, such as setting the clock, was last done. */
  doneAtMs: Map<string, number>;
  /** Answers a frame, and returns the answer as the log shows it. */
  reply<Values>(to: ReceivedFrame, message: Message<Values>, values: Partial<Values>): string;
  /** Sends a frame without waiting for an answer. */
  tell<Values>(message: Message<Values>, values: Partial<Values>): void;
  /** Resolves to undefined when no answer came. Piles mangle sequence numbers, so answers are known by content. */
  ask<Values, Answer>(
    message: Message<Values>,
    values: Partial<Values>,
    answer: Message<Answer>,
    fits?: (answer: Answer) => boolean,
  ): Promise<Answer | undefined>;
  /** Returns whether the frame was an answer that `ask` was waiting for. */
  receive(frame: ReceivedFrame): boolean;
  logRaw(frame: ReceivedFrame, deviation: Text): void;
  end(): void;
}

const UNLOGGED = ['user', 'password', 'vin', 'reversedVin'];

/** A body as the log shows it. */
export function shown(values: unknown): string {
  const body: Record<string, unknown> = { ...(values as object) };
  for (const name of UNLOGGED) if (body[name]) body[name] = '****';
  if (Array.isArray(body.slots)) body.slots = body.slots.join('');
  return JSON.stringify(body);
}

export function openSession(pile: RegisteredPile, port: PilePort, write: (frame: YkcFrame) => void): Session {
  const { code, ratedW } = pile;
  /** One function for each open `ask`. It takes a frame that is its answer, or gives up when called with undefined. */
  const waiting = new Set<(frame: ReceivedFrame | undefined) => boolean>();
  let [ownSequence, isOver] = [0, false];

  function send<Values>(sequence: number, message: Message<Values>, values: Partial<Values>): string {
    write({ sequence, type: message.type, body: message.encode({ ...values, pile: code }) });
    return shown(values);
  }

  return {
    code,
    ratedW,
    port,
    isAc: true,
    loggedInAtMs: Date.now(),
    hasEnded: () => isOver,
    guns: new Map(),
    model: undefined,
    doneAtMs: new Map(),
    reply: ({ sequence }, message, values) => send(sequence, message, values),
    tell(message, values) {
      port.log({ direction: 'out', action: message.name, request: send(ownSequence++, message, values) });
    },
    ask(message, values, answer, fits = () => true) {
      if (isOver) return Promise.resolve(undefined);
      const request = send(ownSequence++, message, values);
      return new Promise((resolve) => {
        const timer = setTimeout(take, REPLY_WITHIN_MS, undefined);
        function take(frame: ReceivedFrame | undefined): boolean {
          const answered = frame?.type === answer.type && !frame.isEncrypted ? answer.decode(frame.body) : undefined;
          if (frame && !(answered && fits(answered))) return false;
          clearTimeout(timer);
          waiting.delete(take);
          port.log({ direction: 'out', action: message.name, request, reply: answered && shown(answered) });
          resolve(answered);
          return true;
        }
        waiting.add(take);
      });
    },
    // Try the newest question first: an older one of the same kind is one that the pile never answered.
    receive: (frame) => [...waiting].reverse().some((take) => take(frame)),
    logRaw({ type, body }, deviation) {
      const action = `0x${type.toString(16).padStart(2, '0').toUpperCase()}`;
      port.log({ direction: 'in', action, request: body.toString('hex'), deviations: [deviation] });
    },
    end() {
      isOver = true;
      for (const take of waiting) take(undefined);
      port.log({ direction: 'link', action: 'Disconnected' });
      port.detach();
    },
  };
}

export function gunOf({ guns }: Session, number: number): Gun {
  const gun = guns.get(number) ?? {};
  guns.set(number, gun);
  return gun;
}

/** Whether a periodic task is due, in which case it counts as done now. */
export function isDue({ doneAtMs }: Session, task: string, everyMs: number): boolean {
  if (Date.now() - (doneAtMs.get(task) ?? 0) < everyMs) return false;
  doneAtMs.set(task, Date.now());
  return true;
}

/** What a handler leaves for the log. Null keeps the frame out of it. */
export type Handled = Pick<Exchange, 'reply' | 'deviations' | 'isRoutine'> | null;
