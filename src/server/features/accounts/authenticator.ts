import type { Authenticator } from '../../kernel/actor';
import type { App } from '../../kernel/app';
import { holderOfKey, KEY_PREFIX, noteKeyUse } from './api-keys/keys';
import { checkAddress, rulesOf } from './policy-rules';
import { bearerOf, noteActivity } from './tokens';

/** Knows sign-in tokens and API keys. */
export function accountAuthenticator({ db, commit }: Pick<App, 'db' | 'commit'>): Authenticator {
  return {
    async bearerOf(token, ip) {
      const rules = await rulesOf(db);
      const holder = token.startsWith(KEY_PREFIX) && (await holderOfKey(db, token));
      const bearer = holder ? { actor: holder, isExpired: false } : await bearerOf(db, token, rules);
      if (bearer) checkAddress(rules, bearer.actor, ip);
      return bearer;
    },
    noteUse: (actor, idleMs) =>
      actor.kind === 'apiKey' ? noteKeyUse(commit, actor) : noteActivity(commit, actor, idleMs),
  };
}
