import { createHash } from 'node:crypto';
import type { ChangeKind } from '../../../contract/corrections/corrections';
import { type Effect, MAX_LISTED } from '../../../contract/corrections/effect';
import { mayCall } from '../../../contract/kernel/access';
import type { Language, Text } from '../../../contract/kernel/text';
import type { Change } from '../../kernel/change';
import { isoOf } from '../../kernel/lists';
import { Refusal } from '../../kernel/refusal';
import type { Db } from '../../platform/db/database';
import { priceOrders } from '../orders/pricing/price-order';
import { fileBatches } from '../orders/reading-batches';
import { closingsOf } from '../statements/entries';
import { debtsOn, notesOnDebts } from './debt-notes';
import { addToHistory, FIGURES, figuresOf, keptReason, namesFor } from './history';

// A preview runs the very change that it shows, and then undoes it. So the two cannot differ.

/** Pricing one order can make later ones stale, but never earlier ones, so a few rounds reach the end. */
const MAX_PRICING_ROUNDS = 5;

export interface Cause {
  kind: ChangeKind;
  /** The pile whose orders the work may change. */
  pileId: number;
  reason: string | null | undefined;
  /** The digest of the effect that the caller was shown, if any. */
  shown?: string | undefined;
  /** Of the notes. */
  language: Language;
}

export function figuresChanged(): Refusal {
  return new Refusal(409, 'figuresChanged', {
    zh: '预览之后数据有了变化，本次没有做任何修改。请核对新的预览',
    en: 'The figures have changed since they were shown, so nothing was done. Check the new preview',
  });
}

/** The last month that is closed, or '' if none is. */
export async function lastClosedMonth(db: Db): Promise<string> {
  return (await closingsOf(db)).at(-1)?.month ?? '';
}

/** The pile's orders that have ended, with none of their figures lagging. */
async function endedOrdersOf({ tx, zone }: Change, pileId: number) {
  const ended = tx
    .selectFrom('orders')
    .where('pileId', '=', pileId)
    .where('endedBy', 'is not', null)
    .orderBy('startedAtMs')
    .orderBy('id');
  await fileBatches(tx);
  for (let round = 0; round < MAX_PRICING_ROUNDS; round++) {
    const stale = await ended.selectAll().where('staleSinceMs', 'is not', null).execute();
    if (!stale.length) break;
    await priceOrders(
      tx,
      zone,
      stale.map((order) => ({ order, facts: {} })),
    );
  }
  return ended.select(['id', 'startedAtMs', 'day', 'paidFen', ...FIGURES]).execute();
}

/**
 * Runs `work`, and returns what it did to a pile's orders, which goes into their history. It is refused if that is not
 * what the caller was shown. `work` may return notes on what else follows.
 */
export async function withEffect(
  change: Change,
  cause: Cause,
  work: () => Promise<Text[] | undefined>,
): Promise<Effect> {
  const { tx, actor } = change;
  const earlier = new Map((await endedOrdersOf(change, cause.pileId)).map((order) => [order.id, order]));
  const debts = await debtsOn(tx, cause.pileId);
  const notes = (await work()) ?? [];
  const later = await endedOrdersOf(change, cause.pileId);
  if (mayCall(actor, 'read:share')) notes.push(...notesOnDebts(debts, await debtsOn(tx, cause.pileId)));
  const lastClosed = await lastClosedMonth(tx);
  const changes = later.flatMap((order) => {
    const was = earlier.get(order.id);
    if (!was || FIGURES.every((figure) => was[figure] === order[figure])) return [];
    const isClosed = order.day.slice(0, 'YYYY-MM'.length) <= lastClosed;
    return {
      orderId: order.id,
      startedAtMs: order.startedAtMs,
      before: figuresOf(was),
      after: figuresOf(order),
      isClosed,
      paidFen: was.paidFen,
    };
  });

  const digest = createHash('sha256')
    .update(JSON.stringify([changes, notes]))
    .digest('base64url');
  if (cause.shown !== undefined && cause.shown !== digest) throw figuresChanged();
  const reason = cause.reason ? keptReason(cause.reason) : null;
  await addToHistory(change, { kind: cause.kind, reason, createdBy: actor.name }, changes);

  const listed = changes.slice(0, MAX_LISTED);
  const named = await namesFor(
    tx,
    listed.flatMap(({ before, after }) => [before, after]),
  );
  const totalFen = (when: 'before' | 'after'): number =>
    changes.reduce((sum, each) => sum + (each[when].amountFen ?? 0), 0);
  return {
    orders: changes.length,
    beforeFen: totalFen('before'),
    afterFen: totalFen('after'),
    list: listed.map((each) => ({
      ...each,
      id: each.orderId,
      startedAt: isoOf(each.startedAtMs),
      before: named(each.before),
      after: named(each.after),
    })),
    notes: notes.map((note) => note[cause.language]),
    digest,
  };
}

/** Ends a rehearsal by undoing it. */
class Rehearsed<Result> extends Error {
  constructor(readonly result: Result) {
    super('Only a preview');
  }
}

/** What `work` would return. Nothing of it is stored, logged or announced. `run` is a route's `change`. */
export function rehearse<Result>(
  run: (work: (change: Change) => Promise<never>) => Promise<never>,
  work: (change: Change) => Promise<Result>,
): Promise<Result> {
  return run(async (change) => {
    throw new Rehearsed(await work(change));
  }).catch((error) => (error instanceof Rehearsed ? error.result : Promise.reject(error)));
}
