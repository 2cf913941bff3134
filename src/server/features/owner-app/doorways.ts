import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Offer } from '../../../contract/owner-app/piles';
import type * as api from '../../../contract/owner-app/sharing';
import type * as staff from '../../../contract/owner-app/staff';
import { MAX_STICKERS } from '../../../contract/owner-app/staff';
import type { Change } from '../../kernel/change';
import { findRecord } from '../../kernel/records';
import { found, Refusal } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { amongMany } from '../../platform/db/bulk-rows';
import { upsertRows } from '../../platform/db/bulk-writes';
import type { Db, Row } from '../../platform/db/database';
import { chosenPiles } from '../piles/choice';
import { pileOf } from '../piles/find';
import { pricesFor } from './reach';
import { appRules, demandAppOn } from './rules';
import { newSecret } from './sessions';

// The two ways to someone else's pile: its sticker, and an invitation.

export function liveInvites(db: Db) {
  return db
    .selectFrom('shareInvites')
    .innerJoin('piles', (join) =>
      join.onRef('piles.id', '=', 'shareInvites.pileId').onRef('piles.ownerId', '=', 'shareInvites.hostId'),
    )
    .selectAll('shareInvites')
    .select('piles.code as pileCode')
    .where('expiresAtMs', '>', Date.now());
}

interface Doorway {
  pile: Row<'piles'>;
  invite: Row<'shareInvites'> | undefined;
}

async function findDoorway(db: Db, token: string): Promise<Doorway | undefined> {
  const invite = await liveInvites(db).where('token', '=', token).executeTakeFirst();
  const door =
    invite ?? (await db.selectFrom('stickers').select('pileId').where('token', '=', token).executeTakeFirst());
  const pile = door && (await pileOf(db, door.pileId));
  return pile?.retiredAtMs === null ? { pile, invite } : undefined;
}

export async function doorwayWith(db: Db, token: string): Promise<Doorway> {
  const doorway = await findDoorway(db, token);
  if (doorway) return doorway;
  throw new Refusal(404, 'passExpired', {
    zh: '此二维码或邀请已失效',
    en: 'This sticker or invitation is no longer valid',
  });
}

export async function usesApp(db: Db, ownerId: number | null): Promise<boolean> {
  return !!(await db
    .selectFrom('appUsers')
    .select('ownerId')
    .where('ownerId', '=', ownerId ?? 0)
    .executeTakeFirst());
}

/** The pile that gives someone who is no customer a reason to sign in. */
export async function pileThatAdmits(
  db: Db,
  phone: string,
  pass: string | undefined,
): Promise<Row<'piles'> | undefined> {
  const doorway = pass ? await findDoorway(db, pass) : undefined;
  const isOpen = doorway?.invite
    ? (doorway.invite.phone ?? phone) === phone
    : await usesApp(db, doorway?.pile.ownerId ?? null);
  if (isOpen) return doorway?.pile;
  const invite = await liveInvites(db).where('phone', '=', phone).executeTakeFirst();
  return invite && pileOf(db, invite.pileId);
}

export async function getDoorway({ db, zone }: View, pass: string): Promise<OutputOf<typeof api.doorway>> {
  await demandAppOn(db);
  const { pile, invite } = await doorwayWith(db, pass);
  const offer: Offer | undefined = invite && JSON.parse(invite.offer);
  return {
    pileCode: pile.code,
    ratedKw: pile.ratedW / 1000,
    prices: await pricesFor(db, zone, pile, offer?.serviceFee),
    takesRequests: await usesApp(db, pile.ownerId),
    invite: offer ? { offer, hostName: found(await findRecord(db, 'owners', pile.ownerId ?? 0)).name } : null,
  };
}

export async function stickersFor(
  { tx, actor, zone, audit }: Change,
  choice: Given<typeof staff.makeStickers>,
  baseUrl: string,
): Promise<Omit<OutputOf<typeof staff.makeStickers>, 'hasPublicUrl'>> {
  const chosen = chosenPiles({ db: tx, actor, zone }, choice)
    .clearSelect()
    .select(['piles.id', 'piles.code', 'piles.retiredAtMs']);
  const piles = await chosen
    .orderBy('piles.code')
    .limit(MAX_STICKERS + 1)
    .execute();
  if (piles.length > MAX_STICKERS)
    throw new Refusal(409, 'limitReached', {
      zh: `一次最多打印 ${MAX_STICKERS} 张，请缩小范围`,
      en: `At most ${MAX_STICKERS} can be printed at once. Choose fewer piles`,
    });
  const inService = piles.filter(({ retiredAtMs }) => retiredAtMs === null);
  const kept = await tx
    .selectFrom('stickers')
    .selectAll()
    .where(
      amongMany(
        tx,
        'pileId',
        inService.map(({ id }) => id),
      ),
    )
    .execute();
  const tokens = new Map(kept.map(({ pileId, token }) => [pileId, token]));
  // Short, so that the printed code is coarse enough for a dim garage.
  const stickers = inService.map(({ id, code }) => ({ pileId: id, code, token: tokens.get(id) ?? newSecret(12) }));
  await upsertRows(
    tx,
    'stickers',
    ['pileId'],
    stickers.filter(({ pileId }) => !tokens.has(pileId)).map(({ pileId, token }) => ({ pileId, token })),
  );
  audit({ detail: { piles: stickers.length } });
  return {
    list: stickers.map(({ code, token }) => ({ code, url: `${baseUrl}/app/#/s/${token}` })),
    retiredCount: piles.length - inService.length,
    isOn: (await appRules(tx)).isOn,
  };
}
