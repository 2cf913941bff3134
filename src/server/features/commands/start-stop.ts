import type { Db, Row } from '../../platform/db/database';
import type { RemoteStart, RunningCharge } from '../../protocols/port';
import { openOrdersOf } from '../piles/charging';
import { chargeTarget, startTarget } from './abilities';
import { likeliestCards } from './cards/owner-cards';
import type { CommandKinds, Sending } from './kind';
import { queueOnce } from './queue';

export const START_AND_STOP: CommandKinds<'start' | 'stop'> = {
  start: {
    queue: async (change, pile, request) =>
      queueOnce(change, pile, request, await startTarget(change.tx, pile.id, request.connector)),
    dispatch: async (sending) => ({ send: { action: 'start', ...(await remoteStartOf(sending)) } }),
  },
  stop: {
    queue: async (change, pile, request) =>
      queueOnce(change, pile, request, await chargeTarget(change.tx, pile.id, request.connector)),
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

function stored<Value>(value: Value | null): Value {
  if (value === null) throw new Error('A stored command lacks what it needs');
  return value;
}

/** With no connector chosen, those of the whole pile. */
export async function openOrdersOn(db: Db, pileId: number, chosen: number | undefined): Promise<Row<'orders'>[]> {
  return (await openOrdersOf(db, pileId)).filter(({ connector }) => connector === (chosen ?? connector));
}
