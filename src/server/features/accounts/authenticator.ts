import type { Authenticator } from '../../kernel/actor';
import type { App } from '../../kernel/app';
import { holderOfKey, KEY_PREFIX, noteKeyUse } from './api-keys/keys';
import { bearerOf } from './tokens';

/** Knows sign-in tokens and API keys. */
export function accountAuthenticator({ db, commit }: Pick<App, 'db' | 'commit'>): Authenticator {
  return {
    async bearerOf(token) {
      const holder = token.startsWith(KEY_PREFIX) && (await holderOfKey(db, token));
      return holder ? { actor: holder, isExpired: false } : bearerOf(db, token);
    },
    async noteUse(actor) {
      if (actor.kind === 'apiKey') await noteKeyUse(commit, actor);
    },
  };
}
