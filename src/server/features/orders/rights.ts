import { dayOf, MINUTE_MS } from '../../../calendar/business-time';
import type { CommandStatus } from '../../../contract/commands/commands';
import type { StartMethod } from '../../../contract/orders/orders';
import { amongMany, groupsOf } from '../../platform/db/bulk-rows';
import type { Db, Row } from '../../platform/db/database';
import { sideBySide } from '../../platform/db/side-by-side';
import type { Verdict } from '../../protocols/port';
import { type CardHolder, cardAt, holdersOfShownTags } from '../owners/card-holders';
import type { Holding } from '../piles/history';
import { holdingAt, holdingsOfPiles } from '../piles/history';
import { owesTooMuch, shareAt, sharesOfPiles, unpaidUnder } from '../shares/terms';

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
  /** For one of the owner's family. */
  driverId?: number;
  /** The remote start that this charge answers. */
  commandId?: number;
}

/** What chargers send in place of a card when they start on plug-in. */
const NO_CARD =
  /^(0*|F+|NO[ _-]?(CARD|TAG|AUTH(ORI[SZ]ATION)?)|FREE[ _-]?(VEND|CHARGE|MODE)?|PLUG[ _-]?(AND|&)[ _-]?CHARGE)$/;

/** A pile waits some minutes for the cable after a remote start, and its clock may be as far off. */
const REMOTE_START_WINDOW_MS = 30 * MINUTE_MS;
const MAY_HAVE_ARRIVED: CommandStatus[] = ['sent', 'accepted', 'unknown'];

export type JudgedPile = Pick<Row<'piles'>, 'id' | 'code' | 'plugAndCharge'>;

/** What it takes to judge some tags on one pile. */
export interface RightsRecords {
  holdings: Holding[];
  /** By the tag as it was shown, oldest first. */
  cards: Map<string, CardHolder[]>;
  shares: Row<'shares'>[];
  /** By share, for those that have a limit. */
  unpaidFen: Map<number, number>;
  remoteStarts: Pick<Row<'commands'>, 'id' | 'pileId' | 'tag' | 'orderId' | 'status' | 'createdAtMs' | 'driverId'>[];
}

/** Reads the records for any number of piles, in at most six statements. Returns the way to get each pile's. */
export async function loadRights(
  db: Db,
  shown: { pileId: number; tag: string | null }[],
): Promise<(pileId: number) => RightsRecords> {
  const pileIds = [...new Set(shown.map(({ pileId }) => pileId))];

  const tagged = shown.flatMap(({ pileId, tag }) => (tag ? { pileId, tag: tag.toUpperCase() } : []));
  const among = <Field extends 'pileId' | 'tag'>(field: Field, some: typeof tagged) =>
    amongMany(
      db,
      field,
      some.map((each) => each[field]),
    );
  const [holdings, cards] = await sideBySide(
    db,
    () => (pileIds.length ? holdingsOfPiles(db, pileIds) : new Map<number, Holding[]>()),
    () =>
      tagged.length
        ? holdersOfShownTags(
            db,
            tagged.map(({ tag }) => tag),
          )
        : new Map<string, CardHolder[]>(),
  );

  const mayBeGuests = tagged.filter(({ pileId, tag }) =>
    cards.get(tag)?.some((card) => holdings.get(pileId)?.some(({ ownerId }) => ownerId !== card.ownerId)),
  );
  const noCards = tagged.filter(({ tag }) => !cards.get(tag)?.at(-1)?.ownerId);
  const commands = db
    .selectFrom('commands')
    .select(['id', 'pileId', 'tag', 'orderId', 'status', 'createdAtMs', 'driverId']);
  const starts = noCards.length
    ? await commands.where(among('pileId', noCards)).where(among('tag', noCards)).execute()
    : [];
  const byGuests = starts.filter(
    ({ pileId, driverId }) => driverId !== null && holdings.get(pileId)?.some(({ ownerId }) => ownerId !== driverId),
  );
  const sharedIds = [...mayBeGuests, ...byGuests].map(({ pileId }) => pileId);
  const shares = sharedIds.length ? await sharesOfPiles(db, sharedIds) : undefined;
  const limited = [...(shares?.values() ?? [])]
    .flat()
    .filter((share) => share.unpaidLimitFen !== null && !share.endedAtMs);
  const unpaidFen = await unpaidUnder(
    db,
    limited.map(({ id }) => id),
  );
  const remoteStarts = groupsOf(starts, ({ pileId }) => pileId);
  return (pileId) => ({
    cards,
    unpaidFen,
    holdings: holdings.get(pileId) ?? [],
    shares: shares?.get(pileId) ?? [],
    remoteStarts: remoteStarts.get(pileId) ?? [],
  });
}

