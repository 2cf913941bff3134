import type * as api from '../../../../contract/accounts/session';
import type { Given } from '../../../../contract/kernel/endpoint';
import type { App } from '../../../kernel/app';
import { tryPassword } from '../password-guessing';
import { userNamed } from '../users/queries';
import type { Visitor } from './finish';
import { finishSignIn, wrongCredentials } from './finish';

export async function signInWithPassword(
  app: App,
  visitor: Visitor,
  input: Given<typeof api.signIn>,
): Promise<{ token: string }> {
  const user = await userNamed(app.db, input.username);
  // An unknown name is masked in the log, because it may be a password typed into the wrong field.
  visitor.actAs(user?.username ?? `${[...input.username][0]}****`);
  const passwordHash = user?.disabled ? undefined : user?.passwordHash;
  const matches = await tryPassword(app, { ...input, passwordHash, ip: visitor.ip });
  if (!user || !matches) throw wrongCredentials();
  return app.change({ ...visitor.actor, name: user.username }, (change) => finishSignIn(change, visitor, user));
}
