import { deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readWorkbook } from './workbook';

/** A zip file without checksums, which the reader does not look at. */
function zipOf(parts, sizeOf = (_name, size) => size) {
  const [bodies, directory] = [[], []];
  for (const [name, xml] of Object.entries(parts)) {
    const [header, entry, data] = [Buffer.alloc(30), Buffer.alloc(46), deflateRawSync(xml)];
    header.writeUInt32LE(0x04034b50);
    entry.writeUInt32LE(0x02014b50);
    entry.writeUInt16LE(8, 10);
    entry.writeUInt32LE(data.length, 20);
    entry.writeUInt32LE(sizeOf(name, Buffer.byteLength(xml)), 24);
    entry.writeUInt16LE(name.length, 28);
    entry.writeUInt32LE(Buffer.concat(bodies).length, 42);
    bodies.push(header, data);
    directory.push(entry, Buffer.from(name));
  }
  const end = Buffer.alloc(22);
  end.writeUInt32LE(0x06054b50);
  end.writeUInt16LE(directory.length / 2, 10);
  end.writeUInt32LE(Buffer.concat(bodies).length, 16);
  return Buffer.concat([...bodies, ...directory, end]);
}

const FORMATS = [
  'yyyy&quot;年&quot;m&quot;月&quot;d&quot;日&quot;;@',
  '[$-409]h:mm:ss.000\\ AM/PM',
  '[Red]0.00&quot;h&quot;',
  'General',
];
const STYLES = `<styleSheet>
  <numFmts>${FORMATS.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`).join('')}</numFmts>
  <cellStyleXfs><xf numFmtId="0"/></cellStyleXfs>
  <cellXfs>${[0, 22, 31, 164, 165, 166, 167].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs>
</styleSheet>`;

const partsOf = (rows, { properties = '', strings = '', sheets = 1 } = {}) => ({
  'xl/_rels/workbook.xml.rels':
    '<Relationships><Relationship Id="a" Type="x/worksheet" Target="/xl/one.xml"/><Relationship Id="b" Type="x/chartsheet" Target="two.xml"/></Relationships>',
  'xl/workbook.xml': `<x:workbook><x:workbookPr ${properties}/><x:sheet name="Chart" r:id="b"/>${'<x:sheet name="A" r:id="a"/>'.repeat(sheets)}</x:workbook>`,
  'xl/sharedStrings.xml': `<sst>${strings}</sst>`,
  'xl/styles.xml': STYLES,
  'xl/one.xml': `<?xml version="1.0"?><worksheet><sheetData>${rows}</sheetData></worksheet>`,
});
const rowsIn = async (...given) => (await readWorkbook(zipOf(partsOf(...given))))[0].rows;
const cellAt = (letters, row) => `<row r="${row}"><c r="${letters}${row}"><v>1</v></c></row>`;

test('shared, inline and rich texts, and the results of formulas, read as their cells show them', async () => {
  const rich = '<r><rPr><b/></rPr><t>张</t></r><r><t>伟 &amp;_x0041_</t></r><rPh><t>zhang</t></rPh>';
  const cells = `<c t="s"><v>1</v></c><c t="inlineStr"><is>${rich}</is></c><c t="str"><f>A1</f><v> x </v></c>
    <c><f>1+1</f><v>2</v></c><c t="e"><v>#N/A</v></c><c r="G2" t="b"><v>1</v></c><c s="1"/>`;
  expect(await rowsIn(`<row r="2">${cells}</row>`, { strings: `<si><t/></si><si>${rich}</si>` })).toEqual([
    [],
    ['张伟 &A', '张伟 &A', 'x', '2', '', '', 'true'],
  ]);
});

test('a number is a date only if its format says so, counted from 1900 or 1904', async () => {
  const row = `<row>${[0, 1, 2, 3, 4, 5, 6].map((style) => `<c s="${style}"><v>46099.8125</v></c>`).join('')}</row>`;
  const [number, date] = ['46099.8125', '2026-03-18 19:30:00'];
  expect(await rowsIn(row)).toEqual([[number, date, date, date, date, number, number]]);
  for (const properties of ['date1904="1"', 'date1904="true"']) {
    expect((await rowsIn(row, { properties }))[0][1]).toBe('2030-03-19 19:30:00');
  }
});

test('characters survive the seams between the chunks of a long sheet', async () => {
  const rows = await rowsIn('<row><c t="inlineStr"><is><t>武汉市洪山区&lt;</t></is></c></row>'.repeat(5000));
  expect(rows).toEqual(Array(5000).fill(['武汉市洪山区<']));
});

test('a stray cell is refused by its address, and one with only a style is ignored', async () => {
  await expect(rowsIn(cellAt('XFD', 1_048_576))).rejects.toThrow(/at most 200 columns.*XFD1048576/);
  expect(await rowsIn(`${cellAt('A', 1)}<row r="1048576"><c r="XFD1048576" s="1"/></row>`)).toEqual([['1']]);
  await expect(rowsIn(cellAt('A', 4_000_000_000))).rejects.toThrow('at most 200,000 rows');
  await expect(rowsIn(cellAt('A', 1_048_576), { sheets: 100 })).rejects.toThrow('at most 20,000,000 cells');
});

test('a sheet that is larger than it says, or has a text without end, is refused', async () => {
  const lying = zipOf(partsOf(cellAt('A', 1)), (name, size) => (name === 'xl/one.xml' ? 10 : size));
  await expect(readWorkbook(lying)).rejects.toThrow('damaged');
  await expect(rowsIn('x'.repeat(5_000_000))).rejects.toThrow('damaged');
});
