import type { Change } from '../../kernel/change';
import { effectiveNow } from '../../kernel/dated';
import type { Values } from '../../kernel/records';
import { saveRecord } from '../../kernel/records';
import type { Db, Row } from '../../platform/db/database';
import { tariffForNewPile } from '../tariffs/regions';
import { handOver } from './handover';
import { hintListsThatShowPiles } from './hints';

type Pile = Row<'piles'>;

/**
 * The one way in which a pile is registered: from a form, an import, an installation, or the list of unknown piles.
 * With `tariffId` left out it takes its region's tariff, or else the default if `orDefault`.
 */
export async function addPile(change: Change, values: Values<'piles'>, { orDefault = true } = {}): Promise<Pile> {
  const { tariffId = await tariffForNewPile(change.tx, values, { orDefault }) } = values;
  const pile = await saveRecord(change, 'piles', { before: undefined, subject: values.code }, { ...values, tariffId });
  await recordAssignments(change, undefined, pile);
  return pile;
}

/** Changes the values that are not undefined. With `version`, an edit that was made from an older one is refused. */
export async function updatePile(
  change: Change,
  before: Pile,
  values: Partial<Values<'piles'>>,
  version?: number,
): Promise<Pile> {
  const { code = before.code, protocol = before.protocol, ratedW = before.ratedW } = values;
  const after = await saveRecord(
    change,
    'piles',
    { before, version, subject: code },
    { ...values, code, protocol, ratedW },
  );
  await recordAssignments(change, before, after);
  await change.emit('pileEdited', { before, after });
  if (after.code !== before.code || after.ownerId !== before.ownerId) hintListsThatShowPiles(change);
  change.recheckPile(after.id);
  return after;
}

/** A pile that is connected with another key is cut off. */
export async function setKeyHash({ tx, recheckPile }: Change, pileId: number, keyHash: string): Promise<void> {
  await tx.updateTable('piles').set({ keyHash }).where('id', '=', pileId).execute();
  recheckPile(pileId);
}

/** Adds a new owner or tariff to the pile's dated records. */
async function recordAssignments(change: Change, before: Pile | undefined, after: Pile): Promise<void> {
  // Until a pile has been heard from, an edit corrects a mistake instead of recording a change.
  const isCorrection = after.lastSeenAtMs === null && !(await hasOrders(change.tx, after.id));
  if (after.ownerId !== (before?.ownerId ?? null)) await assignOwner(change, after, isCorrection);
  if (after.tariffId !== (before?.tariffId ?? null)) await assignTariff(change, after, isCorrection);
}

async function hasOrders(tx: Db, pileId: number): Promise<boolean> {
  return !!(await tx.selectFrom('orders').select('id').where('pileId', '=', pileId).limit(1).executeTakeFirst());
}

async function assignOwner(change: Change, { id: pileId, ownerId }: Pile, isCorrection: boolean): Promise<void> {
  const { tx } = change;
  const held = await tx.selectFrom('ownerships').select('ownerId').where('pileId', '=', pileId).execute();
  await handOver(change, pileId, { ownerId });
  // Only a first owner can have been a mistake: a transfer or a retirement was recorded on purpose.
  if (!isCorrection || held.length !== 1 || held[0]?.ownerId === null) return;
  await tx.deleteFrom('ownerships').where('pileId', '=', pileId).execute();
  await handOver(change, pileId, { ownerId });
}

async function assignTariff(
  { tx, atMs }: Change,
  { id: pileId, tariffId }: Pile,
  isCorrection: boolean,
): Promise<void> {
  if (isCorrection) await tx.deleteFrom('pileTariffs').where('pileId', '=', pileId).execute();
  await tx
    .insertInto('pileTariffs')
    .values({ pileId, tariffId, fromMs: effectiveNow(atMs) })
    .execute();
}
