import { deleteCards, editCard, listCards } from '../../../contract/owners/cards';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import type { Actor } from '../../kernel/actor';
import { inScope } from '../../kernel/actor';
import { effectiveNow } from '../../kernel/dated';
import { isoOf, paginate } from '../../kernel/lists';
import { deleteRecord, editedRecord, findInScope, findRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal, found, Refusal, referred } from '../../kernel/refusal';
import { allOf, contains, equals, hasValue } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';

function visibleCards(db: Db, actor: Actor) {
  return db
    .selectFrom('cards')
    .innerJoin('owners', 'owners.id', 'cards.ownerId')
    .leftJoin('cars', 'cars.id', 'cards.carId')
    .selectAll('cards')
    .select((eb) => ['owners.name as ownerName', eb.fn.coalesce('cars.plate', 'cars.vin').as('carName')])
    .where(inScope(actor, 'owners.departmentId'));
}

function ordersOn(db: Db, card: Row<'cards'>) {
  return db
    .selectFrom('orders')
    .select('id')
    .where((eb) => eb('ownerId', '=', card.ownerId).or(eb('payerId', '=', card.ownerId).and('shareId', 'is not', null)))
    .where('tag', '=', card.tag)
    .limit(1);
}

export const cardRoutes: Route[] = [
  handlerRoute(listCards, ({ db }, { input, actor }) => {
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
  }),

  handlerRoute(editCard, (_app, { input: { id, version, blocked, ...card }, actor, change }) =>
    change(async (edit) => {
      const { tx } = edit;
      const before = await editedRecord({ id, version }, (cardId) =>
        visibleCards(tx, actor).where('cards.id', '=', cardId).executeTakeFirst(),
      );
      referred('ownerId', await findInScope(tx, actor, 'owners', card.ownerId));
      const twin = await tx.selectFrom('cards').select('id').where('tag', '=', card.tag).executeTakeFirst();
      if (twin && twin.id !== id)
        throw fieldRefusal('tag', 'tagTaken', { zh: '此卡号已登记', en: 'This card is already registered' }, 409);

      // Late charges are judged by who held the card, so a used one does not change hands.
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

      const blockedSinceMs = blocked ? (before?.blockedAtMs ?? effectiveNow()) : null;
      const blockedAtMs = blocked === undefined ? undefined : blockedSinceMs;
      return saveRecord(edit, 'cards', { before, version }, { ...card, blockedAtMs });
    }),
  ),

  handlerRoute(deleteCards, (_app, { input, actor, change }) =>
    change(async (edit) => {
      for (const id of new Set(input.ids)) {
        const card = found(await visibleCards(edit.tx, actor).where('cards.id', '=', id).executeTakeFirst());
        if (await ordersOn(edit.tx, card).where('endedBy', 'is', null).executeTakeFirst()) {
          throw new Refusal(409, 'charging', {
            zh: `卡 ${card.tag} 正在充电，不能删除；可以先停用`,
            en: `Card ${card.tag} is charging now and cannot be deleted. You can block it`,
          });
        }
        await deleteRecord(edit, 'cards', { id, name: card.tag });
      }
      return null;
    }),
  ),
];
