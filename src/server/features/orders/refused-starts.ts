import { MINUTE_MS } from '../../../calendar/business-time';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/orders/refused-starts';
import type { RefusedStart, StartRefusal } from '../../../contract/orders/refused-starts';
import { withinDays } from '../../kernel/dated';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { amongMany, groupsOf } from '../../platform/db/bulk-rows';
import { insertRows } from '../../platform/db/bulk-writes';
import { allOf, contains, equals } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { isRemoteStartTag } from '../commands/start-stop';
import { cardAt } from '../owners/card-holders';
import { holdingAt } from '../piles/history';
import type { JudgedPile, RightsRecords } from './rights';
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

interface Refused {
  reason: StartRefusal;
  /** The card as it is registered. */
  tag: string | null;
}

/** Why a tag may not start a pile now, or undefined if it may. */
export async function refusalNow(
  db: Db,
  zone: string,
  pile: JudgedPile,
  tag: string | null,
): Promise<Refused | undefined> {
  const recordsOf = await loadRights(db, [{ pileId: pile.id, tag }]);
  return refusalIn(recordsOf(pile.id), zone, pile, { tag, atMs: Date.now() });
}

function refusalIn(
  records: RightsRecords,
  zone: string,
  pile: JudgedPile,
  { tag: shown, atMs }: Pick<TurnedAway, 'tag' | 'atMs'>,
): Refused | undefined {
  const { verdict, startMethod, tag, ownerId, shareId } = judgeTag(records, zone, pile, shown, {
    atMs,
    arrivedAtMs: atMs,
  });
  if (verdict === 'accepted') return undefined;
  if (holdingAt(records.holdings, atMs).isRetired) return { reason: 'retired', tag };
  if (shareId) return { reason: 'unpaid', tag };
  if (startMethod === 'remote' && verdict === 'unknown') return { reason: 'outsideHours', tag };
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

/** Takes one try each of any number of piles, in as many statements as for one. */
export async function storeRefusedStarts(tx: Db, zone: string, tries: TurnedAway[]): Promise<void> {
  const pileIds = tries.map(({ pileId }) => pileId);
  const piles = await tx
    .selectFrom('piles')
    .select(['id', 'code', 'plugAndCharge', 'ownerId'])
    .where(amongMany(tx, 'id', pileIds))
    .execute();
  const recordsOf = await loadRights(tx, tries);
  const stored = tx
    .selectFrom('refusedStarts')
    .selectAll()
    .where(amongMany(tx, 'pileId', pileIds))
    .orderBy('id');
  const kept = groupsOf(await stored.execute(), ({ pileId }) => pileId);
  const triesOf = groupsOf(tries, ({ pileId }) => pileId);
  const rows = piles.flatMap((pile) => {
    const turnedAway = found(triesOf.get(pile.id)?.[0]);
    const { pileId, atMs, cause } = turnedAway;
    const refusal = cause
      ? { reason: cause, tag: turnedAway.tag }
      : refusalIn(recordsOf(pileId), zone, pile, turnedAway);
    if (!refusal) return [];
    const [{ reason }, tag] = [refusal, refusal.tag?.slice(0, MAX_TAG_LENGTH) ?? null];
    const isRepeat = kept
      .get(pileId)
      ?.some((each) => each.tag === tag && each.reason === reason && Math.abs(each.atMs - atMs) <= SAME_TRY_MS);
    return isRepeat ? [] : { pileId, tag, reason, atMs, ownerId: pile.ownerId };
  });
  await insertRows(tx, 'refusedStarts', rows);
  const oldIds = rows.flatMap(({ pileId }) => kept.get(pileId)?.slice(0, 1 - KEPT_PER_PILE) ?? []).map(({ id }) => id);
  if (oldIds.length)
    await tx
      .deleteFrom('refusedStarts')
      .where(amongMany(tx, 'id', oldIds))
      .execute();
}

export function overtakeRefusedStarts(tx: Db, pileId: number): Promise<unknown> {
  return tx.updateTable('refusedStarts').set({ isOvertaken: 1 }).where('pileId', '=', pileId).execute();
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
