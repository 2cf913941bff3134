import { monthOf } from '../../../calendar/months';
import { fieldRefusal, Refusal } from '../../kernel/refusal';
import type { Db } from '../../platform/db/database';
import { closingsOf, freeze, OWNERS_PER_LOT } from './entries';

/** Declares a month closed. Its statements are then frozen lot by lot with `freezeNextLot`. */
export async function beginClosing(
  tx: Db,
  zone: string,
  month: string,
  closedBy: string,
  closedAtMs: number,
): Promise<void> {
  if (month >= monthOf(closedAtMs, zone)) {
    throw fieldRefusal('month', 'monthRunning', { zh: '这个月还没有结束', en: 'This month has not ended yet' }, 409);
  }
  const last = (await closingsOf(tx)).at(-1);
  if (last && last.reachedOwnerId !== null) {
    if (month <= last.month) return;
    throw new Refusal(409, 'closingUnfinished', {
      zh: `请先完成 ${last.month} 的关账`,
      en: `Finish closing ${last.month} first`,
    });
  }
  if (last && month <= last.month)
    throw new Refusal(409, 'monthClosed', { zh: '这个月已经关账', en: 'This month is already closed' });
  await tx.insertInto('closings').values({ month, closedBy, closedAtMs, reachedOwnerId: 0 }).execute();
}

/** Returns false once every owner is frozen. The place is stored, so an interrupted closing loses nothing. */
export async function freezeNextLot(tx: Db, zone: string): Promise<boolean> {
  const [closing, earlier] = (await closingsOf(tx)).reverse();
  if (!closing || closing.reachedOwnerId === null) return false;
  const { month, reachedOwnerId } = closing;
  const owners = tx.selectFrom('owners').select('id').where('id', '>', reachedOwnerId).orderBy('id');
  const ownerIds = (await owners.limit(OWNERS_PER_LOT).execute()).map(({ id }) => id);
  // Claimed first, so that two servers cannot freeze the same lot twice.
  const claimed = await tx
    .updateTable('closings')
    .set({ reachedOwnerId: ownerIds.at(-1) ?? null })
    .where('month', '=', month)
    .where('reachedOwnerId', '=', reachedOwnerId)
    .returning('month')
    .executeTakeFirst();
  if (claimed) await freeze(tx, zone, ownerIds, { month, lastClosed: earlier?.month });
  return true;
}
