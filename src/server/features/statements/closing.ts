import { monthOf } from '../../../calendar/months';
import type { Actor } from '../../kernel/actor';
import { refuseLimited } from '../../kernel/actor';
import type { App } from '../../kernel/app';
import type { Change } from '../../kernel/change';
import { fieldRefusal, Refusal } from '../../kernel/refusal';
import { closingsOf, freeze, OWNERS_AT_ONCE } from './entries';

/** Declares a month closed. Its statements are then frozen a few owners at a time, with `freezeNextOwners`. */
export async function beginClosing({ tx, actor, zone, atMs: closedAtMs, audit }: Change, month: string): Promise<void> {
  refuseLimited(actor, {
    zh: '关账影响所有部门，只限本部门的账号不能操作',
    en: 'Closing affects every department, so an account that is limited to one cannot do it',
  });
  audit({ subject: month });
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
  await tx.insertInto('closings').values({ month, closedBy: actor.name, closedAtMs, reachedOwnerId: 0 }).execute();
}

/** Returns false once every owner is frozen. The place is stored, so an interrupted closing loses nothing. */
export async function freezeNextOwners({ tx, zone }: Change): Promise<boolean> {
  const [closing, earlier] = (await closingsOf(tx)).reverse();
  if (!closing || closing.reachedOwnerId === null) return false;
  const { month, reachedOwnerId } = closing;
  const owners = tx.selectFrom('owners').select('id').where('id', '>', reachedOwnerId).orderBy('id');
  const ownerIds = (await owners.limit(OWNERS_AT_ONCE).execute()).map(({ id }) => id);
  // Claimed first, so that two servers cannot freeze the same owners twice.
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

/** Closes a month and all before it, or finishes a closing that was interrupted. */
export async function closeMonth({ change }: Pick<App, 'change'>, actor: Actor, month: string): Promise<void> {
  await change(actor, (edit) => beginClosing(edit, month));
  while (await change(actor, freezeNextOwners, { chore: 'closing', isStep: true }));
}
