import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync } from 'node:zlib';
import type { Reply } from './replies';

export const RELEASES_FOLDER = 'releases';

/** A charge that the release left open, and the message and bill with which it must end. */
export interface OpenCharge {
  code: string;
  protocol: string;
  key: string;
  stop: { action: string; payload: object };
  order: { id: number; energyWh: number; amountFen: number };
}

/** What the recorder put into a store that the API does not give back. All of it is made up. */
export interface Secrets {
  passwords: Record<string, string>;
  /** Of sessions that are still open, by user name. */
  tokens: Record<string, string>;
  apiKey: string;
  webhookSecret: string;
  openCharges: OpenCharge[];
}

/** What a release said about one of its stores, with the clock standing at `atMs`. */
export interface Recording extends Secrets {
  atMs: number;
  rowCounts: Record<string, number>;
  replies: Reply[];
}

export function releaseNames(): string[] {
  const entries = readdirSync(RELEASES_FOLDER, { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
}

export function readRecorded(release: string, file: string): Buffer {
  return brotliDecompressSync(readFileSync(join(RELEASES_FOLDER, release, `${file}.br`)));
}

export function writeRecorded(release: string, file: string, content: Buffer | string): void {
  const path = join(RELEASES_FOLDER, release, `${file}.br`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, brotliCompressSync(content));
}
