import { afterAll, beforeAll, expect, test } from 'vitest';
import { editOwner, listOwners } from '../../../contract/owners/owners';
import { listPiles } from '../../../contract/piles/piles';
import { search } from '../../../contract/reports/search';
import { addPile } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const NAMES = ['欧阳青禾', '阳青', '禾', 'Li 青'];
beforeAll(async () => {
  for (const [index, name] of NAMES.entries()) await server.call(editOwner, { name, phone: `1371234000${index}` });
});

test.each(['欧', '禾', '阳青', '青禾', '青阳', '阳青禾', 'Li', 'i 青'])(
  '%s finds the names that hold it',
  async (name) => {
    const { list } = await server.call(listOwners, { name });
    expect(list.map((owner) => owner.name).sort()).toEqual(NAMES.filter((each) => each.includes(name)).sort());
  },
);

test("two characters find a pile by its name, and no pile's code", async () => {
  const { code } = await addPile(server, { name: '梧桐里车库' });
  expect((await server.call(search, { keyword: '桐里' })).list).toMatchObject([{ value: code }]);
  expect((await server.call(listPiles, { code: '桐里' })).total).toBe(0);
});
