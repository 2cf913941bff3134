import type { Generated } from 'kysely';
import type { TransferKind, TransferStage } from '../../../contract/commands/maintenance';
import type { Protocol } from '../../../contract/piles/piles';
import type { Bit } from './columns';

export interface MaintenanceTables {
  /** Whom a charge was allowed for, until its pile reports it by this name alone. */
  expectedCharges: { id: Generated<number>; pileId: number; pileRef: string; tag: string };
  /** What has been set up in a pile from here. A pile with no row has had nothing. */
  pileUpkeep: {
    pileId: number;
    locked: Generated<Bit>;
    powerPercent: Generated<number>;
    /** Tells whether the cards last sent are still the owner's. Null until cards are first sent. */
    cardsFingerprint: string | null;
    cardCount: number | null;
    cardsAcceptedAtMs: number | null;
    keyRotatedAtMs: number | null;
  };
  pileSettings: { pileId: number; name: string; value: string | null; readOnly: Bit; readAtMs: number };
  /** A pile's latest of each kind. */
  pileTransfers: {
    pileId: number;
    kind: TransferKind;
    commandId: number;
    stage: TransferStage;
    detail: string | null;
    url: string;
    fileName: string | null;
    firmwareBefore: string | null;
    updatedAtMs: number;
  };
  unknownPiles: {
    id: Generated<number>;
    code: string;
    protocol: Protocol | null;
    address: string;
    /** Of the key that it has shown every time, if there is one. */
    keyHash: string | null;
    attempts: number;
    firstAtMs: number;
    lastAtMs: number;
  };
}
