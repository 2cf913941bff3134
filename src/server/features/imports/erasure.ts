import { plainPhone } from '../../../contract/kernel/formats';
import type { Change } from '../../kernel/change';
import { scrubColumn } from '../../kernel/erasure';
import { among, anyOf, contains } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import type { Identity } from '../owners/erasure/identity';
import { pileIdsAtHome } from '../owners/erasure/identity';
import type { Erasure } from '../owners/events';
import { codesOf } from '../piles/find';
import { squeeze } from './sheets/grid';

/** A rejected row belongs to no record yet. It is theirs by its phone, card, car or pile, unless it names someone else. */
async function isTheirRow(
  db: Db,
  { owner, cards, cars }: Identity,
  codes: string[],
  cellsJson: string,
): Promise<boolean> {
  const cells: { field: string; typed: string }[] = JSON.parse(cellsJson);
  const cell = (name: string): string => cells.find(({ field }) => field === name)?.typed ?? '';
  const [name, phone] = [squeeze(cell('ownerName')), plainPhone(cell('phone'))];
  if (name && name !== squeeze(owner.name)) return false;
  if (phone === owner.phone || cards.some(({ tag }) => squeeze(tag) === squeeze(cell('tag')))) return true;
  if (numbersOf(cars).some((number) => [cell('vin'), cell('plate')].map(squeeze).includes(number))) return true;
  if (!codes.includes(squeeze(cell('code')))) return false;
  // Beside their name and pile, a phone that is no other owner's is theirs, mistyped.
  return (
    !phone || (!!name && !(await db.selectFrom('owners').select('id').where('phone', '=', phone).executeTakeFirst()))
  );
}

function numbersOf(cars: Row<'cars'>[]): string[] {
  return cars
    .flatMap(({ vin, plate }) => [vin, plate ?? ''])
    .map(squeeze)
    .filter(Boolean);
}

export async function dropRejectedRows({ tx }: Change, { identity, scrub }: Erasure): Promise<void> {
  const { owner, cards, cars } = identity;
  const codes: string[] = [];
  for (const pileId of pileIdsAtHome(identity)) codes.push(...(await codesOf(tx, pileId)).map(squeeze));
  const terms = [owner.phone, ...codes, ...cards.map(({ tag }) => squeeze(tag)), ...numbersOf(cars)];
  const candidates = await tx
    .selectFrom('importRemarks')
    .select(['id', 'importId', 'cells'])
    .where(anyOf(...terms.map((term) => contains('squeezed', term))))
    .execute();
  const theirs: typeof candidates = [];
  for (const row of candidates) if (await isTheirRow(tx, identity, codes, row.cells)) theirs.push(row);
  for (const { id } of theirs) await tx.deleteFrom('importRemarks').where('id', '=', id).execute();
  const importIds = [...new Set(theirs.map(({ importId }) => importId))];
  await scrubColumn(tx, 'imports', 'fileName', among('id', importIds), scrub);
}
