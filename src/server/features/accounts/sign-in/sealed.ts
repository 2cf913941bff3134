import * as z from 'zod';
import { type KeyPair, MAX_SEALED_LENGTH, makeKeyPair, seal, unseal } from '../../../../contract/accounts/sealing';
import type { Unwrapped } from '../../../http/route';
import type { App } from '../../../kernel/app';
import { Refusal } from '../../../kernel/refusal';

const STORED_AS = 'loginKeys';
const loaded = new WeakMap<App, Promise<KeyPair>>();

const Sealed = z.object({ param: z.string() });
const Contents = z.looseObject({ replyKey: z.string().max(1000) });

async function loadKeys(app: App): Promise<KeyPair> {
  const stored = await app.db.selectFrom('installation').selectAll().where('name', '=', STORED_AS).executeTakeFirst();
  if (stored) return JSON.parse(stored.value);
  const row = { name: STORED_AS, value: JSON.stringify(await makeKeyPair()) };
  // Another node may have been quicker.
  await app.commit((tx) =>
    tx
      .insertInto('installation')
      .values(row)
      .onConflict((on) => on.doNothing())
      .execute(),
  );
  return loadKeys(app);
}

/** The installation's key pair for login encryption, made when it is first asked for. */
export function loginKeys(app: App): Promise<KeyPair> {
  const keys = loaded.get(app) ?? loadKeys(app);
  loaded.set(app, keys);
  keys.catch(() => loaded.delete(app));
  return keys;
}

/** Decrypts a body of the form `{ param }`, and lets any other through. */
export async function openSealed(app: App, body: unknown): Promise<Unwrapped> {
  const param = Sealed.safeParse(body).data?.param;
  if (param === undefined) return { body, wrap: (data) => data };
  const { privateKey } = await loginKeys(app);
  try {
    const { replyKey, ...contents } = Contents.parse(await unseal(param.slice(0, MAX_SEALED_LENGTH), privateKey));
    // Tried now, so that a bad key is refused before anyone is signed in.
    await seal(' '.repeat(200), replyKey);
    return { body: contents, wrap: async (data) => ({ param: await seal(data, replyKey) }) };
  } catch {
    throw new Refusal(400, 'undecryptable', { zh: '无法解密登录数据', en: 'The sign-in cannot be decrypted' });
  }
}
