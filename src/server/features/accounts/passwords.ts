import { randomBytes } from 'node:crypto';
import { hash, verify } from '@node-rs/argon2';
import { isStrongPassword } from '../../../contract/accounts/password-rule';
import { bit } from '../../platform/db/columns';
import type { Row } from '../../platform/db/database';

export function hashPassword(password: string): Promise<string> {
  return hash(password);
}

export function randomPassword(): string {
  const password = randomBytes(12).toString('base64url');
  return isStrongPassword(password, '') ? password : randomPassword();
}

/** What `users` holds of a password. */
export type StoredPassword = Pick<
  Row<'users'>,
  'passwordHash' | 'passwordSetAtMs' | 'passwordWasGiven' | 'passwordIsWeak'
>;

/** `isGiven` says that someone else chose it. Hashing is slow, so call this before the transaction opens. */
export async function storedPassword(
  password: string,
  username: string,
  { isGiven = false } = {},
): Promise<StoredPassword> {
  return {
    passwordHash: await hashPassword(password),
    passwordSetAtMs: Date.now(),
    passwordWasGiven: bit(isGiven),
    passwordIsWeak: bit(!isStrongPassword(password, username)),
  };
}

let decoyHash: Promise<string> | undefined;

/** With no hash it checks a decoy and takes just as long, so that timing does not tell which names exist. */
export async function passwordMatches(passwordHash: string | undefined, password: string): Promise<boolean> {
  decoyHash ??= hashPassword(randomPassword());
  return verify(passwordHash ?? (await decoyHash), password);
}
