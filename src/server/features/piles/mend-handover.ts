import type { Change } from '../../kernel/change';
import { effectiveNow } from '../../kernel/dated';
import { isoOf } from '../../kernel/lists';
import { withoutIdNumbers } from '../../kernel/masking';
import { findRecord } from '../../kernel/records';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import type { Row } from '../../platform/db/database';
import { checkNotErased } from '../owners/queries';
import { checkNotCharging } from './charging';
import { findPile } from './find';
import { ordersStarted, ownershipsOf } from './handover';
import { hintListsThatShowPiles } from './hints';
import { lastMeterWh } from './meter';
import { checkHandoverTime } from './transfer';

type Ownership = Row<'ownerships'>;

/** One of a pile's dated owners, between the others. */
export interface RecordedHandover {
  pile: Row<'piles'>;
  held: Ownership;
  /** Oldest first. */
  earlier: Ownership[];
  next: Ownership | undefined;
}

/** A first owner covers all earlier time, and so has no date to change. */
export function mayRedate({ held, earlier }: Pick<RecordedHandover, 'held' | 'earlier'>): boolean {
  return earlier.length > 0 || !!held.isRetirement;
}

/** Handovers are undone newest first. The record that a cancelled installation leaves is none. */
export function mayUndo({ held, earlier, next }: Omit<RecordedHandover, 'pile'>): boolean {
  return !next && (mayRedate({ held, earlier }) || held.ownerId !== null);
}

export async function findHandover({ tx, actor }: Change, id: number): Promise<RecordedHandover> {
  const held = found(await tx.selectFrom('ownerships').selectAll().where('id', '=', id).executeTakeFirst());
  const pile = found(await findPile(tx, actor, held.pileId));
  const all = await ownershipsOf(tx, pile.id);
  return { pile, held, earlier: all.filter((other) => other.id < id), next: all.find((other) => other.id > id) };
}

/** An erased owner is given no more time with a pile, as its orders would show their cards again. */
async function checkMayGain({ tx }: Change, gaining: Ownership | undefined): Promise<void> {
  if (gaining?.ownerId) checkNotErased(found(await findRecord(tx, 'owners', gaining.ownerId)));
}

/** Notes the correction for the timeline, and brings the pile's row into line with its dated owners. */
async function recordMending(
  change: Change,
  { pile, held, earlier }: RecordedHandover,
  fromMs: number | null,
  reason: string,
): Promise<void> {
  const { tx, actor, atMs } = change;
  const handover = {
    sellerId: earlier.at(-1)?.ownerId,
    buyerId: held.ownerId,
    isRetirement: held.isRetirement,
    wasFromMs: held.fromMs,
  };
  await tx
    .insertInto('handoverCorrections')
    .values({ ...handover, pileId: pile.id, fromMs, reason: withoutIdNumbers(reason), createdBy: actor.name, atMs })
    .execute();
  const present = (await ownershipsOf(tx, pile.id)).at(-1);
  await tx
    .updateTable('piles')
    .set({
      ownerId: present?.ownerId ?? null,
      retiredAtMs: present?.isRetirement ? present.fromMs : null,
      version: pile.version + 1,
    })
    .where('id', '=', pile.id)
    .execute();
  hintListsThatShowPiles(change);
}

/** Moves a transfer or a retirement to another time. The orders in between are judged again. */
export async function redateHandover(
  change: Change,
  handover: RecordedHandover,
  fromMs: number,
  reason: string,
): Promise<void> {
  const { tx } = change;
  const { pile, held, earlier, next } = handover;
  if (!mayRedate(handover)) {
    throw new Refusal(409, 'handoverFixed', {
      zh: '第一条产权记录也涵盖此前的全部时间，没有可更正的时间',
      en: "A pile's first record also covers all earlier time, so it has no date to correct",
    });
  }
  if (fromMs === held.fromMs) {
    throw fieldRefusal('effectiveAt', 'nothingToCorrect', {
      zh: '与现在记录的时间相同',
      en: 'This is the time that is recorded now',
    });
  }
  await checkHandoverTime(change, pile.id, earlier, fromMs);
  if (next && fromMs > next.fromMs) {
    throw fieldRefusal(
      'effectiveAt',
      'impossibleDate',
      { zh: '不能晚于下一次产权变更', en: 'Cannot be after the next change of owner' },
      409,
    );
  }
  await checkMayGain(change, fromMs < held.fromMs ? held : earlier.at(-1));

  // A closing reading that staff typed stays. One that was the pile's own goes with the date.
  const wasReported = held.closingWh === (await lastMeterWh(tx, pile.id, held.fromMs));
  const closingWh = wasReported ? await lastMeterWh(tx, pile.id, fromMs) : held.closingWh;
  await tx.updateTable('ownerships').set({ fromMs, closingWh }).where('id', '=', held.id).execute();
  await recordMending(change, handover, fromMs, reason);
  const orders = await ordersStarted(tx, pile.id, Math.min(fromMs, held.fromMs), Math.max(fromMs, held.fromMs));
  await change.emit('holderBackdated', { pile, orders });
  const changes = { effectiveAt: { from: isoOf(held.fromMs), to: isoOf(fromMs) } };
  change.audit({ subject: pile.code, detail: { changes, reason: withoutIdNumbers(reason) } });
}

/** Takes back a pile's last handover, with its orders. What that handover had ended stays ended. */
export async function undoHandover(change: Change, handover: RecordedHandover, reason: string): Promise<void> {
  const { tx, atMs, emit } = change;
  const { pile, held, earlier } = handover;
  if (!mayUndo(handover)) {
    throw new Refusal(409, 'handoverFixed', {
      zh: '只能撤销最近一次过户或退役',
      en: 'Only the latest transfer or retirement can be undone',
    });
  }
  const [pileId, before] = [pile.id, earlier.at(-1)];
  const ownerId = before?.ownerId ?? null;
  await checkNotCharging(tx, pileId);
  await checkMayGain(change, before);
  if (before?.isRetirement) await emit('pileRetired', { pileId });

  await emit('pileGivenUp', { pileId, fromMs: effectiveNow(atMs) });
  await tx.deleteFrom('ownerships').where('id', '=', held.id).execute();
  await recordMending(change, handover, null, reason);
  await emit('pileChangedHands', { pileId, ownerId });
  await emit('holderBackdated', {
    pile,
    orders: await ordersStarted(tx, pileId, before ? held.fromMs : Number.MIN_SAFE_INTEGER),
  });
  const changes = { ownerId: { from: held.ownerId, to: ownerId } };
  change.audit({ subject: pile.code, detail: { changes, reason: withoutIdNumbers(reason) } });
}
