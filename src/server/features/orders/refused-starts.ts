import { MINUTE_MS } from '../../../calendar/business-time';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/orders/refused-starts';
import type { RefusedStart, StartRefusal } from '../../../contract/orders/refused-starts';
import { withinDays } from '../../kernel/dated';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { allOf, contains, equals } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { isRemoteStartTag } from '../commands/start-stop';
import { cardAt } from '../owners/card-holders';
import { pileOf } from '../piles/find';
import { holdingAt } from '../piles/history';
import type { JudgedPile } from './rights';
import { judgeTag, loadRights } from './rights';

const KEPT_PER_PILE = 100;
/** A pile asks about a card, starts anyway, and may repeat either. All that is one try. */
const SAME_TRY_MS = MINUTE_MS;
const MAX_TAG_LENGTH = 36;

export interface TurnedAway {
  pileId: number;
  tag: string | null;
  atMs: number;
  /** What the protocol refused it for, whatever the tag. */
  cause?: 'locked' | undefined;
}

/** Why a tag may not start a pile at an instant, or undefined if it may. `tag` is the card as it is registered. */
export async function refusalAt(
  db: Db,
  zone: string,
  pile: JudgedPile,
  { tag: shown, atMs }: Pick<TurnedAway, 'tag' | 'atMs'>,
): Promise<{ reason: StartRefusal; tag: string | null } | undefined> {
  const records = (await loadRights(db, [{ pileId: pile.id, tag: shown }]))(pile.id);
  const { verdict, startMethod, tag, ownerId } = judgeTag(records, zone, pile, shown, { atMs, arrivedAtMs: atMs });
  if (verdict === 'accepted') return undefined;
  if (holdingAt(records.holdings, atMs).isRetired) return { reason: 'retired', tag };
  if (startMethod === 'plug') return { reason: 'cardNeeded', tag };
  if (tag === null || isRemoteStartTag(tag)) return { reason: 'startExpired', tag: null };
  if (verdict !== 'unknown') return { reason: `${verdict}Card`, tag };
  const card = cardAt(records.cards.get(shown?.toUpperCase() ?? '') ?? [], atMs);
  if (!card) return { reason: 'unknownCard', tag };
  const isGuest = records.shares.some(
    (share) => share.ownerId === ownerId && share.guestId === card.ownerId && (share.endedAtMs ?? atMs + 1) > atMs,
  );
  return { reason: isGuest ? 'outsideHours' : 'notShared', tag };
}

export async function storeRefusedStart(tx: Db, zone: string, turnedAway: TurnedAway): Promise<void> {
  const { pileId, atMs, cause } = turnedAway;
  const refusal = cause
    ? { reason: cause, tag: turnedAway.tag }
    : await refusalAt(tx, zone, await pileOf(tx, pileId), turnedAway);
  if (!refusal) return;
  const [{ reason }, tag] = [refusal, refusal.tag?.slice(0, MAX_TAG_LENGTH) ?? null];
  const own = tx.selectFrom('refusedStarts').where('pileId', '=', pileId);
  const near = await own
    .select(['tag', 'reason'])
    .where((eb) => eb.between('atMs', atMs - SAME_TRY_MS, atMs + SAME_TRY_MS))
    .execute();
  if (near.some((each) => each.tag === tag && each.reason === reason)) return;
  await tx.insertInto('refusedStarts').values({ pileId, tag, reason, atMs }).execute();
  const newestDropped = own.select('id').orderBy('id', 'desc').limit(1).offset(KEPT_PER_PILE);
  await tx.deleteFrom('refusedStarts').where('pileId', '=', pileId).where('id', '<=', newestDropped).execute();
}

export function listRefusedStarts(
  { db, actor, zone }: View,
  input: Given<typeof api.listRefusedStarts>,
): Promise<Page<RefusedStart>> {
  const filters = allOf(
    equals('pileId', input.pileId),
    equals('reason', input.reason),
    input.pileCode && contains('piles.code', input.pileCode),
    input.tag && contains('tag', input.tag),
    withinDays('atMs', input, zone),
  );
  const refused = db
    .selectFrom('refusedStarts')
    .innerJoin('piles', 'piles.id', 'refusedStarts.pileId')
    .selectAll('refusedStarts')
    .select('piles.code as pileCode')
    .where(allOf(mayRead.piles(actor), filters));
  return paginate(refused, input, {
    newestFirst: ['atMs', 'refusedStarts.id'],
    show: (row) => ({ ...row, at: isoOf(row.atMs) }),
  });
}
