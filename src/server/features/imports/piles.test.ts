import iconv from 'iconv-lite';
import { afterAll, expect, test } from 'vitest';
import { editDepartment } from '../../../contract/accounts/departments';
import { editRole } from '../../../contract/accounts/roles';
import { IMPORTS, MAX_IMPORT_BYTES } from '../../../contract/imports/imports';
import { listOwners } from '../../../contract/owners/owners';
import { listPiles } from '../../../contract/piles/piles';
import { editTariff } from '../../../contract/tariffs/tariffs';
import { upload, workbook } from '../../testing/test-files';
import { dial, TEST_KEY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const HEAD = '桩编号,协议,额定功率(kW),车主姓名,手机号,安装地址,安装日期';
const run = (lines, fields?, client = server) => client.call(IMPORTS.pile.run, upload(lines.join('\n'), fields));
const pile = async (code) => (await server.call(listPiles, { code })).list[0];
const stored = (code) =>
  server.app.db
    .selectFrom('piles')
    .leftJoin('owners', 'owners.id', 'ownerId')
    .select(['address', 'keyHash', 'owners.name', 'phone'])
    .where('code', '=', code)
    .executeTakeFirstOrThrow();

test('piles come with their owners, the default tariff, and keys that work', async () => {
  const lines = [
    HEAD,
    'ｈｐ-1,OCPP 1.6J,7kW,张伟,+86 139-1234-0001,武汉市洪山区珞喻路1号,2026年3月18日',
    '00320100000001,云快充,3500W,张伟,13912340001,,46099',
    'HP-3,OCPP2.0.1,11,,,,',
  ];
  const { keys, ...result } = await run(lines);
  expect(result).toMatchObject({ added: 3, updated: 0, rejected: [], notes: [] });
  expect(await pile('HP-1')).toMatchObject({
    protocol: 'ocpp1.6',
    ratedKw: 7,
    installedOn: '2026-03-18',
    address: '武汉市****',
    tariffName: expect.stringContaining('湖北'),
  });
  expect(await pile('00320100000001')).toMatchObject({ protocol: 'ykc', ratedKw: 3.5, installedOn: '2026-03-18' });
  expect((await server.call(listOwners, { phone: '13912340001' })).list).toMatchObject([{ pileCount: 2 }]);

  expect(keys.map(({ code }) => code)).toEqual(['hp-1', 'HP-3']);
  const link = await dial(server, { code: 'hp-1', tag: '' }, { key: keys[0].password });
  expect(await link.call('Heartbeat', {})).toHaveProperty('currentTime');
  expect(await server.app.db.selectFrom('importKeys').selectAll().execute()).toEqual([]);
  expect(await run(lines)).toMatchObject({ added: 0, updated: 3, unchanged: 3, rejected: [], notes: [], keys: [] });
});

test('a second import updates a pile, but never its key or owner, and stores no mask', async () => {
  await run([`${HEAD},密钥`, `B1,1.6,7,李四,13912340002,江岸区解放大道2号,,${TEST_KEY}`]);
  const before = await stored('B1');
  const mistyped = await run([HEAD, 'b1,,22,王五,13912340003,别处路9号,']);
  expect(mistyped).toMatchObject({
    updated: 0,
    rejected: [{ reason: expect.stringContaining("Is not this pile's owner") }],
  });
  expect(await pile('B1')).toMatchObject({ ratedKw: 7 });
  const again = await run([`${HEAD},密钥`, 'b1,,11,李四,13912340003,江岸区****,2026-01-02,another-key-of-20-ch']);
  expect(again).toMatchObject({ added: 0, updated: 1, unchanged: 0, rejected: [] });
  expect(again.notes[0].reason).toMatch(/never changes a pile's owner.*never changes a key/);
  expect(await pile('B1')).toMatchObject({ ratedKw: 11, protocol: 'ocpp1.6', installedOn: '2026-01-02' });
  expect(await run([HEAD, 'B1,1.6,11,李四,139****0002,,'])).toMatchObject({ unchanged: 1, notes: [] });
  expect(await stored('B1')).toEqual(before);
  expect((await server.call(listOwners, { name: '王五' })).total).toBe(0);

  const fresh = await run([HEAD, 'B2,1.6,7,李四,139****0002,,', 'B3,1.6,7,,,江岸区****,']);
  expect(fresh).toMatchObject({ added: 1, rejected: [{ row: 2 }], notes: [{ row: 3 }] });
  expect((await stored('B3')).address).toBeNull();
  await run(['桩编号,车主,电话', 'B3,李四,13912340002']);
  expect((await stored('B3')).name).toBe('李四');
});

test('a bad row is rejected alone, by row, column and cause, and leaves nothing behind', async () => {
  const { added, rejected } = await run([
    '三月安装清单',
    HEAD,
    'C1,1.6,7,甲甲,13900000101,,03/04/2026',
    '3.2E+13,ykc,7,,,,',
    '320100000001,ykc,7,乙乙,13900000102,,',
    'C4,modbus,7000,,,,',
    'C5,1.6,7,丙丙,1390000010,,',
    'C6,1.6,7,丁丁,,,',
    'C7,1.6,3,5,戊戊,13900000103,某路,2026-03-18',
    'C8,1.6,7,,,,',
    'c8,1.6,11,,,,',
    'C9,1.6,#REF!,,,,',
  ]);
  expect(added).toBe(1);
  expect(rejected.map(({ row }) => row)).toEqual([3, 4, 5, 6, 7, 8, 9, 11, 12]);
  const causes = [
    /^Row 3, column "安装日期" \(03\/04\/2026\): Is ambiguous/,
    /"桩编号" \(3\.2E\+13\).*scientific notation/,
    /14 digits.*leading zeros/,
    /"协议" \(modbus\).*"额定功率\(kW\)" \(7000\): Must be at most 400/,
    /"手机号": Please enter the correct/,
    /needs a phone/,
    /more cells than headers/,
    /Repeats row 10/,
    /spreadsheet error/,
  ];
  expect(rejected.map(({ reason }) => reason)).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  expect(await server.app.db.selectFrom('owners').select('id').where('phone', 'like', '139000001%').execute()).toEqual(
    [],
  );
});

test('a workbook in English, in another order, with tariff, region and department', async () => {
  const periods = [{ band: 'flat', from: '00:00', to: '24:00', price: '0.5' }];
  const tariff = await server.call(editTariff, { name: 'Flat rate', periods });
  const north = await server.call(editDepartment, { name: '华北' });
  const depot = await server.call(editDepartment, { name: '一队', parentId: north.id });
  const rows = [
    [
      'Installed on',
      'PHONE',
      'Owner name',
      'Rated power (W)',
      'Protocol',
      'Pile code',
      'Tariff',
      'Region',
      'Department',
    ],
    [
      new Date('2026-03-18'),
      13912340004,
      'Anna Müller',
      7400,
      'YKC',
      32010200000007,
      'flat rate',
      '湖北 武汉 洪山区',
      '华北/一队',
    ],
    [null, null, null, 7000, 1.6, 'D2', 'No such', null, null],
    [null, null, null, 7000, 1.6, 'D3', null, '鼓楼区', null],
  ];
  const { rejected } = await server.call(IMPORTS.pile.run, upload(await workbook({ piles: rows }), {}, 'piles.XLSX'));
  expect(rejected.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('Nothing has this name'),
    expect.stringContaining('Several places'),
  ]);
  expect(await pile('32010200000007')).toMatchObject({
    ratedKw: 7.4,
    ownerName: 'Anna Müller',
    installedOn: '2026-03-18',
    tariffId: tariff.id,
    regionCode: '420111',
    departmentId: depot.id,
  });
});

test('other headers are mapped by hand, after a preview that stores nothing', async () => {
  const file = 'SN,kind,size\nE1,ocpp16,"3,5"\n';
  expect(await server.send(IMPORTS.pile.run, upload(file))).toMatchObject({
    code: 400,
    msg: expect.stringContaining('Pile code'),
  });
  expect(await server.call(IMPORTS.pile.preview, upload(file))).toMatchObject({
    missing: ['code'],
    total: 1,
    rows: [],
  });

  const mapping = { code: 'sn', protocol: 2, ratedKw: 'size' };
  expect((await server.call(IMPORTS.pile.preview, upload(file, { mapping }))).rows).toEqual([
    { row: 2, outcome: 'added', reason: null, values: expect.objectContaining({ code: 'E1', ratedKw: '3.5' }) },
  ]);
  expect(await pile('E1')).toBeUndefined();
  expect(await run([file], { mapping })).toMatchObject({ added: 1 });
  expect((await server.send(IMPORTS.pile.run, upload(file, { mapping: { code: 'nope' } }))).msg).toContain(
    'no column "nope"',
  );
});

test('the preview tells the encoding, and a chosen one is used by the preview and the import', async () => {
  const file = iconv.encode('Code,Protocol,kW,Owner,Phone\nH1,1.6,7,陳大文,13912340021\n', 'big5');
  const preview = (fields) => server.call(IMPORTS.pile.preview, upload(file, fields));
  expect((await preview({ encoding: '' })).encoding).not.toBe('big5');
  expect((await preview({ encoding: 'utf-8' })).rows[0].reason).toContain("choose the file's encoding");
  expect(await preview({ encoding: 'big5' })).toMatchObject({
    encoding: 'big5',
    rows: [{ values: { ownerName: '陳大文' } }],
  });
  await server.call(IMPORTS.pile.run, upload(file, { encoding: 'big5' }));
  expect((await stored('H1')).name).toBe('陳大文');
  expect((await server.send(IMPORTS.pile.run, upload(file, { encoding: 'ebcdic' }))).code).toBe(400);
});

test('a file is refused in the same way on the parsing thread as off it', async () => {
  const refusalOf = (padding) => server.send(IMPORTS.pile.preview, upload(`${HEAD}\nA1,"open${'\n'.repeat(padding)}`));
  const small = await refusalOf(1);
  expect(small).toMatchObject({ code: 400, data: { reason: 'unreadableFile', fields: { file: small.msg } } });
  expect(await refusalOf(10_000)).toEqual(small);
});

test("an import stays within its caller's department and permissions", async () => {
  const own = await server.call(editDepartment, { name: '本部' });
  await server.call(editDepartment, { name: '别部' });
  await server.call(editRole, {
    role: 'Fitter',
    btnRolesCheckedList: ['read:pile', 'write:pile'],
    limitedToDepartment: true,
  });
  const fitter = await server.addUser(['Fitter'], own.id);
  await run([HEAD, 'F0,1.6,7,,,,']);

  const lines = [
    `${HEAD},部门`,
    'F0,1.6,11,,,,,',
    'F1,1.6,7,,,,,',
    'F2,1.6,7,,,,,别部',
    'F3,1.6,7,某人,13912340009,,,',
  ];
  expect((await run(lines, {}, fitter)).rejected.map(({ reason }) => reason)).toEqual(
    ['another department', 'your own department', 'permission'].map((cause) => expect.stringContaining(cause)),
  );
  expect([(await pile('F0')).ratedKw, (await pile('F1')).departmentId]).toEqual([7, own.id]);
  expect((await fitter.send(IMPORTS.order.run, upload('x'))).code).toBe(403);
});

test('two imports of one file at once add each pile once', async () => {
  const lines = [
    HEAD,
    ...Array.from({ length: 300 }, (_, n) => `G${n},1.6,7,车主${n},${13800000000 + n},某某路${n}号,`),
  ];
  const [first, second] = await Promise.all([run(lines), run(lines)]);
  expect([first.added + second.added, first.updated + second.updated]).toEqual([300, 300]);
  expect((await server.call(listOwners, { name: '车主' })).total).toBe(300);
});

test('a file past the size limit is refused', async () => {
  expect((await server.send(IMPORTS.pile.run, upload(new Uint8Array(MAX_IMPORT_BYTES + 1)))).code).toBe(413);
});
