import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import { DAY_MS, dayOf } from '../../../calendar/business-time';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Text } from '../../../contract/kernel/text';
import type { Offer } from '../../../contract/owner-app/piles';
import type * as api from '../../../contract/owner-app/sharing';
import { priceToMilliFen } from '../../../pricing/money';
import { ownerIdOf, SYSTEM } from '../../kernel/actor';
import { countAttempt, refuseIfThrottled } from '../../kernel/attempts';
import type { Change } from '../../kernel/change';
import { withoutIdNumbers } from '../../kernel/masking';
import { fieldRefusal, forbidden, found, Refusal } from '../../kernel/refusal';
import type { Row } from '../../platform/db/database';
import { findOwner } from '../owners/queries';
import { checkInService, findPile, pileOf } from '../piles/find';
import { endShare, saveShare } from '../shares/edit';
import { holdersOfPhone } from './codes';
import { doorwayWith, liveInvites, usesApp } from './doorways';
import { tellOwner } from './notices';
import { currentTerms, ownPile, runningShares } from './reach';
import { appRules } from './rules';
import { newSecret } from './sessions';

// Inviting, asking and approving. Each ends in a share like those that staff make.

const INVITE_LIFE_MS = 7 * DAY_MS;
/** Someone who was declined cannot ask again for this long. */
export const DECLINED_FOR_MS = 7 * DAY_MS;
/** Of each: a pile's guests, its open invitations and its waiting requests, and one person's requests. */
const MOST = 30;

/** For the shares feature, which asks that its caller sees both parties. Each caller here has checked its own right. */
function onBehalf(change: Change): Change {
  const { name, origin } = change.actor;
  return change.as({ actor: { ...SYSTEM, name, origin } });
}

function checkRoom(rows: unknown[], what: Text): void {
  if (rows.length >= MOST)
    throw new Refusal(409, 'limitReached', {
      zh: `${what.zh}已达 ${MOST} 个上限`,
      en: `There are already ${MOST} ${what.en}`,
    });
}

function checkOffer({ zone, atMs }: Change, { isFamily, serviceFee, validUntil }: Offer): void {
  if (isFamily && priceToMilliFen(serviceFee))
    throw fieldRefusal('offer.serviceFee', 'invalidInput', { zh: '家人不收服务费', en: 'Family pay no fee' });
  if (validUntil && validUntil < dayOf(atMs, zone))
    throw fieldRefusal('offer.validUntil', 'invalidInput', { zh: '不能早于今天', en: 'Cannot be before today' });
}

/** Gives a guest these terms, in place of those that they have. */
async function grant(
  change: Change,
  pile: Row<'piles'>,
  guestId: number,
  offer: Offer,
  edited?: { id: number; version?: number | undefined },
): Promise<void> {
  const { tx, zone, atMs } = change;
  checkOffer(change, offer);
  const running = await runningShares(tx).where('shares.pileId', '=', pile.id).execute();
  const before = running.find((share) => share.guestId === guestId && share.id === (edited?.id ?? share.id));
  if (!before) checkRoom(running, { zh: '共享', en: 'shares of this pile' });
  const beginsMs = edited && before ? Math.max(before.fromMs, atMs) : atMs;
  await saveShare(onBehalf(change), {
    ...offer,
    id: before?.id,
    version: edited?.version,
    pileCode: pile.code,
    guestId,
    validFrom: dayOf(beginsMs, zone),
    platformPercent: before ? currentTerms(before).platformBasisPoints / 100 : (await appRules(tx)).platformPercent,
    allowOverlap: false,
  });
  await tx.deleteFrom('shareRequests').where('pileId', '=', pile.id).where('guestId', '=', guestId).execute();
}

function tell({ tx }: Change, ownerId: number, zh: string, en: string, link = '/sharing'): Promise<void> {
  return tellOwner(tx, ownerId, { kind: 'request', text: { zh, en }, link });
}

async function phoneOf({ tx, actor }: Change): Promise<string> {
  return found(await findOwner(tx, actor, ownerIdOf(actor))).phone;
}

function ownGuest(): Refusal {
  return new Refusal(409, 'ownGuest', { zh: '这是您自己的桩', en: 'This is your own pile' });
}

export async function inviteGuest(
  change: Change,
  { code, phone, offer }: Given<typeof api.invite>,
): Promise<{ token: string }> {
  const { tx, atMs } = change;
  const pile = await ownPile(change, code);
  checkInService(pile);
  checkOffer(change, offer);
  if (phone === (await phoneOf(change)))
    throw fieldRefusal('phone', 'ownGuest', { zh: '这是您自己的手机号', en: 'That is your own phone' });
  const open = await liveInvites(tx).where('pileId', '=', pile.id).execute();
  const earlier = open.find((each) => phone && each.phone === phone);
  if (earlier) await tx.deleteFrom('shareInvites').where('id', '=', earlier.id).execute();
  else checkRoom(open, { zh: '未接受的邀请', en: 'open invitations' });
  refuseIfThrottled(await countAttempt(tx, [{ key: `invites:${pile.ownerId}`, most: MOST, periodMs: DAY_MS }]));
  const token = newSecret(12);
  const values = {
    pileId: pile.id,
    hostId: ownerIdOf(change.actor),
    token,
    phone,
    offer: JSON.stringify(offer),
    expiresAtMs: atMs + INVITE_LIFE_MS,
  };
  await tx.insertInto('shareInvites').values(values).execute();
  for (const { id } of phone ? await holdersOfPhone(tx, phone) : [])
    await tell(change, id, '有人邀请您使用充电桩', 'You are invited to a pile');
  change.audit({ subject: pile.code, departmentIds: [pile.departmentId] });
  return { token };
}

