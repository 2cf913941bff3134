import { MINUTE_MS } from '../../../calendar/business-time';
import type { ChargeEvent, PilePort } from '../../protocols/port';

// Some piles start remotely only for a card that they know, and then report the charge as that card's. A node remembers
// such starts by itself, so that no ordinary charge has to look for one in the store. If it forgets, by a restart, the
// order is still the owner's, as a start by card.

/** Longer than a pile waits for the cable. A later charge with this card is a swipe. */
const WAITS_MS = 5 * MINUTE_MS;

interface StandIn {
  card: string;
  validUntilMs: number | null;
  connector: number;
  /** The remote start's own. */
  tag: string;
}

type Reports = Pick<PilePort, 'expectCard' | 'chargeEvent'>;

/** For all of a node's piles, so that a start outlasts a reconnection. */
export function standInCards(): (pileId: number, store: PilePort['chargeEvent']) => Reports {
  const byPile = new Map<number, StandIn[]>();

  function drop(pileId: number, isDropped: (standIn: StandIn) => boolean): void {
    const kept = byPile.get(pileId)?.filter((each) => !isDropped(each));
    if (kept?.length) byPile.set(pileId, kept);
    else byPile.delete(pileId);
  }

  async function storeExpected(pileId: number, store: PilePort['chargeEvent'], event: ChargeEvent) {
    const fits = ({ connector }: StandIn): boolean => connector === (event.connector ?? connector);
    const standIn = event.end
      ? undefined
      : byPile.get(pileId)?.find((each) => fits(each) && each.card === event.tag?.toUpperCase());
    const reply = await store(standIn ? { ...event, tag: standIn.tag, standInCard: standIn.card } : event);
    // A start may also be used up by an event that names no card. Its tag would then get the next swipe refused.
    drop(pileId, (each) => each === standIn || (!!event.end && fits(each)));
    // The card's own terms, because the pile remembers this answer under the card's number.
    return standIn && reply.terms ? { ...reply, terms: { ...reply.terms, validUntilMs: standIn.validUntilMs } } : reply;
  }

  return (pileId, store) => ({
    expectCard({ tag: card, terms }, { connector, tag }) {
      const standIn = { card, connector, tag, validUntilMs: terms.validUntilMs };
      drop(pileId, (each) => each.connector === connector);
      byPile.set(pileId, [...(byPile.get(pileId) ?? []), standIn]);
      const takeBack = (): void => drop(pileId, (each) => each === standIn);
      setTimeout(takeBack, WAITS_MS).unref();
      return takeBack;
    },
    chargeEvent: (event) => (byPile.has(pileId) ? storeExpected(pileId, store, event) : store(event)),
  });
}
