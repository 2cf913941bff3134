import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { WebSocket } from 'ws';
import { addDays, dayOf, instantAt } from '../../calendar/business-time';
import { minuteOf } from '../../calendar/time-of-day';
import type { InputOf } from '../../contract/kernel/endpoint';
import { listOrders, type Order } from '../../contract/orders/orders';
import { editCard } from '../../contract/owners/cards';
import { editOwner } from '../../contract/owners/owners';
import { editPile } from '../../contract/piles/piles';
import { listTariffs } from '../../contract/tariffs/tariffs';
import type { Client, TestServer } from './test-server';

const ZONE = 'Asia/Shanghai';
export const TEST_KEY = 'a-key-of-twenty-char';
export const TEST_DAY = addDays(dayOf(Date.now(), ZONE), -4);

/** A China clock time on `TEST_DAY`, as a pile would send it. Hours past 24 run into the next day. */
export function at(clock: string): string {
  return new Date(instantAt(TEST_DAY, minuteOf(clock), ZONE)).toISOString();
}

export interface TestPile {
  id: number;
  code: string;
  ownerId: number;
  cardId: number;
  tag: string;
}

let serial = 0;

export function restartNumbering(): void {
  serial = 0;
}

/** Registers an 11 kW pile on the Hubei example, with an owner and that owner's card. */
export async function addPile(client: Client, fields: Partial<InputOf<typeof editPile>> = {}): Promise<TestPile> {
  const number = String(++serial).padStart(4, '0');
  const { departmentId } = fields;
  const owner = await client.call(editOwner, { name: `车主${number}`, phone: `1390000${number}`, departmentId });
  const tag = `CARD${number}`;
  const card = await client.call(editCard, { tag, ownerId: owner.id });
  const tariffId = (await client.call(listTariffs, { name: '湖北' })).list[0]?.id;
  const pile = {
    code: `HP${number}`,
    protocol: 'ocpp1.6',
    ratedKw: 11,
    password: TEST_KEY,
    ownerId: owner.id,
    tariffId,
    ...fields,
  } as const;
  const { id } = await client.call(editPile, pile);
  return { id, code: pile.code, ownerId: owner.id, cardId: card.id, tag };
}

/** A pile's orders, oldest first. */
export async function ordersOf(client: Client, { code }: Pick<TestPile, 'code'>): Promise<Order[]> {
  return (await client.call(listOrders, { pileCode: code, sortBy: 'startedAt', pageSize: 1000 })).list;
}

type Payload = Record<string, unknown>;

/** An OCPP 1.6 socket that checks nothing, so that a test can send what real chargers send. */
export interface TestLink {
  socket: WebSocket;
  /** The server's calls so far. */
  received: { action: string; payload: Payload }[];
  /** Answers by action; anything else is Accepted. `null` leaves a call unanswered. */
  answers: Record<string, Payload | null>;
  /** Rejects with the error code when the call is not confirmed. */
  call(action: string, payload: unknown): Promise<Payload>;
  /** Resolves to the transaction id. */
  start(timestamp: string, meterStart: number, extra?: Payload): Promise<number>;
  sample(transactionId: number | undefined, timestamp: string, ...sampledValue: Payload[]): Promise<unknown>;
  stop(transactionId: number, timestamp: string, meterStop: number, extra?: Payload): Promise<unknown>;
  /** A start and its stop. Resolves to the order's id. */
  charge(from: string, to: string, energyWh: number): Promise<number>;
}

export async function dial(
  server: Pick<TestServer, 'url'>,
  pile: Pick<TestPile, 'code' | 'tag'>,
  { path = `/ocpp/${pile.code}`, user = pile.code, key = TEST_KEY as string | Buffer, offer = ['ocpp1.6'] } = {},
): Promise<TestLink> {
  const authorization = `Basic ${Buffer.concat([Buffer.from(`${user}:`), Buffer.from(key)]).toString('base64')}`;
  const socket = new WebSocket(server.url.replace('http', 'ws') + path, offer, { headers: { authorization } });
  const waiting = new Map<string, (frame: unknown[]) => void>();

  const link: TestLink = {
    socket,
    received: [],
    answers: {},
    call: (action, payload) =>
      new Promise((resolve, reject) => {
        const id = randomUUID();
        waiting.set(id, ([type, , body]) => (type === 3 ? resolve(body as Payload) : reject(new Error(String(body)))));
        socket.send(JSON.stringify([2, id, action, payload]), (error) => error && reject(error));
      }),
    start: async (timestamp, meterStart, extra) =>
      Number(
        (await link.call('StartTransaction', { connectorId: 1, idTag: pile.tag, meterStart, timestamp, ...extra }))
          .transactionId,
      ),
    sample: (transactionId, timestamp, ...sampledValue) =>
      link.call('MeterValues', { connectorId: 1, transactionId, meterValue: [{ timestamp, sampledValue }] }),
    stop: (transactionId, timestamp, meterStop, extra) =>
      link.call('StopTransaction', { transactionId, meterStop, timestamp, ...extra }),
    async charge(from, to, energyWh) {
      const id = await link.start(from, 1000);
      await link.stop(id, to, 1000 + energyWh);
      return id;
    },
  };

  socket.on('message', (data) => {
    const frame = JSON.parse(data.toString());
    const [type, id, action, payload] = frame;
    if (type !== 2) return waiting.get(id)?.(frame);
    link.received.push({ action, payload });
    const answer = action in link.answers ? link.answers[action] : { status: 'Accepted' };
    if (answer) socket.send(JSON.stringify([3, id, answer]));
  });
  socket.on('close', () => {
    for (const settle of waiting.values()) settle([4, '', 'closed']);
  });
  await once(socket, 'open');
  socket.on('error', () => socket.terminate());
  return link;
}
