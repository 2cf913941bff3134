import type { Schema } from './schema';

const withOverlapFlag = (column: string): string =>
  `${column} = case when ${column} = '[]' then '["overlapsAnother"]' else '["overlapsAnother",' || substr(${column}, 2) end`;

/**
 * The index tells when a pile's imported history ends. Imported orders that already overlap another by a minute get
 * a flag, so that an operator can find a charge that was billed twice. Their bills stay as they are.
 */
export async function importedOverlaps({ run }: Schema): Promise<void> {
  await run(`
    create index orders_imported_end on orders ("pileId", "endedAtMs") where imported = 1;

    update orders set ${withOverlapFlag('flags')}, ${withOverlapFlag('"notedFlags"')}
    where imported = 1 and (
      select other.id from orders as other
      where other."pileId" = orders."pileId" and other.connector = orders.connector and other.id != orders.id
        and other."startedAtMs" between orders."startedAtMs" - 604800000 and orders."endedAtMs" - 60000
        and other."endedAtMs" >= orders."startedAtMs" + 60000
      limit 1) is not null;
  `);
}
