import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { clearable, Deletion, Edit, folded, Id, Instant, Nothing, Saved, Switch, text } from '../kernel/fields';
import { PileCode } from '../kernel/formats';
import { listQuery, PageQuery, pageOf } from '../kernel/paging';
import { RatedKw } from '../piles/pile-life';
import { PROTOCOLS } from '../piles/piles';

export const DEVICE_STATES = ['inStock', 'installed', 'faulty', 'scrapped'] as const;
export type DeviceState = (typeof DEVICE_STATES)[number];

export const DEVICE_MOVES = [
  'receive',
  'issue',
  'return',
  'install',
  'putBack',
  'remove',
  'inStock',
  'faulty',
  'scrapped',
] as const;
export type DeviceMove = (typeof DEVICE_MOVES)[number];

export const MAX_DEVICES_AT_ONCE = 1000;

export const Device = z.object({
  id: z.int(),
  version: z.int(),
  /** On its label. It becomes the code of the pile. */
  code: z.string(),
  serialNumber: z.string().nullable(),
  model: z.string().nullable(),
  protocol: z.enum(PROTOCOLS),
  ratedKw: z.number(),
  /** Only this client's work may take it. */
  clientId: z.int().nullable(),
  /** Who holds it, or held it last. Null for the operator. */
  firmId: z.int().nullable(),
  firmName: z.string().nullable(),
  state: z.enum(DEVICE_STATES),
  pileId: z.int().nullable(),
  pileCode: z.string().nullable(),
  /** It is installed, but its pile was retired, so it can be taken back. */
  pileRetired: z.boolean(),
  createdAt: Instant,
});
export type Device = z.infer<typeof Device>;

export const listStock = endpoint({
  method: 'GET',
  path: '/device/getList',
  summary: "List the devices that were received. A firm's account gets its own",
  access: 'read:stock',
  input: listQuery(['code', 'createdAt']).extend({
    id: Id.optional(),
    /** Part of a code or a serial number. */
    code: text(50).optional(),
    model: text(60).optional(),
    state: z.enum(DEVICE_STATES).optional(),
    clientId: Id.optional(),
    firmId: Id.optional(),
    /** False for those that the operator holds. */
    issued: Switch.optional(),
  }),
  returns: pageOf(Device),
  dependsOn: ['firm'],
});

export const listDeviceMoves = endpoint({
  method: 'GET',
  path: '/deviceMove/getList',
  summary: "A device's history, newest first",
  access: 'read:stock',
  input: PageQuery.extend({ deviceId: Id }),
  returns: pageOf(
    z.object({
      id: z.int(),
      kind: z.enum(DEVICE_MOVES),
      /** Who held it afterwards. */
      firmName: z.string().nullable(),
      workOrderId: z.int().nullable(),
      note: z.string().nullable(),
      by: z.string(),
      at: Instant,
    }),
  ),
  dependsOn: ['device'],
});

const WRITE = { method: 'POST', access: 'write:stock' } as const;
const Kind = z.object({
  model: clearable(text(60)),
  protocol: z.enum(PROTOCOLS),
  ratedKw: RatedKw,
  clientId: clearable(Id),
});
const Codes = z.array(folded(50)).min(1).max(MAX_DEVICES_AT_ONCE);

export const receiveDevices = endpoint({
  ...WRITE,
  path: '/device/receive',
  summary: 'Take devices of one kind into stock, with the operator or a firm. All go in, or none',
  input: Kind.extend({ codes: Codes, firmId: clearable(Id) }),
  returns: z.object({ added: z.int() }),
});

export const editDevice = endpoint({
  ...WRITE,
  path: '/device/doEdit',
  summary: 'Correct a device that is not installed',
  input: Edit.extend({ id: Id, code: PileCode, serialNumber: clearable(text(50)), ...Kind.shape }),
  returns: Saved,
});

export const moveDevices = endpoint({
  ...WRITE,
  path: '/device/move',
  summary: 'Issue devices to a firm, or with no `firmId` return them to the operator. `codes` may be serial numbers',
  input: z.object({ codes: Codes, firmId: clearable(Id), note: clearable(text(200)) }),
  returns: Nothing,
});

export const setDeviceState = endpoint({
  ...WRITE,
  path: '/device/setState',
  summary: "Mark devices as good, faulty or scrapped. It also takes back a retired pile's device",
  input: z.object({ codes: Codes, state: z.enum(['inStock', 'faulty', 'scrapped']), note: clearable(text(200)) }),
  returns: Nothing,
});

export const deleteDevices = endpoint({
  ...WRITE,
  path: '/device/doDelete',
  summary: 'Delete devices that were received by mistake, and never installed',
  input: Deletion,
  returns: Nothing,
});
