import { randomBytes } from 'node:crypto';
import type { ConnectorStatus } from '../../../contract/piles/piles';
import { fieldRefusal, Refusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import type { RemoteStart, RunningCharge } from '../../protocols/port';
import { openOrdersOf } from '../piles/charging';
import { connectorsOf, isDelivering } from '../piles/connectors';
import { likeliestCards } from './cards/owner-cards';
import type { CommandKinds, Sending } from './kind';
import type { Target } from './queue';
import { queueCommand } from './queue';

export const START_AND_STOP: CommandKinds<'start' | 'stop'> = {
  start: {
    queue: async (change, pile, request) =>
      queueCommand(
        change,
        { pileId: pile.id, by: change.actor.name },
        request,
        await startTarget(change.tx, pile.id, request.connector),
      ),
    dispatch: async (sending) => ({ send: { action: 'start', ...(await remoteStartOf(sending)) } }),
  },
  stop: {
    queue: async (change, pile, request) =>
      queueCommand(
        change,
        { pileId: pile.id, by: change.actor.name },
        request,
        await chargeTarget(change.tx, pile.id, request.connector),
      ),
    dispatch: async ({ db, command }) => ({
      send: { action: 'stop', askedAtMs: command.createdAtMs, ...(await chargeOf(db, command)) },
    }),
  },
};

/** The charge that a queued command is about. */
export async function chargeOf(db: Db, command: Row<'commands'>): Promise<RunningCharge & { hasEnded: boolean }> {
  const orderId = stored(command.orderId);
  const order = await db
    .selectFrom('orders')
    .select(['pileRef', 'endedBy'])
    .where('id', '=', orderId)
    .executeTakeFirst();
  return {
    connector: stored(command.connector),
    orderId,
    pileRef: order?.pileRef ?? null,
    hasEnded: order?.endedBy === 'pile',
  };
}

export async function remoteStartOf({ db, zone, pile, command }: Sending): Promise<RemoteStart> {
  const ownerCards = await likeliestCards(db, zone, pile);
  return { connector: stored(command.connector), tag: stored(command.tag), ownerCards };
}

export function isRemoteStartTag(tag: string): boolean {
  return /^R[0-9A-F]{16}$/.test(tag);
}

/**
 * Whether an open order will draw nothing until its connector is started. Its pile may have lost the stop. One that names
 * its charges may also open them as the plug goes in, before anyone has allowed them.
 */
export function awaitsStart(order: Row<'orders'>, status: ConnectorStatus | undefined): boolean {
  if (status === 'available') return true;
  if (order.pileRef === null) return status === 'pluggedIn';
  const wasRefused = /"card(Missing|Refused)"/.test(order.notedFlags);
  if (status === 'paused') return wasRefused && order.energyWh === 0;
  return (status ?? 'pluggedIn') === 'pluggedIn' && (wasRefused || order.startMethod === 'plug');
}

function stored<Value>(value: Value | null): Value {
  if (value === null) throw new Error('A stored command lacks what it needs');
  return value;
}

/** With no connector chosen, those of the whole pile. */
export async function openOrdersOn(db: Db, pileId: number, chosen: number | undefined): Promise<Row<'orders'>[]> {
  return (await openOrdersOf(db, pileId)).filter(({ connector }) => connector === (chosen ?? connector));
}

/** The connector on which to start, and the tag to start it with. */
export async function startTarget(db: Db, pileId: number, chosen: number | undefined): Promise<Target> {
  const sockets = (await connectorsOf(db, pileId)).filter(({ number }) => number > 0);
  const ready =
    sockets.find(({ status }) => status === 'pluggedIn') ?? sockets.find(({ status }) => status === 'available');
  const connector = chosen ?? ready?.number ?? 1;
  // An open order alone does not make a connector busy: its pile may have lost the stop, and a new start ends it.
  const status = sockets.find(({ number }) => number === connector)?.status;
  const isBusy =
    isDelivering(status) && (await openOrdersOn(db, pileId, connector)).some((order) => !awaitsStart(order, status));
  if (isBusy) throw new Refusal(409, 'charging', { zh: '此桩正在充电', en: 'This pile is already charging' });
  // A start hands the pile a tag that is good for this one charge. Piles take up to 20 characters.
  return { connector, tag: `R${randomBytes(8).toString('hex').toUpperCase()}` };
}

/** The charge in progress that a command is meant for. */
export async function chargeTarget(db: Db, pileId: number, chosen: number | undefined): Promise<Target> {
  const [order, another] = await openOrdersOn(db, pileId, chosen);
  if (!order)
    throw new Refusal(409, 'notCharging', { zh: '此桩没有正在进行的充电', en: 'This pile has no charge in progress' });
  if (!another) return { connector: order.connector, orderId: order.id };
  throw fieldRefusal('connector', 'required', {
    zh: '有多把枪在充电，请指定枪号',
    en: 'Several connectors are charging: name one',
  });
}
