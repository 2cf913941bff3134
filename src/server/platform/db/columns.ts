import type { Generated } from 'kysely';

/** Both stores keep booleans as integers, JSON as text and instants as epoch milliseconds. */
export type Bit = 0 | 1;
export type JsonText = string;

/** A record that people edit. `version` rises with each edit, so that a stale one can be refused. */
export interface Editable {
  id: Generated<number>;
  version: Generated<number>;
  createdAtMs: number;
}

export function bit(value: boolean): Bit;
export function bit(value: boolean | undefined): Bit | undefined;
export function bit(value: boolean | undefined): Bit | undefined {
  if (value === undefined) return undefined;
  return value ? 1 : 0;
}
