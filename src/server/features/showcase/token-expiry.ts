import { expiredToken } from '../../kernel/refusal';

const SHORT_LIFE_MS = 5000;

/** Treats a token as expired after a few seconds, so that the console can show a refresh at work. */
export function refuseAgedToken(token: string): void {
  // The token has been authenticated, so the time of issue at its end can be trusted.
  if (Date.now() - Number(token.split('-').at(-1)) > SHORT_LIFE_MS) throw expiredToken();
}
