import { AlarmFilter } from '../../../contract/alarms/alarms';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import { PileFilter } from '../../../contract/piles/pile-choice';
import type * as api from '../../../contract/reports/saved-views';
import type { ViewedList } from '../../../contract/reports/saved-views';
import { MAX_SAVED_VIEWS } from '../../../contract/reports/saved-views';
import type { Actor } from '../../kernel/actor';
import { userIdOf } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { found, Refusal } from '../../kernel/refusal';
import { validate } from '../../kernel/validate';
import type { View } from '../../kernel/view';
import { allOf, equals } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';

const FILTERS = { pile: PileFilter, alarm: AlarmFilter };

function ownViews(db: Db, actor: Actor, list: ViewedList | undefined) {
  return db
    .selectFrom('savedViews')
    .selectAll()
    .where(allOf(equals('userId', userIdOf(actor)), equals('list', list)));
}

export async function listSavedViews(
  { db, actor }: View,
  list: ViewedList | undefined,
): Promise<OutputOf<typeof api.listSavedViews>> {
  const rows = await ownViews(db, actor, list).orderBy('id').execute();
  return { list: rows.map((row) => ({ ...row, filters: JSON.parse(row.filters) })) };
}

export async function saveView({ tx, actor }: Change, input: Given<typeof api.saveView>): Promise<{ id: number }> {
  const { list, name } = input;
  validate(FILTERS[list], input.filters);
  if ((await ownViews(tx, actor, list).where('name', '!=', name).execute()).length >= MAX_SAVED_VIEWS) {
    throw new Refusal(409, 'limitReached', {
      zh: `一个列表最多保存 ${MAX_SAVED_VIEWS} 个视图，请先删除一些`,
      en: `A list keeps at most ${MAX_SAVED_VIEWS} views. Delete some first`,
    });
  }
  const filters = JSON.stringify(input.filters);
  return tx
    .insertInto('savedViews')
    .values({ userId: userIdOf(actor), list, name, filters })
    .onConflict((conflict) => conflict.columns(['userId', 'list', 'name']).doUpdateSet({ filters }))
    .returning('id')
    .executeTakeFirstOrThrow();
}

export async function deleteSavedViews({ tx, actor }: Change, ids: number[]): Promise<void> {
  for (const id of new Set(ids)) {
    const own = tx.deleteFrom('savedViews').where('id', '=', id).where('userId', '=', userIdOf(actor));
    found(await own.returning('id').executeTakeFirst());
  }
}
