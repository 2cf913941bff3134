import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { IMPORT_FIELDS } from '../../../../contract/imports/import-fields';
import { ENCODINGS, MAX_IMPORT_ROWS } from '../../../../contract/imports/imports';
import { workbook } from '../../../testing/test-files';
import { readTable } from './table';

const HEAD = ['桩编号', '额定功率(kW)', '车主姓名'];
const ROWS = [
  ['00320100000001', '3.5', '阿依古丽·买买提'],
  ['HP2', '7', 'Anna Müller'],
];
const text = (separator = ',', end = '\n', rows = [HEAD, ...ROWS]) =>
  rows.map((row) => row.join(separator) + end).join('');
const read = (file, choice?) => readTable(Buffer.from(file), IMPORT_FIELDS.pile, choice);
const cellsIn = async (file, choice?) => (await read(file, choice)).rows.map(({ cells }) => cells.slice(0, 3));

test.each(
  Object.entries({
    'UTF-8 with its mark': `\uFEFF${text()}`,
    GB18030: iconv.encode(text(), 'gb18030'),
    "Excel's Unicode text": iconv.encode(text('\t', '\r\n'), 'utf16le', { addBOM: true }),
    'UTF-16 big-endian': iconv.encode(text(), 'utf16be', { addBOM: true }),
    'UTF-16 with no mark': iconv.encode(text(), 'utf16le'),
    'semicolons and old Mac line ends': text(';', '\r'),
    'full-width commas': text('，'),
    'a declared separator': `sep=|\n${text('|')}`,
    'quotes, and spaces after commas': text('", "', '"\n').replace(/^(?=.)/gm, '"'),
    'titles, empty rows and a total': `充电桩清单, 三月\n部门,华中\n\n${text(',', ',\n\n')}合计,10.5,\n,,\n`,
    'a row of units': text(',', '\n', [HEAD, ['', 'kW', '-'], ...ROWS]),
    'a header of two rows': text(',', '\n', [['桩编号', '设备', '车主姓名'], ['', '额定功率', ''], ...ROWS]),
    'two files joined': `${text(',', '\n', [HEAD, ROWS[0]])}\uFEFF${text(',', '\n', [HEAD, ROWS[1]])}`,
    'a code fence': `\`\`\`csv\n${text()}\`\`\`\n`,
    'marks that keep a code as text': text()
      .replace(/00320100000001/, '="$&"')
      .replace('HP2', '\u200BHP2\0'),
    'accents apart from their letters': text().normalize('NFD'),
  }),
)('%s reads like a clean file', async (_, file) => {
  expect(await cellsIn(file)).toEqual(ROWS);
});

test('Western accents are not taken for Chinese, nor one Chinese name for accents', async () => {
  const named = (name, encoding) => cellsIn(iconv.encode(`Code,Owner\nA1,${name}\n`, encoding));
  expect(await named('Åse Müller-Sæther', 'win1252')).toEqual([['A1', 'Åse Müller-Sæther']]);
  expect(await named('王喆', 'gbk')).toEqual([['A1', '王喆']]);
  expect(await named('Müller Вобо', 'utf8')).toEqual([['A1', 'Müller Вобо']]);
});

test.each([
  ['a GBK name that is also valid UTF-8', 'Code,Owner\nA1,郑伟\n', 'gb18030', '郑伟'],
  [
    'one GBK name in an English file',
    'Pile code,Protocol,Power,Owner name,Phone\nA0,OCPP 1.6,7,王伟,13912340000\n',
    'gb18030',
    '王伟',
  ],
  ['Big5', 'Code,Owner\nA1,陳大文\n', 'big5', '陳大文'],
])('%s, which is guessed wrongly, is read once its encoding is chosen', async (_, content, encoding, name) => {
  const file = iconv.encode(content, encoding);
  expect(await read(file, { encoding })).toMatchObject({ encoding, rows: [{ cells: expect.arrayContaining([name]) }] });
});

