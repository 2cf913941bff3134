import type * as api from '../../../contract/connections/connections';
import type { PileMessage } from '../../../contract/connections/connections';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Text } from '../../../contract/kernel/text';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { allOf, contains, hasValue } from '../../platform/db/conditions';
import { findPile } from '../piles/find';

export async function listPileMessages(
  { db, actor, language }: View,
  input: Given<typeof api.listPileMessages>,
): Promise<Page<PileMessage>> {
  const pile = found(await findPile(db, actor, input.pileId));
  const filters = allOf(input.action && contains('action', input.action), hasValue('deviations', input.deviant));
  return paginate(db.selectFrom('pileMessages').selectAll().where('pileId', '=', pile.id).where(filters), input, {
    newestFirst: ['id'],
    show: (row) => ({
      ...row,
      at: isoOf(row.atMs),
      deviations: (JSON.parse(row.deviations ?? '[]') as Text[]).map((text) => text[language]),
    }),
  });
}
