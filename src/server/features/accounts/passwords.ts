import { randomBytes } from 'node:crypto';
import { hash, verify } from '@node-rs/argon2';

export function hashPassword(password: string): Promise<string> {
  return hash(password);
}

export function randomPassword(): string {
  return randomBytes(12).toString('base64url');
}

let decoyHash: Promise<string> | undefined;

/** With no hash it checks a decoy and takes just as long, so that timing does not tell which names exist. */
export async function passwordMatches(passwordHash: string | undefined, password: string): Promise<boolean> {
  decoyHash ??= hashPassword(randomPassword());
  return verify(passwordHash ?? (await decoyHash), password);
}