test.each(['utf-8', 'gb18030'])('with %s chosen, a damaged byte harms only its own cell', async (encoding) => {
  const [before, after] = ['Code,Owner\nA1,李', '\nA2,张伟\n'].map((part) => iconv.encode(part, encoding));
  expect(await cellsIn(Buffer.concat([before, Buffer.from([0xff]), after]), { encoding })).toEqual([
    ['A1', '李\uFFFD'],
    ['A2', '张伟'],
  ]);
});

test.each(ENCODINGS)('%s can be chosen', async (encoding) => {
  expect(await cellsIn(iconv.encode('Code,Owner\nA1,§7\n', encoding), { encoding })).toEqual([['A1', '§7']]);
});

test.each([
  ['utf-8', true],
  ['gb18030', true],
  ['utf-16', true],
  ['utf-16le', false],
  ['utf-16be', false],
  ['utf-32', true],
])('%s is guessed, and reported', async (encoding, addBOM) => {
  expect(await read(iconv.encode(text(), encoding, { addBOM }))).toMatchObject({ encoding, headers: HEAD });
});

test('UTF-8 that comes after the part that the guess looks at is still read', async () => {
  const file = `Code,Owner\n${`A1,${'x'.repeat(400)}\n`.repeat(600)}A2,张伟\n`;
  expect((await cellsIn(file)).at(-1)).toEqual(['A2', '张伟']);
});

test('rows keep the numbers that a spreadsheet shows, and a stray separator is noticed', async () => {
  const { headerRow, rows } = await read(`清单\n\n${HEAD}\nA1,7,"two\nlines"\n\nA2,3,5,张伟\n`);
  expect(headerRow).toBe(3);
  expect(rows.map(({ number, overflows }) => [number, overflows])).toEqual([
    [4, false],
    [6, true],
  ]);
});

test('headers that nobody knows are found by their look, with decimal commas below them', async () => {
  const { headers, rows } = await read('Report 2020\nnr;who;how much\n1;a;0,3\n2;b;1,25\n');
  expect([headers, rows[1]?.cells]).toEqual([
    ['nr', 'who', 'how much'],
    ['2', 'b', '1,25'],
  ]);
});

test('a workbook gives the sheet that has the columns, with numbers and dates as their cells show them', async () => {
  const data = [32010200000001, 0.1 + 0.2, new Date('2026-03-18T19:30:00Z'), 3.20102e13];
  const file = await workbook({ 说明: [['请勿改动']], 武汉: [[], HEAD, data], 宜昌: [HEAD.slice(0, 2), ['B1', 7]] });
  expect(await read(file)).toMatchObject({
    encoding: null,
    sheet: '武汉',
    sheetsLeftOut: ['宜昌'],
    rows: [{ number: 3, cells: ['32010200000001', '0.3', '2026-03-18 19:30:00', '3.20102E+13'] }],
  });
  expect((await read(file, { sheet: '宜昌' })).rows[0]?.cells).toEqual(['B1', '7']);
});

test('a workbook is refused when it unpacks to too much, or to more than it says', async () => {
  const file = await workbook({ one: [HEAD, ...ROWS] });
  const claiming = (size) => {
    const copy = Buffer.from(file);
    copy.writeUInt32LE(size, copy.indexOf(Buffer.from('504b0102', 'hex')) + 24);
    return copy;
  };
  await expect(read(claiming(2 ** 30))).rejects.toThrow('unpacks to more than 200 MB');
  await expect(read(claiming(10))).rejects.toThrow('damaged');
  await expect(read(file.subarray(0, 300))).rejects.toThrow('damaged');
});

test.each([
  ['\n \n,,\n', 'The file is empty'],
  [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'old .xls file'],
  [Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), 'not a CSV or xlsx'],
  ['<html><table>', 'not a CSV or xlsx'],
  [`${HEAD}\nA1,7,x\nA2,7,"open\nA3,7,y\n`, 'Row 3 has a quotation mark'],
  [Array(201).fill('a').join(), 'at most 200 columns'],
  [`code\n${'1\n'.repeat(MAX_IMPORT_ROWS * 1.01)}`, 'at most 200,000 rows'],
])('file %# is refused, and told why', async (file, why) => {
  await expect(read(file)).rejects.toThrow(why);
});
