import type { Generated } from 'kysely';
import type { CommandAction, CommandStatus } from '../../../contract/commands/commands';
import type { ConnectionRefusal, FileTransferKind, FileTransferStage } from '../../../contract/commands/maintenance';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit, JsonText } from '../../platform/db/columns';

interface CommandTables {
  commands: {
    id: Generated<number>;
    pileId: number;
    action: CommandAction;
    /** The rest of the request. */
    parameters: Generated<JsonText>;
    connector: number | null;
    /** What a start hands to the pile in place of a card. */
    tag: string | null;
    orderId: number | null;
    /** The customer who asked in their app. A start is judged as theirs. */
    driverId: number | null;
    /** For a "charge now" that went as a plain start: its lift is `due` once the charge begins, and then `past`. */
    laterLift: 'due' | 'past' | null;
    status: CommandStatus;
    /** The node that sent it, or 0. */
    sentBy: Generated<number>;
    /** The pile's own words. */
    detail: string | null;
    /** Our words, in both languages. */
    problem: JsonText | null;
    result: JsonText | null;
    createdBy: string;
    createdAtMs: number;
    expiresAtMs: number;
  };
  bulkJobs: {
    id: Generated<number>;
    action: CommandAction;
    /** The whole command request. */
    request: JsonText;
    createdBy: string;
    createdAtMs: number;
  };
  /** One pile of a job. It waits until it has a command, or the reason why it gets none. */
  bulkItems: { jobId: number; pileId: number; commandId: number | null; objection: JsonText | null };
  /** What has been set up in a pile from here. A pile with no row has had nothing. */
  pileUpkeep: {
    pileId: number;
    locked: Generated<Bit>;
    powerPercent: Generated<number>;
    /** The pile has yet to confirm those two. */
    limitsPending: Generated<Bit>;
    /** The names of the forms that this device took after refusing the standard ones. */
    workarounds: Generated<JsonText>;
    /** Tells whether the cards last sent are still the owner's. Null until cards are first sent. */
    cardsFingerprint: string | null;
    cardCount: number | null;
    cardsAcceptedAtMs: number | null;
    keyRotatedAtMs: number | null;
    /** The latest connection in its name that was turned away. */
    refusedAtMs: number | null;
    refusedFor: ConnectionRefusal | null;
    refusedAddress: string | null;
  };
  /** The tags, in upper case, to which a device has given another type than the usual one. */
  cardTypes: { id: Generated<number>; pileId: number; tag: string; type: string };
  pileSettings: { pileId: number; name: string; value: string | null; readOnly: Bit; readAtMs: number };
  /** A pile's latest of each kind. */
  pileTransfers: {
    pileId: number;
    kind: FileTransferKind;
    commandId: number;
    stage: FileTransferStage;
    detail: string | null;
    url: string;
    fileName: string | null;
    firmwareBefore: string | null;
    updatedAtMs: number;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends CommandTables {}
}

export const commandTopics: TopicsOf<CommandTables> = {
  commands: 'command',
  bulkJobs: 'bulkJob',
  bulkItems: 'bulkJob',
  pileUpkeep: 'pileUpkeep',
  cardTypes: null,
  pileSettings: 'pileSetting',
  pileTransfers: 'pileTransfer',
};