/** Judges who may charge, as things stood at `atMs`. `arrivedAtMs` is when the pile told us. */
export function judgeTag(
  records: RightsRecords,
  zone: string,
  pile: JudgedPile,
  shownTag: string | null,
  { atMs, arrivedAtMs }: { atMs: number; arrivedAtMs: number },
): ChargeRights {
  const { holdings, cards, remoteStarts } = records;
  const tag = shownTag?.toUpperCase() ?? '';
  const { ownerId, isRetired } = holdingAt(holdings, atMs);
  // The owner pays the grid for whatever flows, allowed or not.
  const parties = { ownerId, payerId: ownerId, carId: null };

  const card = cardAt(cards.get(tag) ?? [], atMs);
  if (card) {
    const shown = { startMethod: 'card', tag: card.tag, ...parties } as const;
    const verdict = cardVerdict(card, zone, atMs);
    if (card.ownerId === ownerId) return { verdict, ...shown, carId: card.carId };
    const guest = guestsRights(records, zone, card.ownerId, atMs);
    if (!guest) return { ...shown, verdict: 'unknown' };
    // A lost card must not run up a bill for the guest who blocked it.
    if (verdict !== 'accepted') return { ...shown, verdict };
    // A family's charge is on the owner's statement, which knows only the owner's cars.
    return { ...shown, ...guest, carId: guest.driverId ? null : card.carId };
  }

  if (NO_CARD.test(tag) || tag === pile.code.toUpperCase()) {
    const verdict = pile.plugAndCharge && !isRetired ? 'accepted' : 'unknown';
    return { verdict, startMethod: 'plug', tag: null, ...parties };
  }

  const command = remoteStarts.find(
    (start) => start.tag === tag && start.orderId === null && MAY_HAVE_ARRIVED.includes(start.status),
  );
  if (!command || isRetired) return { verdict: 'unknown', startMethod: 'card', tag, ...parties };
  // A pile set to the wrong zone is hours off, so a start that arrives promptly counts too.
  const isTimely = [atMs, arrivedAtMs].some((ms) => Math.abs(ms - command.createdAtMs) <= REMOTE_START_WINDOW_MS);
  const started = { startMethod: 'remote', tag: null, commandId: command.id, ...parties } as const;
  if (!isTimely) return { ...started, verdict: 'expired' };
  if (command.driverId === null || command.driverId === ownerId) return { ...started, verdict: 'accepted' };
  // By our own clock where that can tell, so that a share which has just ended starts nothing.
  const judgedAtMs = arrivedAtMs - command.createdAtMs <= REMOTE_START_WINDOW_MS ? arrivedAtMs : atMs;
  return { ...started, verdict: 'unknown', ...guestsRights(records, zone, command.driverId, judgedAtMs) };
}

/** `judgeTag`, for one tag on one pile. */
export async function chargeRightsAt(
  db: Db,
  zone: string,
  pile: JudgedPile,
  tag: string | null,
  atMs: number,
): Promise<ChargeRights> {
  const recordsOf = await loadRights(db, [{ pileId: pile.id, tag }]);
  return judgeTag(recordsOf(pile.id), zone, pile, tag, { atMs, arrivedAtMs: Date.now() });
}

/**
 * What a share makes of a guest's start, or undefined if none lets them. A seller's shares end when the transfer is
 * recorded, so where it was dated back, a guest who charged in between still had the right, and still pays.
 */
function guestsRights(
  { holdings, shares, unpaidFen }: RightsRecords,
  zone: string,
  guestId: number,
  atMs: number,
): Omit<ChargeRights, 'startMethod' | 'tag' | 'carId'> | undefined {
  for (const { ownerId: hostId } of holdings.filter(({ fromMs }, index) => index === 0 || fromMs <= atMs).reverse()) {
    const terms = shareAt(shares, zone, { ownerId: hostId, guestId }, atMs);
    if (!terms) continue;
    const { isFamily, ...fee } = terms;
    const ownerId = holdingAt(holdings, atMs).ownerId ?? hostId;
    if (isFamily) return { verdict: 'accepted', ownerId, payerId: hostId, driverId: guestId };
    // One who owes too much is refused, and pays if the pile charges all the same.
    const isInDebt = shares.some((share) => share.id === fee.shareId && owesTooMuch(share, unpaidFen.get(share.id)));
    return { ...fee, verdict: isInDebt ? 'blocked' : 'accepted', ownerId, payerId: guestId };
  }
  return undefined;
}

function cardVerdict(card: CardHolder, zone: string, atMs: number): Verdict {
  if (card.blockedAtMs !== null && card.blockedAtMs <= atMs) return 'blocked';
  return card.validUntil !== null && card.validUntil < dayOf(atMs, zone) ? 'expired' : 'accepted';
}
