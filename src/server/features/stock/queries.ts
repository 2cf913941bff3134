import type { Expression, SqlBool } from 'kysely';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/stock/stock';
import type { Actor } from '../../kernel/actor';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { allOf, anyOf, contains, equals, hasValue } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { firmNameOf } from '../firms/queries';

export function visibleDevices(db: Db, actor: Actor) {
  return db
    .selectFrom('devices')
    .leftJoin('piles', 'piles.id', 'devices.pileId')
    .selectAll('devices')
    .select(['piles.code as pileCode', 'piles.retiredAtMs', firmNameOf('devices.firmId').as('firmName')])
    .where(mayRead.devices(actor));
}

function deviceMatches(part: string): Expression<SqlBool> {
  return anyOf(contains('devices.code', part), contains('devices.serialNumber', part));
}

export function listStock({ db, actor }: View, input: Given<typeof api.listStock>): Promise<Page<api.Device>> {
  const filters = allOf(
    ...(['id', 'state', 'clientId', 'firmId'] as const).map((name) => equals(`devices.${name}`, input[name])),
    hasValue('devices.firmId', input.issued),
    input.code && deviceMatches(input.code),
    input.model && contains('devices.model', input.model),
  );
  return paginate(visibleDevices(db, actor).where(filters), input, {
    sorting: { code: 'devices.code', createdAt: 'devices.createdAtMs' },
    newestFirst: ['devices.id'],
    show: (row) => ({
      ...row,
      ratedKw: row.ratedW / 1000,
      pileRetired: row.retiredAtMs !== null,
      createdAt: isoOf(row.createdAtMs),
    }),
  });
}

/** A firm is shown only its own part of the history. */
export async function listDeviceMoves(
  { db, actor }: View,
  input: Given<typeof api.listDeviceMoves>,
): Promise<OutputOf<typeof api.listDeviceMoves>> {
  const { id } = found(await visibleDevices(db, actor).where('devices.id', '=', input.deviceId).executeTakeFirst());
  const moves = db
    .selectFrom('deviceMoves')
    .selectAll()
    .select(firmNameOf('deviceMoves.firmId').as('firmName'))
    .where(allOf(equals('deviceId', id), equals('firmId', actor.firmId ?? undefined)));
  return paginate(moves, input, {
    newestFirst: ['id'],
    show: (row) => ({ ...row, by: row.createdBy, at: isoOf(row.atMs) }),
  });
}
