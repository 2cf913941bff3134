import { deflateRawSync, inflateRawSync } from 'node:zlib';

/**
 * Rows as chunks of compressed JSON. As objects, 200,000 of them would take hundreds of MB, and would block the main
 * thread while they are copied to it.
 */
export interface PackedRows<Row> {
  count: number;
  chunks: Uint8Array[];
  /** The chunk that was read last. */
  unpacked?: { chunk: number; rows: Row[] };
}

const CHUNK_ROWS = 200;

export function rowPacker<Row>(): { add(row: Row): void; finish(): PackedRows<Row> } {
  const packed: PackedRows<Row> = { count: 0, chunks: [] };
  const waiting: Row[] = [];
  function pack(): void {
    // Copied, because zlib's result is a view of a larger buffer.
    packed.chunks.push(new Uint8Array(deflateRawSync(JSON.stringify(waiting.splice(0)), { level: 1 })));
  }
  return {
    add(row) {
      packed.count++;
      if (waiting.push(row) === CHUNK_ROWS) pack();
    },
    finish() {
      if (waiting.length) pack();
      return packed;
    },
  };
}

/** The row at an index below `count`. Reading in order is quick. */
export function rowAt<Row>(packed: PackedRows<Row>, index: number): Row {
  const chunk = Math.floor(index / CHUNK_ROWS);
  if (packed.unpacked?.chunk !== chunk) {
    packed.unpacked = { chunk, rows: JSON.parse(inflateRawSync(packed.chunks[chunk] as Uint8Array).toString()) };
  }
  return packed.unpacked.rows[index % CHUNK_ROWS] as Row;
}
