import type * as api from '../../../contract/corrections/corrections';
import type { ChangeKind, OrderChange } from '../../../contract/corrections/corrections';
import type { OrderFigures } from '../../../contract/corrections/effect';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Change } from '../../kernel/change';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { withoutIdNumbers } from '../../kernel/masking';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { amongMany } from '../../platform/db/bulk-rows';
import { insertRows } from '../../platform/db/bulk-writes';
import { allOf, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { maskPhonesIn } from '../../platform/phones';

export const FIGURES = [
  'energyWh',
  'amountFen',
  'payerId',
  'ownerId',
  'shareId',
  'tariffVersionId',
  'ownerFen',
  'surchargeFen',
] as const;

/** What a correction can change about an order. */
export type Figures = Pick<Row<'orders'>, (typeof FIGURES)[number]>;

export interface FigureChange {
  orderId: number;
  before: Figures;
  after: Figures;
}

export function figuresOf(order: Figures): Figures {
  return Object.fromEntries(FIGURES.map((figure) => [figure, order[figure]])) as Figures;
}

/** A reason as it may be stored. */
export function keptReason(reason: string): string {
  return maskPhonesIn(withoutIdNumbers(reason));
}

export async function addToHistory(
  { tx, atMs }: Change,
  cause: Pick<Row<'orderChanges'>, 'kind' | 'reason' | 'createdBy'> & { kind: ChangeKind },
  changes: FigureChange[],
): Promise<void> {
  const rows = changes.map(({ orderId, before, after }) => ({
    ...cause,
    orderId,
    atMs,
    before: JSON.stringify(before),
    after: JSON.stringify(after),
  }));
  await insertRows(tx, 'orderChanges', rows);
}

/** Reads the names that these figures refer to. Returns the way to show any of them. */
export async function namesFor(db: Db, all: Figures[]): Promise<(figures: Figures) => OrderFigures> {
  const idsOf = (field: 'payerId' | 'ownerId' | 'tariffVersionId'): number[] => [
    ...new Set(all.flatMap((each) => each[field] ?? [])),
  ];
  const people = await db
    .selectFrom('owners')
    .select(['id', 'name'])
    .where(amongMany(db, 'id', [...idsOf('payerId'), ...idsOf('ownerId')]))
    .execute();
  const tariffs = await db
    .selectFrom('tariffVersions')
    .innerJoin('tariffs', 'tariffs.id', 'tariffId')
    .select(['tariffVersions.id', 'name'])
    .where(amongMany(db, 'tariffVersions.id', idsOf('tariffVersionId')))
    .execute();
  const nameOf = (personId: number | null): string | null => people.find(({ id }) => id === personId)?.name ?? null;
  return ({ energyWh, amountFen, surchargeFen, payerId, ownerId, ownerFen, shareId, tariffVersionId }) => ({
    energyWh,
    amountFen,
    surchargeFen,
    payerId,
    payerName: nameOf(payerId),
    isGuest: shareId !== null,
    hostName: shareId === null ? null : nameOf(ownerId),
    hostFen: ownerFen,
    tariffName: tariffs.find(({ id }) => id === tariffVersionId)?.name ?? null,
  });
}

export async function listOrderChanges(
  { db, actor }: View,
  input: Given<typeof api.listOrderChanges>,
): Promise<Page<OrderChange>> {
  const changes = db
    .selectFrom('orderChanges')
    .innerJoin('orders', 'orders.id', 'orderId')
    .selectAll('orderChanges')
    .where(allOf(mayRead.orders(actor), equals('orderId', input.orderId)));
  const { list, total } = await paginate(changes, input, {
    newestFirst: ['orderChanges.id'],
    show: (row) => ({ ...row, before: JSON.parse(row.before) as Figures, after: JSON.parse(row.after) as Figures }),
  });
  const named = await namesFor(
    db,
    list.flatMap(({ before, after }) => [before, after]),
  );
  return {
    total,
    list: list.map((row) => ({
      ...row,
      by: row.createdBy,
      at: isoOf(row.atMs),
      before: named(row.before),
      after: named(row.after),
    })),
  };
}
