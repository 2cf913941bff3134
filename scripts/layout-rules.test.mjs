import { expect, test } from 'vitest';
import { folderCycles, foldersOfNoFeature, foreignWrites, routesWithSql } from './layout-rules.mjs';

const SHARES = {
  'src/server/features/shares/tables.ts': 'interface ShareTables {\n  shares: {\n    id: number;\n  };\n}\n',
};

test.each([
  "tx.insertInto('shares')",
  "tx\n  .updateTable(\n'shares')",
  "tx.deleteFrom('shares')",
  "saveRecord(\n change,\n 'shares', {})",
  'sql`insert into "shares" (id)`',
  'sql`update shares set id = 1`',
])('%j is a fault outside the feature that declares the table, and only there', (text) => {
  expect(foreignWrites({ ...SHARES, 'src/server/features/shares/deep/edit.ts': text })).toEqual([]);
  for (const path of ['src/server/features/orders/edit.ts', 'src/server/demo/neighbours.ts']) {
    expect(foreignWrites({ ...SHARES, [path]: text })).toEqual([
      `${path} writes shares, which only src/server/features/shares may`,
    ]);
  }
});

test('any feature may read a table, but a route may not', () => {
  const reading = "db.selectFrom('shares')";
  const sources = {
    ...SHARES,
    'src/server/features/orders/list.ts': reading,
    'src/server/features/orders/routes.ts': reading,
  };
  expect(foreignWrites(sources)).toEqual([]);
  expect(routesWithSql(sources)).toEqual([expect.stringContaining('orders/routes.ts')]);
});

test('folders that import each other are found, although no file is in a cycle', () => {
  const oneWay = [
    ['src/a/deep/1.ts', 'src/b/1.ts'],
    ['src/b/2.ts', 'src/c/1.ts'],
    ['src/a/1.ts', 'src/c/1.ts'],
  ];
  expect(folderCycles(oneWay)).toEqual([]);
  expect(folderCycles([...oneWay, ['src/c/2.ts', 'src/a/2.ts']])).toEqual([
    'Folders import each other: src/a → src/b → src/c → src/a',
  ]);
});

test('a folder must be named after a feature', () => {
  const paths = [
    'src/contract/kernel/a.ts',
    'src/contract/piles/a.ts',
    'src/contract/loose.ts',
    'src/console/pages/misc/a.ts',
  ];
  expect(foldersOfNoFeature(paths, ['piles']).map((fault) => fault.split(' ')[0])).toEqual([
    'src/contract/loose.ts',
    'src/console/pages/misc',
  ]);
});
