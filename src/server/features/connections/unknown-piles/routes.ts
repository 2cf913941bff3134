import { sql } from 'kysely';
import {
  dismissUnknownPile,
  listUnknownPiles,
  registerUnknownPile,
} from '../../../../contract/connections/unknown-piles';
import { editPile } from '../../../../contract/piles/piles';
import { validate } from '../../../http/input';
import { type Route, route } from '../../../http/route';
import { isoOf, paginate } from '../../../kernel/lists';
import { found, Refusal } from '../../../kernel/refusal';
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
  route(listUnknownPiles, ({ db }, { input }) =>
    paginate(stillUnknown(db).where(allOf(input.code && contains('code', input.code))), input, {
      newestFirst: ['firstAtMs', 'id'],
      show: (row) => ({ ...row, hasKey: !!row.keyHash, firstAt: isoOf(row.firstAtMs), lastAt: isoOf(row.lastAtMs) }),
    }),
  ),

  route(
    registerUnknownPile,
    (_app, { input, caller, change }) =>
      change(async (edit) => {
        const { tx } = edit;
        const { id, code, protocol, keyHash } = found(
          await stillUnknown(tx).where(sameText('code', input.code)).executeTakeFirst(),
        );
        if (!protocol) {
          throw new Refusal(409, {
            zh: '此桩没有声明我们支持的协议，请在充电桩列表中手动登记',
            en: 'This pile named no protocol that we speak. Register it by hand in the pile list',
          });
        }
        const usual = await tx.selectFrom('tariffs').select('id').where('isDefault', '=', 1).executeTakeFirst();
        const pile = { ...input, code, protocol, tariffId: input.tariffId ?? usual?.id };
        const saved = await savePile(
          edit,
          caller,
          validate(editPile.input as NonNullable<typeof editPile.input>, pile),
        );
        await tx.deleteFrom('unknownPiles').where('id', '=', id).execute();
        if (!keyHash) return saved;
        await tx.updateTable('piles').set({ keyHash }).where('id', '=', saved.id).execute();
        return { id: saved.id };
      }),
    { touches: ['pile'], message: { zh: '已登记', en: 'Registered' } },
  ),

  route(dismissUnknownPile, async (_app, { input, change }) => {
    await change(async ({ tx, note }) => {
      await tx.deleteFrom('unknownPiles').where(sameText('code', input.code)).execute();
      note({ subject: input.code });
    });
    return null;
  }),
];
