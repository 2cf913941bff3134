import { sql } from 'kysely';
import {
  dismissUnknownPile,
  listUnknownPiles,
  registerUnknownPile,
} from '../../../../contract/connections/unknown-piles';
import { editPile } from '../../../../contract/piles/piles';
import type { Route } from '../../../http/route';
import { handlerRoute } from '../../../http/route';
import { isoOf, paginate } from '../../../kernel/lists';
import { found, Refusal } from '../../../kernel/refusal';
import { validate } from '../../../kernel/validate';
import { allOf, contains, sameText } from '../../../platform/db/conditions';
import type { Db } from '../../../platform/db/database';
import { savePile } from '../../piles/edit';

/** They belong to no department yet, so whoever may register piles sees them all. */
function stillUnknown(db: Db) {
  return db
    .selectFrom('unknownPiles')
    .selectAll()
    .where(sql<boolean>`not exists (select 1 from piles where lower(piles.code) = lower("unknownPiles".code))`);
}

export const unknownPileRoutes: Route[] = [
  handlerRoute(listUnknownPiles, ({ db }, { input }) =>
    paginate(stillUnknown(db).where(allOf(input.code && contains('code', input.code))), input, {
      newestFirst: ['firstAtMs', 'id'],
      show: (row) => ({ ...row, hasKey: !!row.keyHash, firstAt: isoOf(row.firstAtMs), lastAt: isoOf(row.lastAtMs) }),
    }),
  ),

  handlerRoute(
    registerUnknownPile,
    (_app, { input, actor, change }) =>
      change(async (edit) => {
        const { tx } = edit;
        const { id, code, protocol, keyHash } = found(
          await stillUnknown(tx).where(sameText('code', input.code)).executeTakeFirst(),
        );
        if (!protocol) {
          throw new Refusal(409, 'protocolUnknown', {
            zh: '此桩没有声明我们支持的协议，请在充电桩列表中手动登记',
            en: 'This pile named no protocol that we speak. Register it by hand in the pile list',
          });
        }
        const usual = await tx.selectFrom('tariffs').select('id').where('isDefault', '=', 1).executeTakeFirst();
        const pile = { ...input, code, protocol, tariffId: input.tariffId ?? usual?.id };
        const saved = await savePile(edit, actor, validate(editPile.input as NonNullable<typeof editPile.input>, pile));
        await tx.deleteFrom('unknownPiles').where('id', '=', id).execute();
        if (!keyHash) return saved;
        await tx.updateTable('piles').set({ keyHash }).where('id', '=', saved.id).execute();
        return { id: saved.id };
      }),
    { touches: ['pile'], message: { zh: '已登记', en: 'Registered' } },
  ),

  handlerRoute(dismissUnknownPile, async (_app, { input, change }) => {
    await change(async ({ tx, audit }) => {
      await tx.deleteFrom('unknownPiles').where(sameText('code', input.code)).execute();
      audit({ subject: input.code });
    });
    return null;
  }),
];
