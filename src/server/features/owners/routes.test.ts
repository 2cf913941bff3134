import { afterAll, expect, test } from 'vitest';
import { deleteOwners, editOwner, getOwner, listOwners } from '../../../contract/owners/owners';
import { addPile } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const storedPhone = async (id) =>
  (await server.app.db.selectFrom('owners').select('phone').where('id', '=', id).executeTakeFirstOrThrow()).phone;

test('a phone is read as people type it, and only ever shown masked', async () => {
  const { id } = await server.call(editOwner, { name: ' 阿依古丽·买买提 ', phone: '+86 １３９-1234-0001' });
  expect(await storedPhone(id)).toBe('13912340001');
  expect(await server.call(getOwner, { id })).toMatchObject({ name: '阿依古丽·买买提', phone: '139****0001' });
  expect(JSON.stringify(await server.app.db.selectFrom('systemLog').selectAll().execute())).not.toMatch(
    /1234-?0001|阿依/,
  );
});

test('saving the mask keeps the real phone, and another mask is refused', async () => {
  const { id } = await server.call(editOwner, { name: 'A', phone: '13912340002', note: 'kept' });
  await server.call(editOwner, { id, name: 'B', phone: '139****0002' });
  expect(await storedPhone(id)).toBe('13912340002');
  expect(await server.call(getOwner, { id })).toMatchObject({ name: 'B', note: 'kept' });
  const refused = await server.send(editOwner, { id, name: 'B', phone: '139****0003' });
  expect(refused).toMatchObject({ code: 400, data: { fields: { phone: 'Enter the whole phone number' } } });
});

test('the hidden digits cannot be guessed through the filter', async () => {
  await server.call(editOwner, { name: 'C', phone: '13956780004' });
  const count = async (phone) => (await server.call(listOwners, { phone })).total;
  expect(await Promise.all(['13956780004', '0004', '1395', '5678', '80004'].map(count))).toEqual([1, 1, 0, 0, 0]);
});

test('wildcards in a filter are ordinary text', async () => {
  await server.call(editOwner, { name: "100%_O'Neil", phone: '13900009999' });
  expect((await server.call(listOwners, { name: '%' })).list.map(({ name }) => name)).toEqual(["100%_O'Neil"]);
  expect((await server.call(listOwners, { name: "_o'n" })).total).toBe(1);
});

test("an edit from an older version does not overwrite someone else's", async () => {
  const { id } = await server.call(editOwner, { name: 'First', phone: '13900008888' });
  await server.call(editOwner, { id, version: 1, name: 'Second', phone: '139****8888' });
  const stale = await server.send(editOwner, { id, version: 1, name: 'Third', phone: '139****8888' });
  expect(stale).toMatchObject({ code: 409, data: { stale: true } });
  expect(await server.call(getOwner, { id })).toMatchObject({ name: 'Second', version: 2 });
});

test('an edit that carries the mask of a phone that has since changed is stale, and no fault of the field', async () => {
  const { id } = await server.call(editOwner, { name: 'Moved', phone: '13900006666' });
  await server.call(editOwner, { id, version: 1, name: 'Moved', phone: '13700005555' });
  const stale = await server.send(editOwner, { id, version: 1, name: 'Late', phone: '139****6666' });
  expect(stale).toMatchObject({ code: 409, data: { stale: true } });
  expect(await storedPhone(id)).toBe('13700005555');
});

test('deleting an owner in use is refused with the reason, and takes nobody else along', async () => {
  const free = await server.call(editOwner, { name: 'Free', phone: '13900007777' });
  const { ownerId } = await addPile(server);
  const refused = await server.send(deleteOwners, { ids: [free.id, ownerId] });
  expect(refused).toMatchObject({ code: 409, msg: expect.stringContaining('still has piles (1)') });
  expect((await server.send(getOwner, free)).code).toBe(200);
  await server.call(deleteOwners, { ids: [free.id] });
  expect((await server.send(getOwner, free)).code).toBe(404);
});

test('a phone inside a name cannot be guessed digit by digit', async () => {
  await server.call(editOwner, { name: '周 13577778888', phone: '13900007777' });
  await server.call(editOwner, { name: '1357 号车位', phone: '13900007778' });
  const found = async (name) => (await server.call(listOwners, { name })).list.map((owner) => owner.name);
  expect([await found('1357'), await found('57'), await found('13577778888')]).toEqual([
    ['1357 号车位'],
    ['1357 号车位'],
    ['周 135****8888'],
  ]);
});
