import * as signIn from '../../contract/owner-app/sign-in';
import { makeSignInLink } from '../../contract/owner-app/staff';
import type { Client, TestServer } from './test-server';

/** Signs an owner in to the app, by a link from the Admin. */
export async function appOf(server: TestServer, { ownerId }: { ownerId: number }): Promise<Client> {
  const { url } = await server.call(makeSignInLink, { ownerId });
  return server.as((await server.as(undefined).call(signIn.linkSignIn, { secret: secretIn(url) })).token);
}

export const secretIn = (url: string): string => url.split('/').at(-1) ?? '';

export const ANY_TIME = {
  isFamily: false,
  weekdays: [1, 2, 3, 4, 5, 6, 7],
  from: '00:00',
  to: '00:00',
  serviceFee: '0.40',
};

const PICTURE = Buffer.from('89504e470d0a1a0a00000000', 'hex');

export function formWithPicture(fields: Record<string, unknown> = {}): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, String(value));
  form.set('file', new Blob([PICTURE]), 'a.png');
  return form;
}
