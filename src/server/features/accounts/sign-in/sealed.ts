import * as z from 'zod';
import { type KeyPair, MAX_SEALED_LENGTH, makeKeyPair, seal, unseal } from '../../../../contract/accounts/sealing';
import type { App } from '../../../kernel/app';
import { Refusal } from '../../../kernel/refusal';
import { jsonFact } from '../../../platform/db/installation';

const storedKeys = jsonFact<KeyPair>('loginKeys');
const loaded = new WeakMap<App, Promise<KeyPair>>();

const Sealed = z.object({ param: z.string() });
const Contents = z.looseObject({ replyKey: z.string().max(1000) });

async function loadKeys(app: App): Promise<KeyPair> {
  const stored = await storedKeys.read(app.db);
  if (stored) return stored;
  const made = await makeKeyPair();
  // Another node may store its pair first. Both then read that one back.
  await app.commit((tx) => storedKeys.writeIfAbsent(tx, made));
  return loadKeys(app);
}

/** The installation's key pair for login encryption, made when it is first asked for. */
function loginKeys(app: App): Promise<KeyPair> {
  const keys = loaded.get(app) ?? loadKeys(app);
  loaded.set(app, keys);
  keys.catch(() => loaded.delete(app));
  return keys;
}

export async function getPublicKey(app: App): Promise<{ publicKey: string; mockServer: boolean }> {
  return { publicKey: (await loginKeys(app)).publicKey, mockServer: app.settings.demo };
}

/** Decrypts a body of the form `{ param }`, and lets any other through. `wrap` treats the reply's data alike. */
export async function openSealed(app: App, body: unknown): Promise<{ body: unknown; wrap(data: unknown): unknown }> {
  const param = Sealed.safeParse(body).data?.param;
  if (param === undefined) return { body, wrap: (data) => data };
  const { privateKey } = await loginKeys(app);
  try {
    const { replyKey, ...contents } = Contents.parse(await unseal(param.slice(0, MAX_SEALED_LENGTH), privateKey));
    // A trial encryption, so that a bad reply key is refused before anyone is signed in.
    await seal(' '.repeat(200), replyKey);
    return { body: contents, wrap: async (data) => ({ param: await seal(data, replyKey) }) };
  } catch {
    throw new Refusal(400, 'undecryptable', { zh: '无法解密登录数据', en: 'The sign-in cannot be decrypted' });
  }
}
