import { createReadStream, createWriteStream, existsSync, readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { ReadableStream as WebStream } from 'node:stream/web';
import { Decrypter, Encrypter } from 'age-encryption';
import { StartupError } from '../startup-error';

// Backups are in the age format (age-encryption.org), so the `age` program opens them too.

const MAGIC = 'age-encryption.org/';

async function rewrite(
  source: string,
  target: string,
  convert: (bytes: ReadableStream) => Promise<ReadableStream>,
): Promise<void> {
  const converted = await convert(Readable.toWeb(createReadStream(source)) as ReadableStream);
  await pipeline(converted as WebStream, createWriteStream(target, { flags: 'wx', mode: 0o600 }));
}

/** Throws for a public key that is not one, as after a slip in copying it. */
export function encrypterFor(recipient: string): Encrypter {
  const encrypter = new Encrypter();
  try {
    encrypter.addRecipient(recipient);
  } catch {
    throw new StartupError('That is not an age public key: one has 62 characters, and starts with age1');
  }
  return encrypter;
}

export function encryptFile(source: string, target: string, encrypter: Encrypter): Promise<void> {
  return rewrite(source, target, (bytes) => encrypter.encrypt(bytes));
}

export async function isEncrypted(file: string): Promise<boolean> {
  return (await text(createReadStream(file, { end: MAGIC.length - 1 }))) === MAGIC;
}

/** `keyFile` holds one secret key or several, among any other text. */
export async function decryptFile(source: string, target: string, keyFile: string | undefined): Promise<void> {
  if (!keyFile)
    throw new StartupError(`${source} is encrypted: add --identity with the file that holds its secret key`);
  if (!existsSync(keyFile)) throw new StartupError(`There is no key file ${keyFile}`);
  const keys = readFileSync(keyFile, 'utf8').match(/AGE-SECRET-KEY-[A-Z\d-]+/g);
  if (!keys) throw new StartupError(`${keyFile} holds no secret key: one starts with AGE-SECRET-KEY-`);
  try {
    const decrypter = new Decrypter();
    for (const key of keys) decrypter.addIdentity(key);
    await rewrite(source, target, (bytes) => decrypter.decrypt(bytes));
  } catch (error) {
    throw new StartupError(`Cannot decrypt ${source}: the key is another, or the file is damaged`, error);
  }
}
