import { sql } from 'kysely';
import { DAY_MS, dayOf } from '../../../calendar/business-time';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Language } from '../../../contract/kernel/text';
import type * as api from '../../../contract/owner-app/account';
import type { Customer } from '../../kernel/actor';
import { ownerIdOf } from '../../kernel/actor';
import { countAttempt, refuseIfThrottled } from '../../kernel/attempts';
import type { Change } from '../../kernel/change';
import { isoOf } from '../../kernel/lists';
import { found, Refusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { notifyAll } from '../accounts/notices/notify';
import { saveCard, visibleCards } from '../owners/cards';
import { visibleCars } from '../owners/cars';
import { findOwner } from '../owners/queries';
import { finishFollowUp, saveCall } from '../service-desk/calls';
import { holdersOfPhone } from './codes';
import { becomeAppUser, devicesOf, liveSessions } from './sessions';

function erasureRequestOf(db: Db, ownerId: number): Promise<Row<'calls'> | undefined> {
  const open = db.selectFrom('calls').selectAll().where('ownerId', '=', ownerId).where('topic', '=', 'erasure');
  return open.where('followUpOn', 'is not', null).where('doneAtMs', 'is', null).executeTakeFirst();
}

/** A link from staff proves no phone, so it opens only the record that it was made for. */
async function othersOf(db: Db, actor: Customer): Promise<OutputOf<typeof api.profile>['others']> {
  const session = await liveSessions(db).where('id', '=', actor.sessionId).executeTakeFirst();
  const { phone } = found(await findOwner(db, actor, actor.ownerId));
  return session?.method === 'code' ? (await holdersOfPhone(db, phone)).filter(({ id }) => id !== actor.ownerId) : [];
}

export async function getMyProfile(db: Db, actor: Customer): Promise<OutputOf<typeof api.profile>> {
  const { ownerId, sessionId } = actor;
  const user = found(await db.selectFrom('appUsers').selectAll().where('ownerId', '=', ownerId).executeTakeFirst());
  const unread = db
    .selectFrom('ownerNotices')
    .select(sql<number>`count(*)`.as('unreadNotices'))
    .where('ownerId', '=', ownerId)
    .where('isRead', '=', 0);
  const [cars, cards] = [
    await visibleCars(db, actor).orderBy('cars.id').execute(),
    await visibleCards(db, actor).orderBy('cards.id').execute(),
  ];
  return {
    ...found(await findOwner(db, actor, ownerId)),
    ...(await unread.executeTakeFirstOrThrow()),
    language: user.language,
    mutedNotices: JSON.parse(user.mutedNotices),
    devices: (await devicesOf(db, ownerId)).map((device) => ({ ...device, isThis: device.id === sessionId })),
    others: await othersOf(db, actor),
    cars: cars.map(({ id, plate, vin }) => ({ id, name: plate ?? vin })),
    cards: cards.map((card) => ({ ...card, blocked: card.blockedAtMs !== null, mayUnblock: !!card.isBlockedByOwner })),
    erasureAskedAt: isoOf((await erasureRequestOf(db, ownerId))?.createdAtMs ?? null),
  };
}

export async function saveChoices(
  { tx, actor }: Change,
  { language, mutedNotices }: Given<typeof api.choose>,
): Promise<void> {
  const ownerId = ownerIdOf(actor);
  const values = { ownerId, language, mutedNotices: mutedNotices && JSON.stringify([...new Set(mutedNotices)]) };
  await tx.updateTable('appUsers').set(values).where('ownerId', '=', ownerId).execute();
}

export async function switchRecord(change: Change, actor: Customer, id: number, language: Language): Promise<void> {
  found((await othersOf(change.tx, actor)).find((other) => other.id === id));
  await becomeAppUser(change, id, language);
  await change.tx.updateTable('ownerSessions').set({ ownerId: id }).where('id', '=', actor.sessionId).execute();
  change.audit({ subject: `#${id}` });
}

export async function blockMyCard(change: Change, { id, blocked }: Given<typeof api.blockCard>): Promise<void> {
  const card = found(await visibleCards(change.tx, change.actor).where('cards.id', '=', id).executeTakeFirst());
  if (!blocked && card.blockedAtMs !== null && !card.isBlockedByOwner)
    throw new Refusal(403, 'blockedByStaff', {
      zh: '此卡由客服停用，请联系客服恢复',
      en: 'Staff blocked this card. Call customer service to unblock it',
    });
  await saveCard(change, { id, blocked, tag: card.tag, ownerId: card.ownerId });
}

/** A request is a call with a follow-up, so that it stands in the service desk's list until someone has dealt with it. */
export async function askForErasure(change: Change, isWanted: boolean): Promise<void> {
  const { tx, actor, atMs, zone } = change;
  const { id: ownerId, departmentId } = found(await findOwner(tx, actor, ownerIdOf(actor)));
  const open = await erasureRequestOf(tx, ownerId);
  if (open && !isWanted) await finishFollowUp(change, { id: open.id, outcome: '车主已撤回 (withdrawn by the owner)' });
  if (open || !isWanted) return;
  refuseIfThrottled(await countAttempt(tx, [{ key: `erasure-requests:${ownerId}`, most: 3, periodMs: DAY_MS }]));
  await saveCall(change, {
    ownerId,
    topic: 'erasure',
    summary: '车主在车主端申请注销 (asked in the app)',
    followUpOn: dayOf(atMs, zone),
  });
  const text = { zh: '一位车主申请注销个人信息', en: 'An owner asks to be erased' };
  await notifyAll(
    tx,
    { access: 'manage:erasure', departmentId },
    { text, link: `/charging/owners/${ownerId}?tab=calls` },
  );
}
