import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clock } from './ykc-fields';
import { crc16, encodeYkcFrame, frameReader } from './ykc-frames';
import * as messages from './ykc-messages';

const SEEDED = { seed: 68, numRuns: 400 };
const bytes = (hex: string) => Buffer.from(hex.replaceAll(' ', ''), 'hex');
const LAYOUTS = [...Object.values(messages).filter((each) => each.decode), ...messages.RECORD_LAYOUTS];

/** Rich in start bytes and in small lengths, which is what misleads a reader. */
const trickyBytes = (maxLength: number) =>
  fc.array(fc.oneof(fc.constantFrom(0x68, 0, 4, 5, 255), fc.nat(255)), { maxLength, size: 'max' }).map(Buffer.from);
const anyFrame = fc.record({ sequence: fc.nat(0xffff), type: fc.nat(255), body: trickyBytes(251) });
const anyOrder = fc.constantFrom('lowFirst', 'highFirst');
const anyCuts = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1 });

function readInPieces(stream: Buffer, sizes: number[]) {
  const reader = frameReader();
  const frames = [];
  for (let [offset, turn] = [0, 0]; offset < stream.length; turn++) {
    const size = sizes[turn % sizes.length];
    frames.push(...reader.push(stream.subarray(offset, offset + size)));
    expect(reader.waitingBytes()).toBeLessThan(259);
    offset += size;
  }
  return [...frames, ...reader.skipFalseStart()].map(({ sequence, type, body }) => ({ sequence, type, body }));
}

test('the CRC is MODBUS, and goes out in either byte order', () => {
  expect(crc16(Buffer.from('123456789'))).toBe(0x4b37);
  const frame = { sequence: 0, type: 2, body: messages.loginReply.encode({ pile: '55031412782305' }) };
  expect(encodeYkcFrame(frame, 'lowFirst')).toEqual(bytes('68 0C 0000 00 02 55031412782305 00 DA4C'));
  expect(frameReader().push(bytes('68 0C 0000 00 02 55031412782305 00 4CDA'))).toMatchObject([
    { crcOrder: 'highFirst' },
  ]);
});

test('bodies have the lengths that the protocol gives them', () => {
  const lengths = Object.fromEntries(LAYOUTS.toReversed().map(({ name, bytes }) => [name, bytes]));
  expect(lengths).toMatchObject({ Login: 30, ModelReply: 90, Realtime: 60, CardStart: 51, CardStartReply: 38 });
  expect(lengths).toMatchObject({ RemoteStart: 44, RemoteStartReply: 26, RecordReply: 17, UpdateFirmware: 94 });
  expect(messages.RECORD_LAYOUTS.map(({ bytes }) => bytes)).toEqual([158, 174, 201, 217]);
});

test('numbers are low byte first, and a meter may need all five bytes', () => {
  expect(messages.remoteStart.encode({ balanceFen: 100_000 }).subarray(40)).toEqual(bytes('A0 86 01 00'));
  const body = messages.record.encode({ endMilliWh: 0xff_0000_0001 * 100, gun: 12 });
  expect([body.subarray(107, 112), body[23]]).toEqual([bytes('01 00 00 00 FF'), 0x12]);
  expect(messages.record.decode(body)).toMatchObject({ endMilliWh: 0xff_0000_0001 * 100, gun: 12, start: null });
});

test.each([
  ['98 B7 0E 11 10 03 14', '2020-03-16T17:14:47.000'],
  ['98 B7 0E 91 ED 03 14', '2020-03-13T17:14:47.000'],
  ['98 B7 8E 11 10 03 14', null],
  ['00 00 00 00 1E 02 14', null],
  ['FF FF 00 00 01 01 14', null],
  ['00 00 00 18 01 01 14', null],
])('the time %s reads as %s', (hex, time) => {
  expect(clock.read(bytes(hex), 0)).toBe(time);
});

test('a slow frame outlasts a pause, and a false start does not', () => {
  const frame = encodeYkcFrame({ sequence: 1, type: 3, body: Buffer.alloc(9) }, 'lowFirst');
  const reader = frameReader();
  expect([...reader.push(frame.subarray(0, 9)), ...reader.skipFalseStart()]).toEqual([]);
  expect(reader.push(frame.subarray(9))).toHaveLength(1);
  expect(reader.push(Buffer.concat([bytes('68 F0'), frame]))).toEqual([]);
  expect(reader.skipFalseStart()).toHaveLength(1);
  expect(reader.waitingBytes()).toBe(0);
});

test('frames come out whole, however they are split, glued or set among noise', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(trickyBytes(12), anyFrame, anyOrder), { maxLength: 6 }), anyCuts, (parts, sizes) => {
      const stream = Buffer.concat(parts.flatMap(([noise, frame, order]) => [noise, encodeYkcFrame(frame, order)]));
      expect(readInPieces(stream, sizes)).toEqual(parts.map(([, frame]) => ({ ...frame })));
    }),
    SEEDED,
  );
});

test('a flipped bit costs its own frame only', () => {
  fc.assert(
    fc.property(anyFrame, anyFrame, fc.nat(), anyCuts, (first, second, bit, sizes) => {
      const damaged = encodeYkcFrame(first, 'lowFirst');
      damaged[(bit >> 3) % damaged.length] ^= 1 << (bit & 7);
      expect(readInPieces(Buffer.concat([damaged, encodeYkcFrame(second, 'highFirst')]), sizes)).toEqual([
        { ...second },
      ]);
    }),
    SEEDED,
  );
});

test('noise is counted, and never kept', () => {
  fc.assert(
    fc.property(trickyBytes(2000), (noise) => {
      const reader = frameReader();
      fc.pre(reader.push(noise).length === 0);
      expect(reader.noiseBytes() + reader.waitingBytes()).toBe(noise.length);
      expect(reader.waitingBytes()).toBeLessThan(259);
    }),
    SEEDED,
  );
});

test('any body decodes or is too short, and what was read can be written again', () => {
  fc.assert(
    fc.property(trickyBytes(251), (body) => {
      for (const layout of LAYOUTS) {
        const values = layout.decode(body);
        if (body.length < layout.bytes) expect(values).toBeUndefined();
        else expect(layout.decode(layout.encode(values))).toEqual(values);
      }
    }),
    { ...SEEDED, numRuns: 150 },
  );
});
