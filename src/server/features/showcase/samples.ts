import { randomUUID } from 'node:crypto';
import type { Language } from '../../../contract/kernel/text';
import { samplePicture } from '../../../contract/showcase/pictures';
import { deleteSamples, editSample, getSample, listSamples, type Sample } from '../../../contract/showcase/samples';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import { isoOf, paginate } from '../../kernel/lists';
import { deleteRecord, editedRecord, findRecord, saveRecord } from '../../kernel/records';
import { found } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import { allOf, anyOf, contains, equals } from '../../platform/db/conditions';
import type { Row } from '../../platform/db/database';
import { closedToEditors, DELETED, SAVED, shownIn } from './conventions';
import { seeded } from './seed';

function showSample(row: Row<'samples'>, language: Language): Sample {
  return {
    ...row,
    title: shownIn(language, row.title, row.titleEn),
    description: shownIn(language, row.description, row.descriptionEn),
    author: shownIn(language, row.author, row.authorEn),
    datetime: isoOf(row.createdAtMs),
    img: samplePicture(row.imageNo),
    switch: row.recommended === 1,
  };
}

/** A text sent back as it was shown, in either language, keeps both. A new one stands for both. */
function wording<Typed extends string | null>(
  typed: Typed | undefined,
  stored: Typed,
  english: string | null = null,
): [Typed, string | null] {
  const isKept = typed === undefined || typed === stored || (english !== null && typed === english);
  return isKept ? [stored, english] : [typed, null];
}

const routes: Route[] = [
  handlerRoute(listSamples, ({ db }, { input, language }) => {
    const filters = allOf(
      input.title && anyOf(contains('title', input.title), contains('titleEn', input.title)),
      input.author && anyOf(contains('author', input.author), contains('authorEn', input.author)),
      equals('status', input.status),
    );
    return paginate(db.selectFrom('samples').selectAll().where(filters), input, {
      sorting: { id: 'id', datetime: 'createdAtMs', pageViews: 'pageViews', rate: 'rate', percentage: 'percentage' },
      newestFirst: ['id'],
      show: (row) => showSample(row, language),
    });
  }),

  handlerRoute(getSample, async ({ db }, { input, language }) =>
    showSample(found(await findRecord(db, 'samples', input.id)), language),
  ),

  handlerRoute(
    editSample,
    (_app, { input, actor, change }) =>
      change(async (edit) => {
        const before = await editedRecord(input, (id) => findRecord(edit.tx, 'samples', id));
        const [title, titleEn] = wording(input.title, before?.title ?? '', before?.titleEn);
        const [author, authorEn] = wording(input.author, before?.author ?? actor.name, before?.authorEn);
        const [description, descriptionEn] = wording(
          input.description,
          before?.description ?? null,
          before?.descriptionEn,
        );
        return saveRecord(
          edit,
          'samples',
          { before, version: input.version },
          {
            ...{ title, titleEn, author, authorEn, description, descriptionEn },
            uuid: before?.uuid ?? randomUUID(),
            status: input.status ?? before?.status ?? 'draft',
            imageNo: input.imageNo ?? before?.imageNo ?? 1,
            recommended: bit(input.switch) ?? before?.recommended ?? 0,
            rate: input.rate ?? before?.rate ?? 3,
            percentage: input.percentage ?? before?.percentage ?? 0,
            pageViews: before?.pageViews ?? 0,
            percent: before?.percent ?? 0,
          },
        );
      }),
    SAVED,
  ),

  handlerRoute(
    deleteSamples,
    (_app, { input, change }) =>
      change(async (edit) => {
        for (const id of new Set(input.ids)) {
          const { title } = found(await findRecord(edit.tx, 'samples', id));
          await deleteRecord(edit, 'samples', { id, name: title });
        }
        return null;
      }),
    DELETED,
  ),
];

export const sampleRoutes: Route[] = routes.map(seeded).map(closedToEditors);
