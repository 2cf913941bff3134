import { afterAll, expect, test } from 'vitest';
import { clearAvatar, setAvatar } from '../../../contract/accounts/profile';
import { getUserInfo } from '../../../contract/accounts/session';
import { deleteFiles, FILE_QUOTA, listFiles, MAX_FILE_BYTES, uploadFile } from '../../../contract/files/files';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
const SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>1</script></svg>';

function formOf(content, name = 'a.bin', type = '', field = 'file') {
  const form = new FormData();
  form.append(field, new Blob([content], { type }), name);
  return form;
}
const get = (url) => fetch(`${server.url}/${url}`);

test.each([
  [PNG, 'page.html', 'text/html', 'image/png', 'inline'],
  [Buffer.from('ffd8ffe000104a46', 'hex'), '照片.png', 'image/png', 'image/jpeg', 'inline'],
  [SVG, 'logo.svg', 'image/svg+xml', 'application/octet-stream', 'attachment'],
  ['<html></html>', 'photo.png', 'image/png', 'application/octet-stream', 'attachment'],
])(
  'file %# is served by its content, whatever it claims, and never as a page',
  async (content, name, claimed, type, disposition) => {
    const file = await server.call(uploadFile, formOf(content, name, claimed));
    expect(file).toMatchObject({ name, type, size: content.length, url: expect.stringMatching(/^files\/\w{40}$/) });
    const response = await get(file.url);
    expect(Buffer.from(await response.arrayBuffer())).toEqual(Buffer.from(content));
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'content-type': type,
      'content-disposition': expect.stringMatching(`^${disposition}; .*''${encodeURIComponent(name)}$`),
      'content-security-policy': expect.stringMatching(/^sandbox;/),
      'x-content-type-options': 'nosniff',
    });
  },
);

test('the limit is exact, and anything but one file is refused in words', async () => {
  const two = formOf('a');
  two.append('file', new Blob(['b']));
  const bodies = [
    formOf(Buffer.alloc(MAX_FILE_BYTES)),
    formOf(Buffer.alloc(MAX_FILE_BYTES + 1)),
    formOf(''),
    formOf('a', 'a', '', 'other'),
    two,
    {},
  ];
  const replies = [];
  for (const body of bodies) replies.push(await server.send(uploadFile, body));
  expect(replies.map(({ code }) => code)).toEqual([200, 413, 400, 400, 400, 400]);
  expect(replies[1].msg).toBe('The file must be at most 10 MiB');
  expect((await server.send(uploadFile, {}, { 'content-type': 'multipart/form-data; boundary=x' })).code).toBe(400);
  expect((await server.call(uploadFile, formOf('a', `../${'长'.repeat(300)}.txt`))).name).toBe(
    `${'长'.repeat(196)}.txt`,
  );
});

test('an account lists and deletes only its own files, which frees its quota', async () => {
  const user = await server.addUser(['Editor']);
  const { id, url } = await user.call(uploadFile, formOf('abc'));
  expect(await user.call(listFiles)).toMatchObject({ list: [{ id }], total: 1, usedBytes: 3 });
  await server.app.commit((tx) =>
    tx.updateTable('files').set({ size: FILE_QUOTA.bytes }).where('id', '=', id).execute(),
  );
  expect((await user.send(uploadFile, formOf('d'))).code).toBe(413);
  expect((await server.send(deleteFiles, { ids: [id] })).code).toBe(404);
  await user.call(deleteFiles, { ids: [id] });
  expect([
    (await get(url)).status,
    (await get('files/%00')).status,
    (await user.send(uploadFile, formOf('d'))).code,
  ]).toEqual([404, 404, 200]);
});

test('an avatar must be a picture, and the one that it replaces is deleted', async () => {
  expect((await server.send(setAvatar, formOf(SVG, 'a.png', 'image/png'))).code).toBe(400);
  const [first, second] = [await server.call(setAvatar, formOf(PNG)), await server.call(setAvatar, formOf(PNG))];
  expect(await server.call(getUserInfo)).toMatchObject(second);
  expect([(await get(first.avatar)).status, (await get(second.avatar)).status]).toEqual([404, 200]);
  await server.call(clearAvatar);
  expect([(await server.call(getUserInfo)).avatar, (await get(second.avatar)).status]).toEqual(['', 404]);
});
