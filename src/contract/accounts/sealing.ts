/** Login encryption, as both ends do it: JSON in chunks, each under RSA-2048 OAEP with SHA-256, joined in base64. */

const ALGORITHM = { name: 'RSA-OAEP', hash: 'SHA-256' };
const PLAIN_CHUNK_BYTES = 117;
const SEALED_CHUNK_BYTES = 256;

/** Long enough for any sign-in. It limits the decryption that a caller with no account can cause. */
export const MAX_SEALED_LENGTH = 20_000;

type Bytes = Uint8Array<ArrayBuffer>;

const toBase64 = (bytes: Bytes): string => btoa(String.fromCharCode(...bytes));
const fromBase64 = (text: string): Bytes => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

async function byChunks(bytes: Bytes, size: number, work: (chunk: Bytes) => Promise<ArrayBuffer>): Promise<Bytes> {
  const result: number[] = [];
  for (let from = 0; from < bytes.length; from += size) {
    result.push(...new Uint8Array(await work(bytes.slice(from, from + size))));
  }
  return Uint8Array.from(result);
}

/** In base64: SPKI and PKCS #8. */
export interface KeyPair {
  publicKey: string;
  privateKey: string;
}

export async function makeKeyPair(): Promise<KeyPair> {
  const size = { modulusLength: SEALED_CHUNK_BYTES * 8, publicExponent: Uint8Array.of(1, 0, 1) };
  const pair = await crypto.subtle.generateKey({ ...ALGORITHM, ...size }, true, ['encrypt', 'decrypt']);
  return {
    publicKey: toBase64(new Uint8Array(await crypto.subtle.exportKey('spki', pair.publicKey))),
    privateKey: toBase64(new Uint8Array(await crypto.subtle.exportKey('pkcs8', pair.privateKey))),
  };
}

export async function seal(value: unknown, publicKey: string): Promise<string> {
  const key = await crypto.subtle.importKey('spki', fromBase64(publicKey), ALGORITHM, false, ['encrypt']);
  const plain = new TextEncoder().encode(JSON.stringify(value));
  return toBase64(await byChunks(plain, PLAIN_CHUNK_BYTES, (chunk) => crypto.subtle.encrypt(ALGORITHM, key, chunk)));
}

export async function unseal(sealed: string, privateKey: string): Promise<unknown> {
  const key = await crypto.subtle.importKey('pkcs8', fromBase64(privateKey), ALGORITHM, false, ['decrypt']);
  const decrypt = (chunk: Bytes): Promise<ArrayBuffer> => crypto.subtle.decrypt(ALGORITHM, key, chunk);
  return JSON.parse(new TextDecoder().decode(await byChunks(fromBase64(sealed), SEALED_CHUNK_BYTES, decrypt)));
}
