import { MINUTE_MS } from '../../../calendar/business-time';
import type * as api from '../../../contract/imports/imports';
import type { ImportRemark, ImportRun } from '../../../contract/imports/imports';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Text } from '../../../contract/kernel/text';
import type { Actor } from '../../kernel/actor';
import { userIdOf } from '../../kernel/actor';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { bit } from '../../platform/db/columns';
import { allOf, countOf, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';

/** A running import that has stored nothing for this long counts as interrupted: its server must have died. */
const MAX_SILENCE_MS = MINUTE_MS;

/** An import holds what its file said, so nobody sees it but whoever sent that file: not even an Admin. */
function visibleImports(db: Db, actor: Actor) {
  return db
    .selectFrom('imports')
    .selectAll()
    .select([
      countOf('importRemarks', 'importId', 'imports.id').as('remarksKept'),
      countOf('importKeys', 'importId', 'imports.id').as('keysWaiting'),
    ])
    .where('userId', '=', userIdOf(actor));
}

function showImport(row: Row<'imports'> & Pick<ImportRun, 'remarksKept' | 'keysWaiting'>): ImportRun {
  const isLost = row.status === 'running' && row.activeAtMs < Date.now() - MAX_SILENCE_MS;
  return { ...row, status: isLost ? 'interrupted' : row.status, createdAt: isoOf(row.createdAtMs) };
}

export function listImports({ db, actor }: View, input: Given<typeof api.listImports>): Promise<Page<ImportRun>> {
  const query = visibleImports(db, actor).where(allOf(equals('kind', input.kind)));
  return paginate(query, input, { newestFirst: ['id'], show: showImport });
}

export async function getImport({ db, actor }: Pick<View, 'db' | 'actor'>, id: number): Promise<ImportRun> {
  return showImport(found(await visibleImports(db, actor).where('id', '=', id).executeTakeFirst()));
}

export async function listImportRemarks(
  { db, actor, language }: View,
  input: Given<typeof api.listImportRemarks>,
): Promise<Page<ImportRemark>> {
  found(await visibleImports(db, actor).clearSelect().select('id').where('id', '=', input.id).executeTakeFirst());
  const filters = allOf(equals('importId', input.id), equals('rejected', bit(input.rejected)));
  return paginate(
    db.selectFrom('importRemarks').selectAll().where(filters),
    { ...input, sortBy: 'row' },
    {
      sorting: { row: 'id' },
      newestFirst: ['id'],
      show: ({ id, rowNumber, rejected, reason, cells }) => ({
        id,
        row: rowNumber,
        rejected: !!rejected,
        reason: (JSON.parse(reason) as Text)[language],
        cells: JSON.parse(cells),
      }),
    },
  );
}
