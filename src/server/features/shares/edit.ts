import type { Expression, SqlBool } from 'kysely';
import { sql } from 'kysely';
import { instantAt } from '../../../calendar/business-time';
import { MINUTES_PER_DAY } from '../../../calendar/time-of-day';
import { EVERY_DAY } from '../../../calendar/windows';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/shares/shares';
import { priceToMilliFen } from '../../../pricing/money';
import type { ShareTerms } from '../../../pricing/sharing';
import type { Change } from '../../kernel/change';
import { effectiveNow } from '../../kernel/dated';
import type { Use } from '../../kernel/records';
import { deleteRecord, editedRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { chosenOwner } from '../owners/queries';
import { namedPile } from '../piles/find';
import { checkNoOverlap } from './overlaps';
import { findShare } from './queries';
import { termsOf } from './terms';

type ShareEdit = Given<typeof api.editShare>;
type Share = Row<'shares'>;

const MAX_VERSIONS = 200;

function checkNotEnded({ endedAtMs }: Share): void {
  if (endedAtMs !== null) throw new Refusal(409, 'shareEnded', { zh: '此共享已经结束', en: 'This share has ended' });
}

/** Terms that have been in force are kept, for the charges that started under them. */
function revisedTerms({ zone, atMs }: Change, before: Share | undefined, input: ShareEdit): ShareTerms[] {
  const all = before ? termsOf(before) : [];
  const latest = all.at(-1);
  const past = all.filter(({ fromMs }) => fromMs <= atMs);
  const firstMs = instantAt(input.validFrom, 0, zone);
  const terms: ShareTerms = {
    fromMs: past.length ? Math.max(firstMs, effectiveNow(atMs)) : firstMs,
    lastDay: input.validUntil === undefined ? (latest?.lastDay ?? null) : input.validUntil,
    weekdays: [...new Set(input.weekdays ?? latest?.weekdays ?? EVERY_DAY)].sort(),
    from: input.from,
    to: input.to,
    ...((input.isFamily ?? latest?.isFamily) && { isFamily: true }),
    shareMilliFen: priceToMilliFen(input.serviceFee),
    platformBasisPoints: Math.round(input.platformPercent * 100),
  };
  if (past.length < MAX_VERSIONS) return [...past, terms];
  throw new Refusal(409, 'limitReached', {
    zh: `此共享已修改 ${MAX_VERSIONS} 次，请结束后新建`,
    en: `This share has been edited ${MAX_VERSIONS} times. End it and add a new one`,
  });
}

export async function saveShare(change: Change, input: ShareEdit): Promise<Share> {
  const { tx, actor, zone, emit } = change;
  const { guestId, version } = input;
  const before = await editedRecord(input, (id) => findShare(tx, actor, id));
  const pile = await namedPile(tx, actor, 'pileCode', input.pileCode);
  if (before) checkNotEnded(before);
  if (before && (before.pileId !== pile.id || before.guestId !== guestId)) {
    throw new Refusal(409, 'shareKeepsParties', {
      zh: '共享的桩和邻居不能更改，请新建一个',
      en: 'A share keeps its pile and guest: add a new one',
    });
  }
  if (pile.ownerId === null)
    throw fieldRefusal('pileCode', 'pileHasNoOwner', { zh: '此桩没有车主', en: 'This pile has no owner' }, 409);
  if (pile.ownerId === guestId)
    throw fieldRefusal('guestId', 'ownGuest', { zh: '车主不能共享给自己', en: 'An owner cannot be their own guest' });
  if (!before) await chosenOwner(tx, actor, 'guestId', guestId);

  const terms = revisedTerms(change, before, input);
  await checkNoOverlap(change, { id: before?.id, pileId: pile.id, guestId, terms, allowOverlap: input.allowOverlap });
  const lastDay = terms.at(-1)?.lastDay;
  const share = await saveRecord(
    change,
    'shares',
    { before, version, subject: pile.code },
    {
      pileId: pile.id,
      ownerId: pile.ownerId,
      guestId,
      unpaidLimitFen: input.unpaidLimitFen,
      terms: JSON.stringify(terms),
      fromMs: Math.min(...terms.map(({ fromMs }) => fromMs)),
      untilMs: lastDay ? instantAt(lastDay, MINUTES_PER_DAY, zone) : null,
    },
  );
  if (terms.length === 1) await emit('shareBegan', { pile, share });
  await emit('guestHoursChanged', { pileId: pile.id });
  return share;
}

const USES: Use[] = [{ table: 'orders', column: 'shareId', what: { zh: '订单', en: 'orders' } }];

/** Ends the shares that `which` picks, of those that still run. */
export async function endSharesWhere(tx: Db, which: Expression<SqlBool>, endedAtMs: number): Promise<void> {
  await tx
    .updateTable('shares')
    .set((eb) => ({ endedAtMs, version: eb('version', '+', 1) }))
    .where(which)
    .where('endedAtMs', 'is', null)
    .execute();
}

export async function endShare(
  { tx, actor, atMs, audit, emit }: Change,
  { id, withOthers }: Given<typeof api.endShare>,
): Promise<void> {
  const share = found(await findShare(tx, actor, id));
  checkNotEnded(share);
  const ofTheGuest = sql<SqlBool>`"pileId" = ${share.pileId} and "guestId" = ${share.guestId}`;
  await endSharesWhere(tx, withOthers ? ofTheGuest : sql`id = ${id}`, effectiveNow(atMs));
  await emit('guestHoursChanged', { pileId: share.pileId });
  audit({ subject: share.pileCode, detail: { id, withOthers } });
}

export async function deleteShares(change: Change, ids: number[]): Promise<void> {
  for (const id of new Set(ids)) {
    const { pileId, pileCode } = found(await findShare(change.tx, change.actor, id));
    await deleteRecord(change, 'shares', { id, name: pileCode, subject: pileCode }, USES);
    await change.emit('guestHoursChanged', { pileId });
  }
}