export async function dropInvitation(change: Change, id: number): Promise<void> {
  const theirs = sql<SqlBool>`("hostId" = ${ownerIdOf(change.actor)} or phone = ${await phoneOf(change)})`;
  found(
    await change.tx.deleteFrom('shareInvites').where('id', '=', id).where(theirs).returning('id').executeTakeFirst(),
  );
}

export async function acceptInvitation(change: Change, pass: string): Promise<void> {
  const { pile, invite: maybe } = await doorwayWith(change.tx, pass);
  const [invite, guestId] = [found(maybe), ownerIdOf(change.actor)];
  if (invite.hostId === guestId) throw ownGuest();
  if (invite.phone !== null && invite.phone !== (await phoneOf(change)))
    throw new Refusal(403, 'forbidden', {
      zh: '此邀请是发给另一个手机号的',
      en: 'This invitation is for another phone number',
    });
  await change.tx.deleteFrom('shareInvites').where('id', '=', invite.id).execute();
  await grant(change, pile, guestId, JSON.parse(invite.offer));
  await tell(change, invite.hostId, '您的邀请已被接受', 'Your invitation was accepted');
}

export async function askToCharge(change: Change, { pass, note }: Given<typeof api.ask>): Promise<void> {
  const { tx, atMs } = change;
  const { pile } = await doorwayWith(tx, pass);
  const [hostId, guestId] = [pile.ownerId ?? 0, ownerIdOf(change.actor)];
  if (hostId === guestId) throw ownGuest();
  if (!(await usesApp(tx, hostId)))
    throw new Refusal(409, 'noAccount', {
      zh: '桩主还没有使用车主端，收不到申请',
      en: 'The owner does not use the app, and would not see a request',
    });
  const asked = await tx
    .selectFrom('shareRequests')
    .selectAll()
    .where(sql<SqlBool>`("hostId" = ${hostId} or "guestId" = ${guestId})`)
    .execute();
  const earlier = asked.find((each) => each.pileId === pile.id && each.guestId === guestId);
  if (earlier)
    throw new Refusal(
      409,
      'alreadyAsked',
      earlier.status === 'waiting'
        ? { zh: '您已经申请过，请等桩主答复', en: 'You have already asked. Wait for the owner to answer' }
        : { zh: '桩主没有同意，一周后才能再申请', en: 'The owner declined. You can ask again after a week' },
    );
  checkRoom(
    asked.filter((each) => each.pileId === pile.id && each.status === 'waiting'),
    { zh: '等待答复的申请', en: 'requests waiting for this pile' },
  );
  refuseIfThrottled(await countAttempt(tx, [{ key: `requests:${guestId}`, most: 10, periodMs: DAY_MS }]));
  await tx
    .insertInto('shareRequests')
    .values({ pileId: pile.id, hostId, guestId, note: note && withoutIdNumbers(note), status: 'waiting', atMs })
    .execute();
  await tell(change, hostId, '有邻居申请使用您的桩', 'A neighbour asks to charge');
  change.audit({ subject: pile.code, departmentIds: [pile.departmentId] });
}

export async function answerRequest(change: Change, { id, offer }: Given<typeof api.answer>): Promise<void> {
  const { tx, atMs } = change;
  const ownerId = ownerIdOf(change.actor);
  const waiting = tx.selectFrom('shareRequests').selectAll().where('id', '=', id).where('status', '=', 'waiting');
  const { pileId, hostId, guestId } = found(
    await waiting.where(sql<SqlBool>`${ownerId} in ("hostId", "guestId")`).executeTakeFirst(),
  );
  if (hostId !== ownerId) {
    if (offer) throw forbidden();
    await tx.deleteFrom('shareRequests').where('id', '=', id).execute();
  } else if (offer) {
    await grant(change, found(await findPile(tx, change.actor, pileId)), guestId, offer);
    await tell(change, guestId, '桩主同意了您的申请', 'Your request was approved', '/');
  } else {
    await tx.updateTable('shareRequests').set({ status: 'declined', atMs }).where('id', '=', id).execute();
    await tell(change, guestId, '桩主没有同意您的申请', 'Your request was declined');
  }
}

export async function changeGuest(change: Change, input: Given<typeof api.editGuest>): Promise<void> {
  const own = runningShares(change.tx).where('shares.ownerId', '=', ownerIdOf(change.actor));
  const { pileId, guestId } = found(await own.where('shares.id', '=', input.id).executeTakeFirst());
  await grant(change, await pileOf(change.tx, pileId), guestId, input.offer, input);
  await tell(change, guestId, '桩主修改了共享的时段或价格', 'Your hours or price changed');
}

export const shareEnded = (pileCode: string): Text => ({
  zh: `共享已结束（${pileCode}）`,
  en: `A share has ended (${pileCode})`,
});

export async function endMyShare(change: Change, id: number): Promise<void> {
  const ownerId = ownerIdOf(change.actor);
  const theirs = runningShares(change.tx).where(sql<SqlBool>`${ownerId} in (shares."ownerId", "guestId")`);
  const share = found(await theirs.where('shares.id', '=', id).executeTakeFirst());
  await endShare(onBehalf(change), { id, withOthers: false });
  const { zh, en } = shareEnded(share.pileCode);
  await tell(change, share.guestId === ownerId ? share.ownerId : share.guestId, zh, en);
}
