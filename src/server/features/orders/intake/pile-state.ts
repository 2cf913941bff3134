import type { Row } from '../../../platform/db/database';
import type { ChargeEvent } from '../../../protocols/port';
import type { JudgedPile, RightsRecords } from '../rights';

type Order = Row<'orders'>;

export interface Arrival {
  pileId: number;
  event: ChargeEvent;
  arrivedAtMs: number;
}

/** What is stored about a pile, as far as one event can concern it. */
export interface PileState {
  /** The order that the event is about, if there is one. */
  order: Order | undefined;
  connectors: Row<'connectors'>[];
  /** Left out when the event only adds readings to a running charge. */
  surroundings?: Surroundings;
}

/** What it takes to open or end an order, or to change its facts. */
export interface Surroundings {
  pile: OrderPile & { importedUntilMs?: number | null };
  rights: RightsRecords;
  /** Apart from the event's own. */
  openOrders: Order[];
  /** Whom a charge was allowed for, if its events do not say. */
  expectedTag: string | undefined;
  /** By connector, the start of the latest other order that may have begun after this one. */
  latestStartsMs: Map<number, number>;
  /** When the last order on the event's connector ended. It is read only to place an estimated start. */
  previousEndMs: number;
}

/** What an order takes from its pile. */
export type OrderPile = JudgedPile & Pick<Row<'piles'>, 'departmentId' | 'clientId' | 'regionCode' | 'ratedW'>;

/** The connector of an order whose pile has not yet said which one it is. */
export const UNTOLD = 0;
