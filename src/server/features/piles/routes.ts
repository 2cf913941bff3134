import { getPileAccess, listPileMessages } from '../../../contract/connections/connections';
import type { Text } from '../../../contract/kernel/text';
import { deletePiles, editPile, getPile, listPiles, resetPileKey } from '../../../contract/piles/piles';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import { isoOf, paginate } from '../../kernel/lists';
import { deleteRecord, findInScope, type Use } from '../../kernel/records';
import { found, Refusal } from '../../kernel/refusal';
import { allOf, contains, hasValue, sameText } from '../../platform/db/conditions';
import { ocppAddress } from '../connections/address';
import { connectorsOf } from './connectors';
import { savePile } from './edit';
import { hashPileKey, newPileKey } from './keys';
import { pileFilters, showPile, statusRank, visiblePiles } from './queries';

const USES: Use[] = [
  { table: 'orders', column: 'pileId', what: { zh: '订单', en: 'orders' } },
  { table: 'workOrders', column: 'pileId', what: { zh: '工单', en: 'work orders' } },
];

export const pileRoutes: Route[] = [
  handlerRoute(listPiles, ({ db }, { input, actor }) =>
    paginate(visiblePiles(db, actor).where(pileFilters(db, input)), input, {
      sorting: {
        code: 'code',
        status: statusRank,
        ratedKw: 'ratedW',
        installedOn: 'installedOn',
        lastSeenAt: 'lastSeenAtMs',
        createdAt: 'piles.createdAtMs',
      },
      newestFirst: input.code ? [sameText('code', input.code), 'piles.id'] : ['piles.id'],
      show: showPile,
    }),
  ),

  handlerRoute(getPile, async ({ db }, { input, actor }) => {
    const pile = found(await visiblePiles(db, actor).where('piles.id', '=', input.id).executeTakeFirst());
    const connectors = (await connectorsOf(db, pile.id)).map((row) => ({
      ...row,
      reportedAt: isoOf(row.reportedAtMs),
    }));
    return { ...showPile(pile), connectors };
  }),

  handlerRoute(getPileAccess, ({ settings, protocols, ykcPort }, { request }) => {
    const address = ocppAddress(settings, request);
    const port = ykcPort();
    return { ...address, protocols, ykc: port ? { host: new URL(address.ocppUrl).hostname, port } : null };
  }),

  handlerRoute(
    editPile,
    async ({ fleet }, { input, actor, change }) => {
      const saved = await change((edit) => savePile(edit, actor, input));
      await fleet.recheck([saved.id]);
      fleet.wake(saved.id);
      return saved;
    },
    { touches: ['order'] },
  ),

  handlerRoute(resetPileKey, async ({ fleet }, { input, actor, change }) => {
    const password = newPileKey();
    await change(async ({ tx, audit }) => {
      const pile = found(await findInScope(tx, actor, 'piles', input.id));
      if (pile.protocol === 'ykc')
        throw new Refusal(409, 'pileHasNoKey', { zh: '云快充协议没有密钥', en: 'YKC piles have no key' });
      await tx
        .updateTable('piles')
        .set({ keyHash: hashPileKey(password) })
        .where('id', '=', pile.id)
        .execute();
      audit({ subject: pile.code });
    });
    await fleet.recheck([input.id]);
    return { password };
  }),

  handlerRoute(deletePiles, async ({ fleet }, { input, actor, change }) => {
    await change(async (edit) => {
      for (const id of new Set(input.ids)) {
        const { code } = found(await findInScope(edit.tx, actor, 'piles', id));
        await deleteRecord(edit, 'piles', { id, name: code, subject: code }, USES);
      }
    });
    for (const id of input.ids) await fleet.recheck([id]);
    return null;
  }),

  handlerRoute(listPileMessages, async ({ db }, { input, actor, language }) => {
    const pile = found(await findInScope(db, actor, 'piles', input.pileId));
    const filters = allOf(input.action && contains('action', input.action), hasValue('deviations', input.deviant));
    return paginate(db.selectFrom('pileMessages').selectAll().where('pileId', '=', pile.id).where(filters), input, {
      newestFirst: ['id'],
      show: (row) => ({
        ...row,
        at: isoOf(row.atMs),
        deviations: (JSON.parse(row.deviations ?? '[]') as Text[]).map((text) => text[language]),
      }),
    });
  }),
];
