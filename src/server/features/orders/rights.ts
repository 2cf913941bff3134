import { dayOf, MINUTE_MS } from '../../../calendar/business-time';
import type { StartMethod } from '../../../contract/orders/orders';
import type { Db, Row } from '../../platform/db/database';
import { precompiled } from '../../platform/db/precompiled';
import type { Verdict } from '../../protocols/port';
import { holdingAt } from '../piles/history';
import { shareAt } from '../shares/terms';

export interface ChargeRights {
  verdict: Verdict;
  startMethod: StartMethod;
  tag: string | null;
  ownerId: number | null;
  payerId: number | null;
  carId: number | null;
  /** For a guest: the share, and its fee at the start. */
  shareId?: number;
  shareMilliFen?: number;
  platformBasisPoints?: number;
  /** The remote start that this charge answers. */
  commandId?: number;
}

/** What chargers send in place of a card when they start on plug-in. */
const NO_CARD =
  /^(0*|F+|NO[ _-]?(CARD|TAG|AUTH(ORI[SZ]ATION)?)|FREE[ _-]?(VEND|CHARGE|MODE)?|PLUG[ _-]?(AND|&)[ _-]?CHARGE)$/;

/** A pile waits some minutes for the cable after a remote start, and its clock may be as far off. */
const REMOTE_START_WINDOW_MS = 30 * MINUTE_MS;

const findCard = precompiled((db, { tag }: { tag: string }) =>
  db.selectFrom('cards').selectAll().where('tag', '=', tag),
);

/** Judges who may charge, as things stood at `atMs`. */
export async function chargeRightsAt(
  db: Db,
  zone: string,
  pile: Row<'piles'>,
  shownTag: string | null,
  atMs: number,
): Promise<ChargeRights> {
  const tag = shownTag?.toUpperCase() ?? '';
  const { ownerId, isRetired } = await holdingAt(db, pile.id, atMs);
  // The owner pays the grid for whatever flows, allowed or not.
  const parties = { ownerId, payerId: ownerId, carId: null };

  const [card] = await findCard(db, { tag });
  if (card) {
    const shown = { startMethod: 'card', tag, ...parties } as const;
    const verdict = cardVerdict(card, zone, atMs);
    if (card.ownerId === ownerId) return { verdict, ...shown, carId: card.carId };

    const share = await shareAt(db, zone, { pileId: pile.id, ownerId, guestId: card.ownerId }, atMs);
    if (!share) return { ...shown, verdict: 'unknown' };
    // A lost card must not run up a bill for the guest who blocked it.
    if (verdict !== 'accepted') return { ...shown, verdict };
    return { ...shown, ...share, verdict, payerId: card.ownerId, carId: card.carId };
  }

  if (NO_CARD.test(tag) || tag === pile.code.toUpperCase()) {
    const verdict = pile.plugAndCharge && !isRetired ? 'accepted' : 'unknown';
    return { verdict, startMethod: 'plug', tag: null, ...parties };
  }

  const command = await db
    .selectFrom('commands')
    .select(['id', 'createdAtMs'])
    .where('pileId', '=', pile.id)
    .where('tag', '=', tag)
    .where('orderId', 'is', null)
    .where('status', 'in', ['sent', 'accepted', 'unknown'])
    .executeTakeFirst();
  if (!command || isRetired) return { ...parties, verdict: 'unknown', startMethod: 'card', tag };
  // A pile set to the wrong zone is hours off, so a start that arrives promptly counts too.
  const isTimely = [atMs, Date.now()].some((ms) => Math.abs(ms - command.createdAtMs) <= REMOTE_START_WINDOW_MS);
  return {
    ...parties,
    verdict: isTimely ? 'accepted' : 'expired',
    startMethod: 'remote',
    tag: null,
    commandId: command.id,
  };
}

function cardVerdict(card: Row<'cards'>, zone: string, atMs: number): Verdict {
  if (card.blockedAtMs !== null && card.blockedAtMs <= atMs) return 'blocked';
  return card.validUntil !== null && card.validUntil < dayOf(atMs, zone) ? 'expired' : 'accepted';
}
