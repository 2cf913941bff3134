import { MINUTE_MS } from '../../../calendar/business-time';
import {
  getImport,
  type ImportRun,
  listImportRemarks,
  listImports,
  takeImportKeys,
} from '../../../contract/imports/imports';
import type { Text } from '../../../contract/kernel/text';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import type { Account } from '../../kernel/actor';
import { isoOf, paginate } from '../../kernel/lists';
import { found, Refusal } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import { allOf, countOf, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';

/** An import that has stored nothing for this long lost its server. */
const SILENCE_MS = MINUTE_MS;

/** An import holds what its file said, so nobody sees it but whoever sent that file: not even an Admin. */
function ownImports(db: Db, { userId }: Account) {
  return db
    .selectFrom('imports')
    .selectAll()
    .select([
      countOf('importRemarks', 'importId', 'imports.id').as('remarksKept'),
      countOf('importKeys', 'importId', 'imports.id').as('keysWaiting'),
    ])
    .where('userId', '=', userId);
}

function showImport(row: Row<'imports'> & Pick<ImportRun, 'remarksKept' | 'keysWaiting'>): ImportRun {
  const isLost = row.status === 'running' && row.activeAtMs < Date.now() - SILENCE_MS;
  return { ...row, status: isLost ? 'interrupted' : row.status, createdAt: isoOf(row.createdAtMs) };
}

async function findImport(db: Db, actor: Account, id: number): Promise<ImportRun> {
  return showImport(found(await ownImports(db, actor).where('id', '=', id).executeTakeFirst()));
}

export const historyRoutes: Route[] = [
  handlerRoute(listImports, ({ db }, { input, actor }) =>
    paginate(ownImports(db, actor).where(allOf(equals('kind', input.kind))), input, {
      newestFirst: ['id'],
      show: showImport,
    }),
  ),

  handlerRoute(getImport, ({ db }, { input, actor }) => findImport(db, actor, input.id)),

  handlerRoute(listImportRemarks, async ({ db }, { input, actor, language }) => {
    found(await ownImports(db, actor).clearSelect().select('id').where('id', '=', input.id).executeTakeFirst());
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
  }),

  handlerRoute(takeImportKeys, (_app, { input: { id }, actor, change }) =>
    change(async ({ tx, audit }) => {
      if ((await findImport(tx, actor, id)).status === 'running') {
        throw new Refusal(409, 'importRunning', {
          zh: '请等导入结束后再下载密钥',
          en: 'Wait for the import to end, then take its keys',
        });
      }
      const taken = await tx.deleteFrom('importKeys').where('importId', '=', id).returningAll().execute();
      if (!taken.length) {
        throw new Refusal(409, 'keysGone', {
          zh: '没有可下载的密钥：它们已被下载过或已过期。可以在充电桩页面重置密钥',
          en: "There are no keys to take: they were taken already, or expired. A key can be reset on its pile's page",
        });
      }
      audit({ subject: `#${id}`, detail: { keys: taken.length } });
      return { keys: taken.sort((a, b) => a.id - b.id) };
    }),
  ),
];
