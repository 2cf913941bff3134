import { HOUR_MS, MINUTE_MS } from '../../calendar/business-time';
import { storeAttempts } from '../features/connections/unknown-piles/turned-away';
import type { Change } from '../kernel/change';

const UNKNOWN_PILES = [
  { code: 'WH9101', protocol: 'ocpp1.6', address: '203.0.113.24', attempts: 37 },
  { code: '42010000009102', protocol: 'ykc', address: '203.0.113.87', attempts: 5 },
] as const;

/** Piles that are not registered, and tried to connect about once a minute until an hour ago. */
export async function addUnknownPiles({ tx, atMs }: Change): Promise<void> {
  const lastAtMs = atMs - HOUR_MS;
  for (const { attempts, ...pile } of UNKNOWN_PILES) {
    await storeAttempts(tx, [{ ...pile, attempts: 1 }], lastAtMs - attempts * MINUTE_MS);
    await storeAttempts(tx, [{ ...pile, attempts: attempts - 1 }], lastAtMs);
  }
}
