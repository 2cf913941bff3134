import { randomBytes } from 'node:crypto';
import type { Db, Row } from '../../platform/db/database';
import { openOrdersOf, orderOnPile } from '../orders/find';
import { connectorsOf, isDelivering } from '../piles/connectors';
import type { Action, Asking, Objection, RequestFor } from './kind';
import { queueCommand, type Target } from './queue';

export const start: Action<'start'> = {
  queue: async (asking, request) => queueFor(asking, request, await startTarget(asking, request.connector)),
  dispatch: ({ command }) => ({
    send: { action: 'start', connector: stored(command.connector), tag: stored(command.tag) },
  }),
};

export const stop: Action<'stop'> = {
  queue: async (asking, request) => queueFor(asking, request, await chargeTarget(asking, request.connector)),
  dispatch: async ({ db, command }) => ({ send: { action: 'stop', ...(await chargeOf(db, command)) } }),
};

export const chargeNow: Action<'chargeNow'> = {
  async queue(asking, request) {
    const { tx, pile } = asking;
    if (!(await tx.selectFrom('schedules').select('pileId').where('pileId', '=', pile.id).executeTakeFirst())) {
      return { objection: { zh: '此桩没有充电计划', en: 'This pile has no schedule' } };
    }
    const hasCharge = (await openOrdersOn(asking, request.connector)).length > 0;
    return queueFor(asking, request, await (hasCharge ? chargeTarget : startTarget)(asking, request.connector));
  },
  dispatch: async ({ db, pile: { ratedW }, command }) => ({
    send: command.tag
      ? { action: 'startUnlimited', tag: command.tag, connector: stored(command.connector), ratedW }
      : { action: 'liftLimit', ...(await chargeOf(db, command)), ratedW },
  }),
};

async function chargeOf(
  db: Db,
  { pileId, connector, orderId }: Row<'commands'>,
): Promise<{ connector: number; orderId: number; pileRef: string | null }> {
  const order = await orderOnPile(db, pileId, stored(orderId));
  return { connector: stored(connector), orderId: stored(orderId), pileRef: order?.pileRef ?? null };
}

function stored<Value>(value: Value | null): Value {
  if (value === null) throw new Error('A stored command lacks what it needs');
  return value;
}

async function queueFor(
  { tx, pile, by }: Asking,
  request: RequestFor<'start' | 'stop' | 'chargeNow'>,
  target: Target | Objection,
): Promise<Row<'commands'> | Objection> {
  return 'objection' in target ? target : queueCommand(tx, { pileId: pile.id, by }, request, target);
}

async function openOrdersOn({ tx, pile }: Asking, chosen: number | undefined): Promise<Row<'orders'>[]> {
  return (await openOrdersOf(tx, pile.id)).filter(({ connector }) => connector === (chosen ?? connector));
}

async function startTarget(asking: Asking, chosen: number | undefined): Promise<Target | Objection> {
  const sockets = (await connectorsOf(asking.tx, asking.pile.id)).filter(({ number }) => number > 0);
  const ready =
    sockets.find(({ status }) => status === 'pluggedIn') ?? sockets.find(({ status }) => status === 'available');
  const connector = chosen ?? ready?.number ?? 1;
  // An open order alone does not count: its pile may have lost the stop, and a new start is what ends it.
  const isBusy =
    isDelivering(sockets.find(({ number }) => number === connector)?.status) &&
    (await openOrdersOn(asking, connector)).length > 0;
  if (isBusy) return { objection: { zh: '此桩正在充电', en: 'This pile is already charging' } };
  // A start hands the pile a tag that is good for this one charge. Piles take up to 20 characters.
  return { connector, tag: `R${randomBytes(8).toString('hex').toUpperCase()}` };
}

async function chargeTarget(asking: Asking, chosen: number | undefined): Promise<Target | Objection> {
  const [order, another] = await openOrdersOn(asking, chosen);
  if (!order) return { objection: { zh: '此桩没有正在进行的充电', en: 'This pile has no charge in progress' } };
  if (!another) return { connector: order.connector, orderId: order.id };
  return {
    field: 'connector',
    objection: { zh: '有多把枪在充电，请指定枪号', en: 'Several connectors are charging: name one' },
  };
}
