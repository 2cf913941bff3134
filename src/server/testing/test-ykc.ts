import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { vi } from 'vitest';
import type { InputOf } from '../../contract/kernel/endpoint';
import { editCard } from '../../contract/owners/cards';
import type { editPile } from '../../contract/piles/piles';
import type { Message } from '../../wire/ykc-fields';
import { type CrcOrder, encodeYkcFrame, frameReader, type ReceivedFrame } from '../../wire/ykc-frames';
import * as ykc from '../../wire/ykc-messages';
import { addPile, at, type TestPile } from './test-pile';
import type { Client, TestServer } from './test-server';

let count = 0;

/** Registers a pile of any protocol, with a card that a YKC pile can read too. */
export async function addPileOf(
  client: Client,
  protocol: InputOf<typeof editPile>['protocol'],
  fields: Partial<InputOf<typeof editPile>> = {},
): Promise<TestPile> {
  const number = String(++count).padStart(4, '0');
  const own = protocol === 'ykc' ? { code: `0042010000${number}`, password: undefined } : {};
  const pile = await addPile(client, { protocol, ...own, ...fields });
  const tag = `D14B${number}`;
  return { ...pile, tag, cardId: (await client.call(editCard, { tag, ownerId: pile.ownerId })).id };
}

/** A China clock time on the test day, as a YKC pile's clock shows it. */
export function clockAt(clock: string): string {
  return new Date(Date.parse(at(clock)) + 8 * 3_600_000).toISOString().slice(0, -1);
}

/** A YKC socket that answers nothing by itself, so that a test can send what real piles send. */
export interface YkcLink {
  socket: Socket;
  /** What the server has sent, less what `next` has taken. */
  received: ReceivedFrame[];
  frame<Values>(message: Message<Values>, values?: Partial<Values>): Buffer;
  send<Values>(message: Message<Values>, values?: Partial<Values>): void;
  next<Values>(message: Message<Values>): Promise<Values>;
  ask<Values, Answer>(message: Message<Values>, values: Partial<Values>, answer: Message<Answer>): Promise<Answer>;
  /** Resolves once all that was sent before has been handled. */
  settled(): Promise<unknown>;
}

export async function openYkc({ app }: TestServer, code: string, order: CrcOrder = 'lowFirst'): Promise<YkcLink> {
  const socket = connect({ host: '127.0.0.1', port: app.ykcPort() ?? 0, noDelay: true });
  const reader = frameReader();
  const link: YkcLink = {
    socket,
    received: [],
    frame: ({ type, encode }, values) =>
      encodeYkcFrame({ sequence: 0xe791, type, body: encode({ pile: code, ...values } as never) }, order),
    send: (message, values) => void socket.write(link.frame(message, values)),
    next: ({ type, name, decode }) =>
      vi.waitFor(
        () => {
          const index = link.received.findIndex((frame) => frame.type === type);
          const values = index < 0 ? undefined : decode(link.received.splice(index, 1)[0]?.body ?? Buffer.alloc(0));
          if (!values) throw new Error(`No ${name} came`);
          return values;
        },
        { timeout: 20_000, interval: 5 },
      ),
    ask(message, values, answer) {
      link.send(message, values);
      return link.next(answer);
    },
    settled: () => link.ask(ykc.modelCheck, {}, ykc.modelCheckReply),
  };
  socket.on('data', (chunk: Buffer) => link.received.push(...reader.push(chunk)));
  await once(socket, 'connect');
  socket.on('error', () => socket.destroy());
  return link;
}

export async function logInYkc(server: TestServer, { code }: Pick<TestPile, 'code'>): Promise<YkcLink> {
  const link = await openYkc(server, code);
  await link.ask(ykc.login, { isAc: 1, guns: 1, version: 16, firmware: '1.0.0' }, ykc.loginReply);
  return link;
}
