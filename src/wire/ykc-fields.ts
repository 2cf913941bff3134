/** The encodings of YKC, and the way in which a message's body is declared from them. */

export interface Field<Value> {
  bytes: number;
  read(body: Buffer, at: number): Value;
  /** `bytes` is filled with zeros, and has this field's length. */
  write(bytes: Buffer, value: Value): void;
}

type Layout = Record<string, Field<unknown>>;
type ValuesOf<Fields extends Layout> = { [Name in keyof Fields]: ReturnType<Fields[Name]['read']> };

export interface Message<Values> {
  type: number;
  name: string;
  bytes: number;
  /** Undefined when the body is too short. Bytes after the last field are ignored. */
  decode(body: Buffer): Values | undefined;
  /** A field that is left out is sent as zeros. */
  encode(values: Partial<Values>): Buffer;
}

export type BodyOf<M> = M extends Message<infer Values> ? Values : never;

/** BCD digits or opaque bytes, as text: codes begin with zeros, and real ones hold the nibbles A to F. */
export function hex(bytes: number): Field<string> {
  return {
    bytes,
    read: (from, at) => from.toString('hex', at, at + bytes).toUpperCase(),
    write: (to, digits) => to.write(digits.padStart(bytes * 2, '0'), 'hex'),
  };
}

/** A number in BCD. One that is not decimal reads as 0. */
export function bcd(bytes: number): Field<number> {
  const digits = hex(bytes);
  return {
    bytes,
    read: (from, at) => (/^\d+$/.test(digits.read(from, at)) ? Number(digits.read(from, at)) : 0),
    write: (to, value) => digits.write(to, String(value)),
  };
}

/** Unsigned, low byte first. One step on the wire is `step` of our unit. Too large a value is sent as the largest. */
export function uint(bytes: number, step = 1): Field<number> {
  return {
    bytes,
    read: (from, at) => from.readUIntLE(at, bytes) * step,
    write: (to, value) => to.writeUIntLE(Math.min(Math.max(Math.round(value / step), 0), 256 ** bytes - 1), 0, bytes),
  };
}

/** Padded with zeros, or by some piles with 0xFF. What is not printable is dropped. */
export function ascii(bytes: number): Field<string> {
  return {
    bytes,
    read: (from, at) =>
      from
        .toString('latin1', at, at + bytes)
        .replace(/[^\x20-\x7e]/g, '')
        .trim(),
    write: (to, text) => to.write(text, 'latin1'),
  };
}

export function byteList(bytes: number): Field<number[]> {
  return { bytes, read: (from, at) => [...from.subarray(at, at + bytes)], write: (to, values) => to.set(values) };
}

/** CP56Time2a, as '2020-03-16T17:14:47.000' on the pile's own clock. Null if marked invalid, or not a real time. */
export const clock: Field<string | null> = {
  bytes: 7,
  read(from, at) {
    // The bits that are masked off hold the weekday and summer time, which piles fill in wrongly.
    const part = (index: number, mask: number): number => from.readUInt8(at + index) & mask;
    const [ms, minute, hour, day, month] = [
      from.readUInt16LE(at),
      part(2, 0x3f),
      part(3, 0x1f),
      part(4, 0x1f),
      part(5, 0x0f),
    ];
    const date = new Date(Date.UTC(2000 + part(6, 0x7f), month - 1, day, hour, minute, 0, ms));
    const isReal = date.getUTCMonth() === month - 1 && date.getUTCHours() === hour && date.getUTCMinutes() === minute;
    return isReal && !part(2, 0x80) ? date.toISOString().slice(0, -1) : null;
  },
  write(to, text) {
    if (text === null) return;
    const date = new Date(`${text}Z`);
    to.writeUInt16LE(date.getUTCSeconds() * 1000 + date.getUTCMilliseconds(), 0);
    to.set([date.getUTCMinutes(), date.getUTCHours(), date.getUTCDate(), date.getUTCMonth() + 1], 2);
    to.writeUInt8((date.getUTCFullYear() - 2000) & 0x7f, 6);
  },
};

/** Fields that follow each other, in the order in which they are written here. */
export function group<Fields extends Layout>(fields: Fields): Field<ValuesOf<Fields>> {
  let bytes = 0;
  const placed = Object.entries(fields).map(([name, field]) => {
    const from = bytes;
    bytes += field.bytes;
    return { name, field, from, to: bytes };
  });
  const blank = Object.fromEntries(placed.map(({ name }) => [name, undefined]));
  return {
    bytes,
    read(body, at) {
      const values: Record<string, unknown> = { ...blank };
      for (const { name, field, from } of placed) values[name] = field.read(body, at + from);
      return values as ValuesOf<Fields>;
    },
    write(body, values) {
      for (const { name, field, from, to } of placed) {
        if (values[name] !== undefined) field.write(body.subarray(from, to), values[name]);
      }
    },
  };
}

export function message<Fields extends Layout>(type: number, name: string, fields: Fields): Message<ValuesOf<Fields>> {
  const { bytes, read, write } = group(fields);
  return {
    type,
    name,
    bytes,
    decode: (body) => (body.length < bytes ? undefined : read(body, 0)),
    encode(values) {
      const body = Buffer.alloc(bytes);
      write(body, values as ValuesOf<Fields>);
      return body;
    },
  };
}
