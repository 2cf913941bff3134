import { createHash, randomBytes, randomInt, timingSafeEqual } from 'node:crypto';
import type { Protocol } from '../../../contract/piles/piles';

/** Without the characters that are mistaken for each other when typed into a charger. */
const ALPHABET = 'ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnpqrstuvwxyz23456789';

/** Twenty characters suit both OCPP 1.6 (16-20 bytes) and 2.0.1 (16-40). */
export function newPileKey(): string {
  return Array.from({ length: 20 }, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join('');
}

/** Keys are long and random, so a salted SHA-256 is enough, and keeps a reconnect storm cheap. */
export function hashPileKey(key: string | Uint8Array): string {
  const salt = randomBytes(16).toString('hex');
  return `${salt}:${digest(salt, key).toString('hex')}`;
}

export function pileKeyMatches(keyHash: string | null, key: Uint8Array): boolean {
  const [salt, expected] = keyHash?.split(':') ?? [];
  return !!salt && !!expected && timingSafeEqual(digest(salt, key), Buffer.from(expected, 'hex'));
}

function digest(salt: string, key: string | Uint8Array): Buffer {
  return createHash('sha256').update(salt).update(key).digest();
}

/** The hash to store for a new device. Its key is the given one, or one made up here and returned. YKC has no secret. */
export function keyFor(protocol: Protocol, given?: string): { keyHash: string | null; password?: string } {
  if (protocol === 'ykc') return { keyHash: null };
  if (given) return { keyHash: hashPileKey(given) };
  const password = newPileKey();
  return { keyHash: hashPileKey(password), password };
}
