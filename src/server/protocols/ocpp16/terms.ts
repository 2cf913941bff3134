import type { OCPP16 } from 'typed-ocpp';
import { expiryOf } from '../ocpp-j/cards';
import type { Fields } from '../ocpp-j/fields';
import type { OrderRef, TagAnswer, Verdict } from '../port';

export const TAG_LENGTH = 20;
const MAX_CONNECTOR = 99;

type TagInfo = OCPP16.AuthorizeResponse['idTagInfo'];

const TAG_STATUSES: Record<Verdict, TagInfo['status']> = {
  accepted: 'Accepted',
  blocked: 'Blocked',
  expired: 'Expired',
  unknown: 'Invalid',
};

export function tagInfo({ verdict, terms }: TagAnswer): TagInfo {
  return {
    status: TAG_STATUSES[verdict],
    expiryDate: terms && expiryOf(terms),
    parentIdTag: terms?.group ?? undefined,
  };
}

/** 0 is the pile as a whole. */
export function connectorIn(message: Fields, name = 'connectorId'): number | null {
  const connector = message.integer(name);
  return connector !== null && connector >= 0 && connector <= MAX_CONNECTOR ? connector : null;
}

/** A charger that never got our id, because it started offline or lost our reply, sends 0 or -1. */
export function orderRefIn(message: Fields<'transactionId'>): OrderRef {
  const id = message.integer('transactionId');
  return id !== null && id > 0 ? { by: 'id', id } : { by: 'guess', isPlaceholder: id !== null };
}

/** `meterStart` and `meterStop` are in Wh. A negative one means that the pile has no reading. */
export function meterIn<Name extends string>(message: Fields<Name>, name: Name): number | null {
  const milliWh = message.scaled(name, 3, 'number');
  return milliWh !== null && milliWh >= 0 ? milliWh : null;
}
