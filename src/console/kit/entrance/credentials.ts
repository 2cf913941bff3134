import * as z from 'zod';
import { makeKeyPair, seal, unseal } from '../../../contract/accounts/sealing';
import { signIn } from '../../../contract/accounts/session';
import { getPublicKey } from '../../../contract/accounts/sign-in';
import type { Endpoint, InputOf } from '../../../contract/kernel/endpoint';
import { call } from '../api/client';
import { config } from '../config';
import { say } from '../text';

const quiet = { quiet: true };
const Sealed = z.object({ param: z.string() });

/** Sends a sign-in, encrypted when `loginEncryption` is on, and gives the reply's data. */
export async function sendCredentials<E extends Endpoint>(endpoint: E, input: InputOf<E>): Promise<unknown> {
  const server = config.loginEncryption ? await call(getPublicKey, undefined, quiet) : undefined;
  if (!server?.publicKey || server.mockServer) return call(endpoint, input, quiet);
  if (!isSecureContext) {
    throw new Error(
      say({ zh: '登录加密需要 HTTPS，请联系管理员', en: 'Login encryption needs HTTPS. Ask an administrator' }),
    );
  }
  const own = await makeKeyPair();
  const param = await seal({ ...(input as object), replyKey: own.publicKey }, server.publicKey);
  const reply = await call({ ...endpoint, input: Sealed, returns: Sealed }, { param } as never, quiet);
  return unseal(Sealed.parse(reply).param, own.privateKey);
}

export function sendPassword(credentials: InputOf<typeof signIn>): Promise<unknown> {
  return sendCredentials(signIn, credentials);
}
