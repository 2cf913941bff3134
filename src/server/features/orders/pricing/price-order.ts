import type { Updateable } from 'kysely';
import { dayOf } from '../../../../calendar/business-time';
import { billOfParts } from '../../../../pricing/bill';
import { energyWhByHour } from '../../../../pricing/hours';
import { inForceAt } from '../../../kernel/dated';
import { bit } from '../../../platform/db/columns';
import type { Db, Row, Tables } from '../../../platform/db/database';
import { precompiled } from '../../../platform/db/precompiled';
import { tariffAt } from '../../piles/history';
import { ratesOf, versionsOf } from '../../tariffs/versions';
import { fileBatches } from '../reading-batches';
import { billToPayer, flagsIn, measurementOf, verdictOn } from './figures';
import { contributionOf, hoursIn, rollUp } from './rollups';
import { savingsOf } from './savings';

type Order = Row<'orders'>;
type Facts = Updateable<Tables['orders']>;

/** These seldom change, and SQLite rewrites a column's indexes even when it is set to the value that it has. */
const INDEXED = ['status', 'startedAtMs'] as const;

const findReadings = precompiled((db, { orderId }: { orderId: number }) =>
  db.selectFrom('readings').selectAll().where('orderId', '=', orderId),
);

const findVersion = precompiled((db, { id }: { id: number }) =>
  db.selectFrom('tariffVersions').selectAll().where('id', '=', id),
);

const updateOrder = precompiled((db, { id, ...changes }: Facts & { id: number }) =>
  db.updateTable('orders').set(changes).where('id', '=', id),
);

const deleteLines = precompiled((db, { orderId }: { orderId: number }) =>
  db.deleteFrom('billLines').where('orderId', '=', orderId),
);

const addLine = precompiled((db, line: Row<'billLines'>) => db.insertInto('billLines').values(line));

export function readingsOf(db: Db, orderId: number): Promise<Row<'readings'>[]> {
  return findReadings(db, { orderId });
}

/** Stores new facts about an order, and works out its figures again from all its facts and readings. */
export async function priceOrder(tx: Db, zone: string, stored: Order, facts: Facts = {}): Promise<Order> {
  if (!stored.imported) await fileBatches(tx);
  return refreshOrder(tx, zone, stored, facts);
}

/**
 * `priceOrder` without waiting for batches to be filed, which will mark their orders stale again.
 * This is the only place that writes an order's status, energy, amount or lines.
 */
export async function refreshOrder(tx: Db, zone: string, stored: Order, facts: Facts = {}): Promise<Order> {
  const order = { ...stored, ...facts };
  const { measured, bill } = await (order.prunedAtMs === null
    ? workOut(tx, zone, order)
    : carryOver(tx, stored, order));
  const figures = {
    amountFen: bill?.amountFen ?? null,
    ownerFen: bill?.ownerFen ?? null,
    platformFen: bill?.platformFen ?? null,
    staleSinceMs: null,
    ...measured,
  };
  const changes: Facts & { id: number } = { id: order.id, ...facts, ...figures };
  for (const column of INDEXED) if (changes[column] === stored[column]) changes[column] = undefined;
  await updateOrder(tx, changes);

  if (stored.amountFen !== null) await deleteLines(tx, { orderId: order.id });
  for (const [position, line] of bill?.lines.entries() ?? [])
    await addLine(tx, { orderId: order.id, position, ...line });
  const priced = { ...order, ...figures };
  await rollUp(tx, stored, priced);
  return priced;
}

interface Outcome {
  measured: Partial<Order>;
  bill: ReturnType<typeof billToPayer>;
}

async function workOut(tx: Db, zone: string, order: Order): Promise<Outcome> {
  const measurement = measurementOf(order, order.imported ? [] : await readingsOf(tx, order.id));
  const version = await versionFor(tx, order, measurement.startMs);
  const rates = version && ratesOf(version);
  const { status, flags, bill: byTariff } = verdictOn(measurement, rates, zone);
  const bill = billToPayer(order, byTariff);
  const measured = {
    status,
    startedAtMs: measurement.startMs,
    day: dayOf(measurement.startMs, zone),
    endedAtMs: measurement.endMs,
    energyWh: measurement.energyWh,
    powerW: measurement.powerW,
    tariffVersionId: version?.id ?? null,
    flags: JSON.stringify(flags),
    estimated: bit(measurement.estimated),
    ...savingsOf({ measurement, amountFen: byTariff?.amountFen ?? null, rates, zone }),
    rolledUp: status === 'finished' && bill ? contributionOf(bill, energyWhByHour(measurement.curve, zone)) : null,
  };
  return { measured, bill };
}

/** With its readings pruned, an order keeps its energy in each band. Who pays, a guest's fee and a refund can change. */
async function carryOver(tx: Db, stored: Order, order: Order): Promise<Outcome> {
  const lines = await tx
    .selectFrom('billLines')
    .selectAll()
    .where('orderId', '=', order.id)
    .orderBy('position')
    .execute();
  const byTariff = billOfParts(
    lines.map((line) => ({ ...line, serviceMilliFen: line.serviceMilliFen - (stored.shareMilliFen ?? 0) })),
  );
  const bill = billToPayer(order, byTariff) ?? byTariff;
  const metered = flagsIn(stored.flags).filter((flag) => !flagsIn(stored.notedFlags).includes(flag));
  const flags = JSON.stringify([...flagsIn(order.notedFlags), ...metered]);
  return { measured: { flags, rolledUp: contributionOf(bill, hoursIn(stored.rolledUp)) }, bill };
}

/** An order keeps the version in force at its start. */
async function versionFor(tx: Db, order: Order, startMs: number): Promise<Row<'tariffVersions'> | undefined> {
  if (order.tariffVersionId !== null && order.startedAtMs === startMs) {
    return (await findVersion(tx, { id: order.tariffVersionId }))[0];
  }
  const tariffId = await tariffAt(tx, order.pileId, startMs);
  return tariffId === null ? undefined : inForceAt(await versionsOf(tx, tariffId), startMs);
}
