import { randomUUID } from 'node:crypto';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Language } from '../../../contract/kernel/text';
import { samplePicture } from '../../../contract/showcase/pictures';
import type * as api from '../../../contract/showcase/samples';
import type { Sample } from '../../../contract/showcase/samples';
import type { Change } from '../../kernel/change';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { deleteRecord, editedRecord, findRecord, saveRecord } from '../../kernel/records';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { bit } from '../../platform/db/columns';
import { allOf, anyOf, contains, equals } from '../../platform/db/conditions';
import type { Row } from '../../platform/db/database';
import { shownIn } from './texts';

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

/**
 * The text and its English to store. One that comes back unchanged, in either language, keeps both.
 * A changed one drops the English, and is then shown in both languages.
 */
function wording<Typed extends string | null>(
  typed: Typed | undefined,
  stored: Typed,
  english: string | null = null,
): [Typed, string | null] {
  const isKept = typed === undefined || typed === stored || (english !== null && typed === english);
  return isKept ? [stored, english] : [typed, null];
}

export function listSamples({ db, language }: View, input: Given<typeof api.listSamples>): Promise<Page<Sample>> {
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
}

export async function getSample({ db, language }: View, id: number): Promise<Sample> {
  return showSample(found(await findRecord(db, 'samples', id)), language);
}

export async function saveSample(change: Change, input: Given<typeof api.editSample>): Promise<{ id: number }> {
  const before = await editedRecord(input, (id) => findRecord(change.tx, 'samples', id));
  const [title, titleEn] = wording(input.title, before?.title ?? '', before?.titleEn);
  const [author, authorEn] = wording(input.author, before?.author ?? change.actor.name, before?.authorEn);
  const [description, descriptionEn] = wording(input.description, before?.description ?? null, before?.descriptionEn);
  return saveRecord(
    change,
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
}

export async function deleteSamples(change: Change, ids: number[]): Promise<void> {
  for (const id of new Set(ids)) {
    const { title } = found(await findRecord(change.tx, 'samples', id));
    await deleteRecord(change, 'samples', { id, name: title });
  }
}
