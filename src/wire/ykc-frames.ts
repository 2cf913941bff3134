/** YKC framing: 0x68, a length, a sequence number, an encryption flag, a type, the body and a CRC. */

/** The byte order of the CRC. The protocol document contradicts itself on it, and piles use either. */
export type CrcOrder = 'lowFirst' | 'highFirst';

export interface YkcFrame {
  /** Piles count in either byte order, so this is only ever copied into the reply. */
  sequence: number;
  type: number;
  body: Buffer;
}

export interface ReceivedFrame extends YkcFrame {
  isEncrypted: boolean;
  /** Undefined when the CRC's two bytes are equal, which shows no order. */
  crcOrder: CrcOrder | undefined;
}

export interface FrameReader {
  /** Takes more of the stream, and returns the frames that are now whole. */
  push(chunk: Buffer): ReceivedFrame[];
  /** Call after a pause: a false start byte may be holding up whole frames behind it. */
  skipFalseStart(): ReceivedFrame[];
  /** The bytes held back as the start of a frame: always fewer than the longest frame has. */
  waitingBytes(): number;
  /** The bytes thrown away since the last good frame. */
  noiseBytes(): number;
}

const START = 0x68;
/** The length byte counts the sequence number, the flag and the type as well as the body. */
const COUNTED_HEADER = 4;
/** The length byte leaves out the start byte, itself and the CRC. */
const UNCOUNTED = 4;

const CRC_TABLE = Uint16Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xa001 : 0);
  return crc;
});

/** CRC-16/MODBUS. */
export function crc16(bytes: Uint8Array): number {
  let crc = 0xffff;
  for (const byte of bytes) crc = (crc >>> 8) ^ (CRC_TABLE[(crc ^ byte) & 0xff] as number);
  return crc;
}

export function encodeYkcFrame({ sequence, type, body }: YkcFrame, order: CrcOrder): Buffer {
  const length = body.length + COUNTED_HEADER;
  const frame = Buffer.alloc(length + UNCOUNTED);
  frame.writeUInt8(START, 0);
  frame.writeUInt8(length, 1);
  frame.writeUInt16LE(sequence & 0xffff, 2);
  frame.writeUInt8(type, 5);
  body.copy(frame, 6);
  const crc = crc16(frame.subarray(2, -2));
  if (order === 'lowFirst') frame.writeUInt16LE(crc, length + 2);
  else frame.writeUInt16BE(crc, length + 2);
  return frame;
}

function frameAt(stream: Buffer, offset: number): ReceivedFrame | 'partial' | 'noise' {
  if (stream[offset] !== START) return 'noise';
  const length = stream[offset + 1];
  if (length === undefined) return 'partial';
  if (length < COUNTED_HEADER) return 'noise';
  if (offset + length + UNCOUNTED > stream.length) return 'partial';

  const covered = stream.subarray(offset + 2, offset + 2 + length);
  const crc = crc16(covered);
  const [low, high] = [stream.readUInt16LE(offset + 2 + length), stream.readUInt16BE(offset + 2 + length)];
  if (crc !== low && crc !== high) return 'noise';
  const order = crc === low ? 'lowFirst' : 'highFirst';
  return {
    sequence: covered.readUInt16LE(0),
    isEncrypted: covered[2] !== 0,
    type: covered.readUInt8(3),
    body: covered.subarray(COUNTED_HEADER),
    crcOrder: low === high ? undefined : order,
  };
}

/** Cuts a stream into frames. There is no escaping and no end marker, so only the CRC tells a frame from noise. */
export function frameReader(): FrameReader {
  let waiting = Buffer.alloc(0);
  let noise = 0;

  function scan(stream: Buffer, waitsForPartial: boolean): ReceivedFrame[] {
    const frames: ReceivedFrame[] = [];
    let [offset, usedUpTo] = [0, 0];
    let firstPartial: number | undefined;
    while (offset < stream.length) {
      const found = frameAt(stream, offset);
      if (found === 'partial') firstPartial ??= offset;
      if (found === 'partial' && waitsForPartial) break;
      if (typeof found === 'string') {
        offset++;
        continue;
      }
      frames.push(found);
      offset += found.body.length + COUNTED_HEADER + UNCOUNTED;
      [usedUpTo, noise, firstPartial] = [offset, 0, undefined];
    }
    // A partial frame with nothing good behind it may only be slow, so it is kept.
    const keptFrom = firstPartial ?? stream.length;
    noise += keptFrom - usedUpTo;
    waiting = Buffer.from(stream.subarray(keptFrom));
    return frames;
  }

  return {
    push: (chunk) => scan(waiting.length ? Buffer.concat([waiting, chunk]) : chunk, true),
    skipFalseStart: () => scan(waiting, false),
    waitingBytes: () => waiting.length,
    noiseBytes: () => noise,
  };
}
