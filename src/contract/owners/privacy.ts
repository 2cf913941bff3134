import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { ById, Nothing, Reason } from '../kernel/fields';

/** The common part of every endpoint that reveals or erases personal data. */
export const WITH_LOGGED_REASON = {
  method: 'POST',
  access: 'manage:personalData',
  input: ById.extend({ reason: Reason }),
} as const;

export const revealPhone = endpoint({
  ...WITH_LOGGED_REASON,
  path: '/owner/revealPhone',
  summary: "An owner's whole phone number. The reason is logged",
  returns: z.object({ value: z.string() }),
  unmasked: ['value'],
});

export const eraseOwner = endpoint({
  ...WITH_LOGGED_REASON,
  access: 'manage:erasure',
  path: '/owner/erase',
  summary: "Remove an owner's identity for good. Orders and totals stay. 409 while charging",
  returns: Nothing,
});
