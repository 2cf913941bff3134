import { canDo } from '../../../../contract/commands/commands';
import { getUpkeep, listFileTransfers, listPileSettings } from '../../../../contract/commands/maintenance';
import { misfitsOf } from '../../../../pricing/four-bands';
import type { Route } from '../../../http/route';
import { handlerRoute } from '../../../http/route';
import { inScope } from '../../../kernel/actor';
import { isoOf, paginate } from '../../../kernel/lists';
import { findInScope } from '../../../kernel/records';
import { found } from '../../../kernel/refusal';
import { allOf, contains, equals } from '../../../platform/db/conditions';
import { presentRates, upkeepOf } from './upkeep';

export const upkeepRoutes: Route[] = [
  handlerRoute(getUpkeep, async ({ db }, { input, actor }) => {
    const pile = found(await findInScope(db, actor, 'piles', input.pileId));
    const upkeep = await upkeepOf(db, pile.id);
    const rates = canDo(pile, 'syncPrices') ? await presentRates(db, pile.id) : undefined;
    return {
      cards: upkeep?.cardsAcceptedAtMs
        ? { count: upkeep.cardCount ?? 0, sentAt: isoOf(upkeep.cardsAcceptedAtMs) }
        : null,
      keyRotatedAt: isoOf(upkeep?.keyRotatedAtMs ?? null),
      locked: !!upkeep?.locked,
      powerPercent: upkeep?.powerPercent ?? 100,
      tariffMisfits: rates ? misfitsOf(rates) : [],
    };
  }),

  handlerRoute(listPileSettings, async ({ db }, { input, actor }) => {
    const pile = found(await findInScope(db, actor, 'piles', input.pileId));
    const settings = db.selectFrom('pileSettings').selectAll().where('pileId', '=', pile.id);
    return paginate(
      settings.where(allOf(input.name && contains('name', input.name))),
      { ...input, sortBy: 'name' },
      {
        sorting: { name: 'name' },
        newestFirst: ['name'],
        show: (row) => ({ ...row, id: row.name, readOnly: !!row.readOnly, readAt: isoOf(row.readAtMs) }),
      },
    );
  }),

  handlerRoute(listFileTransfers, ({ db }, { input, actor }) => {
    const { pileId, pileCode, kind, stage } = input;
    const transfers = db
      .selectFrom('pileTransfers')
      .innerJoin('piles', 'piles.id', 'pileTransfers.pileId')
      .selectAll('pileTransfers')
      .select(['piles.code as pileCode', 'piles.firmware as firmwareNow'])
      .where(inScope(actor, 'piles.departmentId'))
      .where(
        allOf(
          equals('pileId', pileId),
          pileCode && contains('code', pileCode),
          equals('kind', kind),
          equals('stage', stage),
        ),
      );
    return paginate(transfers, input, {
      newestFirst: ['commandId'],
      show: (row) => ({ ...row, id: row.commandId, updatedAt: isoOf(row.updatedAtMs) }),
    });
  }),
];
