import type { Scrub } from '../../kernel/erasure';
import type { Row } from '../../platform/db/database';
import type { Identity } from './erasure/identity';

export interface ErasureRequest {
  identity: Identity;
  /** Adds words from a feature's records by which the owner could be known, such as an address. */
  knownBy(...words: (string | null)[]): void;
}

export interface Erasure {
  identity: Identity;
  scrub: Scrub;
}

declare module '../../kernel/events' {
  interface Events {
    /** Whoever has the old number must no longer be taken for this owner. */
    ownerPhoneChanged: { ownerId: number };
    ownerDeleted: { owner: Row<'owners'> };
    /** Before an erasure: the time to refuse it, and to say what else the owner is known by. */
    erasureRequested: ErasureRequest;
    /** Each feature takes the owner out of its own records. Their cards and cars are deleted afterwards. */
    ownerErased: Erasure;
  }
}
