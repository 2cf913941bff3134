import { posix } from 'node:path';
import { Refusal } from '../../../../kernel/refusal';
import type { Grid } from '../grid';
import { unreadableWorkbook } from '../refusals';
import { type Archive, type Attributes, openArchive } from './archive';
import { sheetReader } from './sheet';
import { readSharedStrings, unescaped } from './strings';
import { readNumberStyles } from './styles';

const DAMAGED = {
  zh: '文件已损坏，或不是 xlsx 工作簿：请用 Excel 或 WPS 另存为 .xlsx 或 CSV',
  en: 'The file is damaged, or is not an xlsx workbook: save it again as .xlsx or CSV',
};

/** The attributes of every tag of one name in a part. */
async function tagsIn(archive: Archive, path: string, wanted: string): Promise<Attributes[]> {
  const found: Attributes[] = [];
  await archive.read(path, { open: (tag, attributes) => tag === wanted && found.push(attributes()) });
  return found;
}

async function readSheets(archive: Archive): Promise<Grid[]> {
  const parts = (await tagsIn(archive, 'xl/_rels/workbook.xml.rels', 'Relationship')).map(
    ({ Id, Type = '', Target = '' }) => ({
      id: Id,
      kind: posix.basename(Type),
      path: posix.resolve('/xl', Target).slice(1),
    }),
  );
  const pathOf = (kind: string): string => parts.find((part) => part.kind === kind)?.path ?? `xl/${kind}.xml`;
  const [properties] = await tagsIn(archive, 'xl/workbook.xml', 'workbookPr');
  const readRows = sheetReader(archive, {
    sharedStrings: await readSharedStrings(archive, pathOf('sharedStrings')),
    numberStyles: await readNumberStyles(archive, pathOf('styles')),
    isFrom1904: ['1', 'true'].includes(properties?.date1904 ?? ''),
  });

  const grids: Grid[] = [];
  for (const { id, name } of await tagsIn(archive, 'xl/workbook.xml', 'sheet')) {
    const part = parts.find((each) => each.id === id);
    // A sheet may also be a chart, which has no cells.
    if (!name || part?.kind !== 'worksheet') continue;
    grids.push({ name: unescaped(name), delimited: false, ...(await readRows(part.path)) });
  }
  return grids;
}

/** Reads every sheet of an xlsx file. Its XML is streamed, so only the cells' texts are ever in memory. */
export async function readWorkbook(zip: Buffer): Promise<Grid[]> {
  try {
    return await readSheets(await openArchive(zip));
  } catch (error) {
    throw error instanceof Refusal ? error : unreadableWorkbook(DAMAGED);
  }
}
