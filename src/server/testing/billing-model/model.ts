// What a test has done, kept apart from the server, so that it can say for itself who must pay for each charge.

/** Someone holds a pile or a card from `fromMs` on. The first holder also covers all earlier time. */
export interface Holder {
  fromMs: number;
  ownerId: number | null;
}

export interface ModelPile {
  code: string;
  id: number;
  key: string;
  holders: Holder[];
  meterWh: number;
}

export interface ModelCard {
  tag: string;
  id: number;
  holders: Holder[];
}

export interface ModelShare {
  id: number;
  pile: ModelPile;
  guestId: number;
  fromMs: number;
  untilMs: number;
}

export interface ModelCharge {
  pile: ModelPile;
  card: ModelCard | undefined;
  startMs: number;
  startWh: number;
  energyWh: number;
  /** Known once the pile has reported its start. */
  orderId?: number;
  hasStopped?: boolean;
  corrected: { energyWh?: number; amountFen?: number | undefined; payerId?: number };
}

export interface Model {
  people: number[];
  piles: ModelPile[];
  cards: ModelCard[];
  shares: ModelShare[];
  charges: ModelCharge[];
}

export function holderAt(holders: Holder[], atMs: number): number | null {
  return (holders.findLast(({ fromMs }) => fromMs <= atMs) ?? holders[0])?.ownerId ?? null;
}

/** The holder of the card if they had a share then, and otherwise whoever held the pile. */
export function payerOf({ shares }: Model, { pile, card, startMs, corrected }: ModelCharge): number | null {
  if (corrected.payerId) return corrected.payerId;
  const cardHolderId = card && holderAt(card.holders, startMs);
  const share = shares.find(
    (each) => each.pile === pile && each.guestId === cardHolderId && each.fromMs <= startMs && startMs < each.untilMs,
  );
  return share?.guestId ?? holderAt(pile.holders, startMs);
}
