import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { Id, Instant, text } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import { WORKAROUND_NAMES } from './workarounds';

export const FILE_TRANSFER_KINDS = ['firmware', 'diagnostics'] as const;
export type FileTransferKind = (typeof FILE_TRANSFER_KINDS)[number];

export const FILE_TRANSFER_STAGES = ['requested', 'transferring', 'installing', 'done', 'failed'] as const;
export type FileTransferStage = (typeof FILE_TRANSFER_STAGES)[number];

/** A pile's latest firmware update, or its latest upload of diagnostics. */
export const FileTransfer = z.object({
  /** The id of the command that began the file transfer. */
  id: z.int(),
  pileId: z.int(),
  pileCode: z.string(),
  kind: z.enum(FILE_TRANSFER_KINDS),
  stage: z.enum(FILE_TRANSFER_STAGES),
  /** The pile's own word for the stage. */
  detail: z.string().nullable(),
  /** The file's address, with its credentials masked. */
  url: z.string(),
  fileName: z.string().nullable(),
  firmwareBefore: z.string().nullable(),
  firmwareNow: z.string().nullable(),
  updatedAt: Instant,
});
export type FileTransfer = z.infer<typeof FileTransfer>;

export const listFileTransfers = endpoint({
  method: 'GET',
  path: '/pileTransfer/getList',
  summary: 'How far firmware updates and uploads of diagnostics have got',
  access: 'read:pile',
  input: PageQuery.extend({
    pileId: Id.optional(),
    pileCode: text(48).optional(),
    kind: z.enum(FILE_TRANSFER_KINDS).optional(),
    stage: z.enum(FILE_TRANSFER_STAGES).optional(),
  }),
  returns: pageOf(FileTransfer),
  dependsOn: ['command'],
});

export const CONNECTION_REFUSALS = ['wrongKey', 'noKey', 'wrongUser', 'wrongProtocol'] as const;
export type ConnectionRefusal = (typeof CONNECTION_REFUSALS)[number];

export const getUpkeep = endpoint({
  method: 'GET',
  path: '/pileUpkeep/getDetail',
  summary: 'What has been set up in a pile from here',
  access: 'read:pile',
  input: z.object({ pileId: Id }),
  returns: z.object({
    /** The offline cards that the pile last accepted. */
    cards: z.object({ count: z.int(), sentAt: Instant }).nullable(),
    keyRotatedAt: Instant.nullable(),
    /** A new key was sent, and the pile has not used it yet. Until it does, both work. */
    keyPending: z.boolean(),
    /** The latest connection in its name that was turned away, unless it has been heard from since. */
    refused: z.object({ why: z.enum(CONNECTION_REFUSALS), ip: z.string(), at: Instant }).nullable(),
    locked: z.boolean(),
    powerPercent: z.int(),
    /** The pile has yet to confirm `locked` and `powerPercent`, and may still follow earlier ones. */
    limitsPending: z.boolean(),
    /** The forms of commands that this device took after it had refused the standard ones. */
    workarounds: z.array(z.enum(WORKAROUND_NAMES)),
    /**
     * A YKC pile stores prices as four bands in half hours.
     * These are the ways in which its tariff does not fit that.
     */
    tariffMisfits: z.array(z.enum(['fifthBand', 'offTheHalfHour', 'severalPrices'])),
  }),
  dependsOn: ['command', 'tariff', 'pile'],
});

const PileSetting = z.object({
  /** The same as its name. */
  id: z.string(),
  name: z.string(),
  /** Null when the pile does not report the value, or the value is a secret. */
  value: z.string().nullable(),
  readOnly: z.boolean(),
  readAt: Instant,
});

export const listPileSettings = endpoint({
  method: 'GET',
  path: '/pileSetting/getList',
  summary: "A pile's configuration, as it last reported it. The command readConfiguration asks again",
  access: 'manage:pileConfig',
  input: PageQuery.extend({ pileId: Id, name: text(200).optional() }),
  returns: pageOf(PileSetting),
});
