import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/owners/cards';
import type { Card } from '../../../contract/owners/cards';
import type { Actor } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { effectiveNow } from '../../kernel/dated';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { deleteRecord, editedRecord, findRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { bit } from '../../platform/db/columns';
import { allOf, contains, equals, hasValue } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { recordHolder } from './card-holders';
import { chosenOwner } from './queries';

export function visibleCards(db: Db, actor: Actor) {
  return db
    .selectFrom('cards')
    .innerJoin('owners', 'owners.id', 'cards.ownerId')
    .leftJoin('cars', 'cars.id', 'cards.carId')
    .selectAll('cards')
    .select((eb) => ['owners.name as ownerName', eb.fn.coalesce('cars.plate', 'cars.vin').as('carName')])
    .where(mayRead.owners(actor));
}

function ordersOn(db: Db, card: Row<'cards'>) {
  return db
    .selectFrom('orders')
    .select('id')
    .where((eb) => eb('ownerId', '=', card.ownerId).or(eb('payerId', '=', card.ownerId).and('shareId', 'is not', null)))
    .where('tag', '=', card.tag)
    .limit(1);
}

function findCard(db: Db, actor: Actor, id: number): Promise<Row<'cards'> | undefined> {
  return visibleCards(db, actor).where('cards.id', '=', id).executeTakeFirst();
}

export function listCards({ db, actor }: View, input: Given<typeof api.listCards>): Promise<Page<Card>> {
  const { tag, ownerId, blocked } = input;
  const filters = allOf(
    tag && contains('tag', tag),
    equals('cards.ownerId', ownerId),
    hasValue('blockedAtMs', blocked),
  );
  return paginate(visibleCards(db, actor).where(filters), input, {
    sorting: { tag: 'tag', createdAt: 'cards.createdAtMs' },
    newestFirst: ['cards.id'],
    show: (row) => ({ ...row, blocked: row.blockedAtMs !== null, createdAt: isoOf(row.createdAtMs) }),
  });
}

export async function saveCard(
  change: Change,
  { id, version, blocked, ...card }: Given<typeof api.editCard>,
): Promise<Row<'cards'>> {
  const { tx, actor, atMs } = change;
  const before = await editedRecord({ id, version }, (cardId) => findCard(tx, actor, cardId));
  await chosenOwner(tx, actor, 'ownerId', card.ownerId);
  const twin = await tx.selectFrom('cards').select('id').where('tag', '=', card.tag).executeTakeFirst();
  if (twin && twin.id !== id) {
    throw fieldRefusal('tag', 'tagTaken', { zh: '此卡号已登记', en: 'This card is already registered' }, 409);
  }
  // A card's label and its lines in the log belong to whoever has charged with it, and are erased with them.
  if (before && before.ownerId !== card.ownerId && (await ordersOn(tx, before).executeTakeFirst())) {
    const text = {
      zh: '用过的卡不能更换车主，请删除后重新发卡',
      en: 'A used card cannot change owner: delete it and issue it anew',
    };
    throw fieldRefusal('ownerId', 'cardUsed', text, 409);
  }
  const carId = card.carId === undefined ? before?.carId : card.carId;
  if (carId && (await findRecord(tx, 'cars', carId))?.ownerId !== card.ownerId) {
    throw fieldRefusal('carId', 'carOfAnotherOwner', {
      zh: '请选择此车主名下的车辆',
      en: "Choose one of this owner's cars",
    });
  }

  const blockedSinceMs = blocked ? (before?.blockedAtMs ?? effectiveNow(atMs)) : null;
  const blockedAtMs = blocked === undefined ? undefined : blockedSinceMs;
  const byOwner = bit(actor.kind === 'owner');
  const isBlockedByOwner =
    blocked && !before?.blockedAtMs && byOwner !== (before?.isBlockedByOwner ?? 0) ? byOwner : undefined;
  const saved = await saveRecord(change, 'cards', { before, version }, { ...card, blockedAtMs, isBlockedByOwner });
  await recordHolder(change, before, saved);
  return saved;
}

export async function deleteCards(change: Change, ids: number[]): Promise<void> {
  const { tx, actor } = change;
  for (const id of new Set(ids)) {
    const card = found(await findCard(tx, actor, id));
    if (await ordersOn(tx, card).where('endedBy', 'is', null).executeTakeFirst()) {
      throw new Refusal(409, 'charging', {
        zh: `卡 ${card.tag} 正在充电，不能删除；可以先停用`,
        en: `Card ${card.tag} is charging now and cannot be deleted. You can block it`,
      });
    }
    await deleteRecord(change, 'cards', { id, name: card.tag });
    await recordHolder(change, card, undefined);
  }
}
