import { ascii, type BodyOf, bcd, byteList, clock, group, hex, message, uint } from './ykc-fields';

/**
 * The messages of YKC 1.5 to 1.7 that concern an AC pile. Odd types come from the pile, and a "gun" is a connector.
 * Success is 0 in some and 1 in others, so each result is named for what a non-zero value means.
 */

const pile = hex(7);
const gun = bcd(1);
const serial = hex(16);
const card = hex(8);
const byte = uint(1);
/** The wire counts ten-thousandths of a kWh. */
const energy = uint(4, 100);
const meter = uint(5, 100);
/** The wire counts hundred-thousandths of a yuan per kWh for a price, and ten-thousandths of a yuan for an amount. */
const price = uint(4);
const amount = uint(4, 10);

export const login = message(0x01, 'Login', {
  pile,
  isAc: byte,
  guns: byte,
  /** 15 is 1.5. */
  version: byte,
  firmware: ascii(8),
  network: byte,
  sim: hex(10),
  carrier: byte,
});
export const loginReply = message(0x02, 'LoginReply', { pile, refused: byte });

export const heartbeat = message(0x03, 'Heartbeat', { pile, gun, faulted: byte });
export const heartbeatReply = message(0x04, 'HeartbeatReply', { pile, gun, reply: byte });

/** A slot of the billing model holds an index into this list. */
export const YKC_BANDS = ['sharp', 'peak', 'flat', 'valley'] as const;

const bandPrice = group({ priceMilliFen: price, serviceMilliFen: price });
const billingModel = {
  pile,
  model: hex(2),
  sharp: bandPrice,
  peak: bandPrice,
  flat: bandPrice,
  valley: bandPrice,
  lossRatio: byte,
  slots: byteList(48),
};
export const modelCheck = message(0x05, 'ModelCheck', { pile, model: hex(2) });
export const modelCheckReply = message(0x06, 'ModelCheckReply', { pile, model: hex(2), differs: byte });
export const modelRequest = message(0x09, 'ModelRequest', { pile });
export const modelReply = message(0x0a, 'ModelReply', billingModel);
export const setModel = message(0x58, 'SetModel', billingModel);
export const setModelReply = message(0x57, 'SetModelReply', { pile, done: byte });
export type BillingModel = BodyOf<typeof setModel>;

export const GUN_STATUS = { offline: 0, fault: 1, idle: 2, charging: 3 };

export const readRealtime = message(0x12, 'ReadRealtime', { pile, gun });
export const realtime = message(0x13, 'Realtime', {
  serial,
  pile,
  gun,
  status: byte,
  holstered: byte,
  plugged: byte,
  deciVolts: uint(2),
  deciAmps: uint(2),
  cableTemperature: byte,
  cableId: hex(8),
  batteryPercent: byte,
  batteryTemperature: byte,
  minutes: uint(2),
  minutesLeft: uint(2),
  /** The energy of this charge so far. */
  milliWh: energy,
  withLossMilliWh: energy,
  amountMilliFen: amount,
  faults: uint(2),
});

export const cardStart = message(0x31, 'CardStart', {
  pile,
  gun,
  /** 1 is a card, and 3 the car's VIN. */
  method: byte,
  needsPassword: byte,
  card,
  password: hex(16),
  reversedVin: ascii(17),
});
export const cardStartReply = message(0x32, 'CardStartReply', {
  serial,
  pile,
  gun,
  printedCard: card,
  balanceFen: uint(4),
  allowed: byte,
  reason: byte,
});

export const remoteStart = message(0x34, 'RemoteStart', {
  serial,
  pile,
  gun,
  printedCard: card,
  card,
  balanceFen: uint(4),
});
export const remoteStartReply = message(0x33, 'RemoteStartReply', { serial, pile, gun, done: byte, reason: byte });
export const remoteStop = message(0x36, 'RemoteStop', { pile, gun });
export const remoteStopReply = message(0x35, 'RemoteStopReply', { pile, gun, done: byte, reason: byte });

export const STARTED_BY = { app: 1, card: 2, offlineCard: 4, vin: 5 };

const bandUse = group({ priceMilliFen: price, milliWh: energy, withLossMilliWh: energy, amountMilliFen: amount });
const recordHead = { serial, pile, gun, start: clock, end: clock };
const fourBands = { sharp: bandUse, peak: bandUse, flat: bandUse, valley: bandUse };
const fiveBands = { ...fourBands, deepValley: bandUse };
const sealedMeter = { meterNumber: hex(6), meterCipher: hex(34), meterProtocol: uint(2), meterEncryption: byte };
const recordTail = {
  startMilliWh: meter,
  endMilliWh: meter,
  milliWh: energy,
  withLossMilliWh: energy,
  amountMilliFen: amount,
  vin: ascii(17),
  startedBy: byte,
  recordedAt: clock,
  stopReason: byte,
  card,
};

export const record = message(0x3b, 'Record', { ...recordHead, ...fourBands, ...recordTail });
/** A fifth band moves every later field, so only a record's type and exact length tell its layout. */
export const RECORD_LAYOUTS = [
  record,
  message(0x3b, 'Record', { ...recordHead, ...fiveBands, ...recordTail }),
  message(0x3d, 'Record', { ...recordHead, ...sealedMeter, ...fourBands, ...recordTail }),
  message(0x3d, 'Record', { ...recordHead, ...sealedMeter, ...fiveBands, ...recordTail }),
];
/** What every layout begins with, those of the versions before 1.5 included. */
export const recordOpening = message(0x3b, 'Record', recordHead);
export const RECORD_TYPES = [0x39, 0x3b, 0x3d, 0x3f];
export type ChargeRecord = BodyOf<typeof record> & { deepValley?: ReturnType<typeof bandUse.read> };
export const recordReply = message(0x40, 'RecordReply', { serial, invalid: byte });

export const setWorkLimits = message(0x52, 'SetWorkLimits', { pile, locked: byte, powerPercent: byte });
export const setWorkLimitsReply = message(0x51, 'SetWorkLimitsReply', { pile, done: byte });
export const setClock = message(0x56, 'SetClock', { pile, time: clock });
export const setClockReply = message(0x55, 'SetClockReply', { pile, time: clock });

export const WHEN = { now: 1, idle: 2 };

export const reboot = message(0x92, 'Reboot', { pile, when: byte });
export const rebootReply = message(0x91, 'RebootReply', { pile, done: byte });
export const updateFirmware = message(0x94, 'UpdateFirmware', {
  pile,
  /** 1 is DC and 2 is AC, unlike in the login. */
  pileKind: byte,
  ratedKw: uint(2),
  host: ascii(16),
  port: uint(2),
  user: ascii(16),
  password: ascii(16),
  path: ascii(32),
  when: byte,
  timeoutMinutes: byte,
});
export const updateFirmwareReply = message(0x93, 'UpdateFirmwareReply', { pile, failure: byte });

/** Names a charge: the pile, the gun, the time as yyMMddHHmmss, and four more digits. */
export function serialOf(code: string, gunNumber: number, wallClock: string, counter: number): string {
  const stamp = wallClock.replace(/\D/g, '').slice(2, 14);
  return code + String(gunNumber).padStart(2, '0') + stamp + String(counter % 10_000).padStart(4, '0');
}
