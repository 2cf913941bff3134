import { sql } from 'kysely';
import type * as api from '../../../../contract/connections/unknown-piles';
import type { UnknownPile } from '../../../../contract/connections/unknown-piles';
import type { Given } from '../../../../contract/kernel/endpoint';
import { editPile } from '../../../../contract/piles/piles';
import type { Actor } from '../../../kernel/actor';
import { refuseClients } from '../../../kernel/actor';
import type { Change } from '../../../kernel/change';
import type { Page } from '../../../kernel/lists';
import { isoOf, paginate } from '../../../kernel/lists';
import { found, Refusal } from '../../../kernel/refusal';
import { validate } from '../../../kernel/validate';
import type { View } from '../../../kernel/view';
import { allOf, contains, sameText } from '../../../platform/db/conditions';
import type { Db } from '../../../platform/db/database';
import { savePile } from '../../piles/edit';
import { setKeyHash } from '../../piles/store';

/** They belong to no department yet, so whoever may register piles sees them all, except a client. */
function stillUnknown(db: Db, actor: Actor) {
  refuseClients(actor);
  return db
    .selectFrom('unknownPiles')
    .selectAll()
    .where(sql<boolean>`not exists (select 1 from piles where lower(piles.code) = lower("unknownPiles".code))`);
}

export function listUnknownPiles(
  { db, actor }: View,
  input: Given<typeof api.listUnknownPiles>,
): Promise<Page<UnknownPile>> {
  return paginate(stillUnknown(db, actor).where(allOf(input.code && contains('code', input.code))), input, {
    newestFirst: ['firstAtMs', 'id'],
    show: (row) => ({ ...row, hasKey: !!row.keyHash, firstAt: isoOf(row.firstAtMs), lastAt: isoOf(row.lastAtMs) }),
  });
}

/** Registers a pile with the protocol that it spoke, and with the key that it showed if that was always the same. */
export async function registerUnknownPile(
  change: Change,
  input: Given<typeof api.registerUnknownPile>,
): Promise<{ id: number; password?: string }> {
  const { tx } = change;
  const { id, code, protocol, keyHash } = found(
    await stillUnknown(tx, change.actor).where(sameText('code', input.code)).executeTakeFirst(),
  );
  if (!protocol) {
    throw new Refusal(409, 'protocolUnknown', {
      zh: '此桩没有声明我们支持的协议，请在充电桩列表中手动登记',
      en: 'This pile named no protocol that we speak. Register it by hand in the pile list',
    });
  }
  const pile = { ...input, code, protocol, tariffId: input.tariffId ?? undefined };
  const saved = await savePile(change, validate(editPile.input as NonNullable<typeof editPile.input>, pile), {
    orDefault: true,
  });
  await tx.deleteFrom('unknownPiles').where('id', '=', id).execute();
  if (!keyHash) return saved;
  await setKeyHash(change, saved.id, keyHash);
  return { id: saved.id };
}

export async function dismissUnknownPile({ tx, actor, audit }: Change, code: string): Promise<void> {
  refuseClients(actor);
  await tx.deleteFrom('unknownPiles').where(sameText('code', code)).execute();
  audit({ subject: code });
}
