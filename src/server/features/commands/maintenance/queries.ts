import { canDo } from '../../../../contract/commands/commands';
import type * as api from '../../../../contract/commands/maintenance';
import type { Given, OutputOf } from '../../../../contract/kernel/endpoint';
import { misfitsOf } from '../../../../pricing/four-bands';
import { isoOf, paginate } from '../../../kernel/lists';
import { found } from '../../../kernel/refusal';
import type { View } from '../../../kernel/view';
import { mayRead } from '../../../kernel/visibility';
import { allOf, contains, equals } from '../../../platform/db/conditions';
import { findPile } from '../../piles/find';
import { offeredHashes } from '../../piles/offered-keys';
import { ratesNow } from '../../tariffs/versions';
import { refusedConnectionOf, upkeepOf } from './upkeep';

export async function getUpkeep({ db, actor }: View, pileId: number): Promise<OutputOf<typeof api.getUpkeep>> {
  const pile = found(await findPile(db, actor, pileId));
  const upkeep = await upkeepOf(db, pile.id);
  const refused = refusedConnectionOf(pile, upkeep);
  const rates = canDo(pile, 'syncPrices') ? await ratesNow(db, pile.tariffId) : undefined;
  return {
    cards: upkeep?.cardsAcceptedAtMs ? { count: upkeep.cardCount ?? 0, sentAt: isoOf(upkeep.cardsAcceptedAtMs) } : null,
    keyRotatedAt: isoOf(upkeep?.keyRotatedAtMs ?? null),
    keyPending: offeredHashes(pile).length > 0,
    refused: refused ? { ...refused, at: isoOf(refused.atMs) } : null,
    locked: !!upkeep?.locked,
    powerPercent: upkeep?.powerPercent ?? 100,
    limitsPending: !!upkeep?.limitsPending,
    workarounds: JSON.parse(upkeep?.workarounds ?? '[]'),
    tariffMisfits: rates ? misfitsOf(rates) : [],
  };
}

export async function listPileSettings(
  { db, actor }: View,
  input: Given<typeof api.listPileSettings>,
): Promise<OutputOf<typeof api.listPileSettings>> {
  const pile = found(await findPile(db, actor, input.pileId));
  const filters = allOf(equals('pileId', pile.id), input.name && contains('name', input.name));
  return paginate(
    db.selectFrom('pileSettings').selectAll().where(filters),
    { ...input, sortBy: 'name' },
    {
      sorting: { name: 'name' },
      newestFirst: ['name'],
      show: (row) => ({ ...row, id: row.name, readOnly: !!row.readOnly, readAt: isoOf(row.readAtMs) }),
    },
  );
}

export function listFileTransfers(
  { db, actor }: View,
  input: Given<typeof api.listFileTransfers>,
): Promise<OutputOf<typeof api.listFileTransfers>> {
  const { pileId, pileCode, kind, stage } = input;
  const fileTransfers = db
    .selectFrom('pileTransfers')
    .innerJoin('piles', 'piles.id', 'pileTransfers.pileId')
    .selectAll('pileTransfers')
    .select(['piles.code as pileCode', 'piles.firmware as firmwareNow'])
    .where(mayRead.piles(actor))
    .where(
      allOf(
        equals('pileId', pileId),
        pileCode && contains('code', pileCode),
        equals('kind', kind),
        equals('stage', stage),
      ),
    );
  return paginate(fileTransfers, input, {
    newestFirst: ['commandId'],
    show: (row) => ({ ...row, id: row.commandId, updatedAt: isoOf(row.updatedAtMs) }),
  });
}
