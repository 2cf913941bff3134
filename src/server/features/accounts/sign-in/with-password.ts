import type * as api from '../../../../contract/accounts/session';
import type { Given } from '../../../../contract/kernel/endpoint';
import type { App } from '../../../kernel/app';
import { found } from '../../../kernel/refusal';
import { bit } from '../../../platform/db/columns';
import { tryCredentials } from '../password-guessing';
import { rulesOf, weaknessOf } from '../policy-rules';
import { userNamed } from '../users/queries';
import type { Visitor } from './finish';
import { checkVerdict, finishSignIn } from './finish';

export async function signInWithPassword(
  app: App,
  visitor: Visitor,
  input: Given<typeof api.signIn>,
): Promise<{ token: string }> {
  const user = await userNamed(app.db, input.username);
  // An unknown name is masked in the log, because it may be a password typed into the wrong field.
  visitor.actAs(user?.username ?? `${[...input.username][0]}****`);
  const { username, password, otp } = input;
  checkVerdict(await tryCredentials(app, { username, ip: visitor.ip, user, password, second: { otp } }));
  // Only now is a password that was set by an earlier release seen, and so judged.
  const judged = {
    ...found(user),
    passwordIsWeak: bit(!!(await weaknessOf(await rulesOf(app.db), password, username))),
  };
  return app.change({ ...visitor.actor, name: judged.username }, (change) => finishSignIn(change, visitor, judged));
}
