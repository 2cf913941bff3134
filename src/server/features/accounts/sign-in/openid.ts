import { createHash } from 'node:crypto';
import * as openid from 'openid-client';
import type * as z from 'zod';
import type { SocialProof, startSocialLogin } from '../../../../contract/accounts/sign-in';
import type { OutputOf } from '../../../../contract/kernel/endpoint';
import type { App } from '../../../kernel/app';
import { fieldRefusal, Refusal } from '../../../kernel/refusal';
import type { Settings } from '../../../platform/settings';

/** Shorter than the console's request timeout, so that the user sees our refusal. */
const TIMEOUT_S = 4;
export const DEMO_ISSUER = 'demo';
const NO_TOKEN = { zh: '未成功获取Token', en: 'No token was obtained from the provider' };

/** Someone whom the provider vouches for. */
export interface ProviderIdentity {
  issuer: string;
  subject: string;
  label: string;
}

export function providerName({ oidcIssuer, oidcClientId, oidcName, demo }: Settings): string | null {
  if (oidcIssuer && oidcClientId) return oidcName;
  return demo ? 'Demo' : null;
}

const discovered = new WeakMap<Settings, Promise<openid.Configuration>>();

/**
 * The provider's configuration, or undefined for the demo's stand-in.
 * It is fetched on first use, so that a provider that is down never keeps the server from starting.
 */
async function providerOf({ settings, log }: App): Promise<openid.Configuration | undefined> {
  const { oidcIssuer, oidcClientId, oidcClientSecret, demo } = settings;
  if (!oidcIssuer || !oidcClientId) {
    if (demo) return undefined;
    throw new Refusal(404, 'socialSignInOff', { zh: '未配置第三方登录', en: 'Social sign-in is not set up' });
  }
  // The setting allows plain HTTP only on this machine.
  const execute = [
    openid.enableNonRepudiationChecks,
    ...(oidcIssuer.startsWith('http:') ? [openid.allowInsecureRequests] : []),
  ];
  const provider =
    discovered.get(settings) ??
    openid.discovery(new URL(oidcIssuer), oidcClientId, oidcClientSecret, undefined, { execute, timeout: TIMEOUT_S });
  discovered.set(settings, provider);
  return provider.catch((error: Error) => {
    discovered.delete(settings);
    log.warn({ reason: error.message }, 'the OpenID provider cannot be reached');
    throw new Refusal(502, 'providerUnreachable', {
      zh: '无法连接第三方登录服务',
      en: 'The sign-in provider cannot be reached',
    });
  });
}

/** State and nonce come from the PKCE verifier, which only the browser keeps, so the server stores nothing. */
function derive(purpose: 'state' | 'nonce', verifier: string): string {
  return createHash('sha256').update(`${purpose}:${verifier}`).digest('base64url');
}

/** `returnAddress` is where the provider sends the browser back to. */
export async function beginAtProvider(app: App, returnAddress: string): Promise<OutputOf<typeof startSocialLogin>> {
  const provider = await providerOf(app);
  const verifier = openid.randomPKCECodeVerifier();
  const state = derive('state', verifier);
  if (!provider) return { url: `#/callback?code=demo&state=${state}`, state, verifier };
  const { href } = openid.buildAuthorizationUrl(provider, {
    redirect_uri: returnAddress,
    scope: 'openid profile email',
    state,
    nonce: derive('nonce', verifier),
    code_challenge: await openid.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
  });
  return { url: href, state, verifier };
}

/** Trades the provider's code for an identity. `status` is that of the refusal when the provider does not agree. */
export async function identityOf(
  app: App,
  returnAddress: string,
  { code, state = '', iss, verifier = '' }: z.output<typeof SocialProof>,
  status: number,
): Promise<ProviderIdentity> {
  if (!code) throw fieldRefusal('code', 'providerRefused', NO_TOKEN);
  const provider = await providerOf(app);
  if (!provider) return { issuer: DEMO_ISSUER, subject: 'demo', label: 'demo@example.com' };
  try {
    const query = new URLSearchParams({ code, state, ...(iss && { iss }) });
    const tokens = await openid.authorizationCodeGrant(provider, new URL(`${returnAddress}?${query}`), {
      pkceCodeVerifier: verifier,
      expectedState: derive('state', verifier),
      expectedNonce: derive('nonce', verifier),
    });
    const { iss: issuer, sub, email, preferred_username, name } = tokens.claims() as openid.IDToken;
    return { issuer, subject: sub, label: String(email ?? preferred_username ?? name ?? sub).slice(0, 200) };
  } catch (error) {
    app.log.warn({ reason: (error as Error).message }, 'an OpenID sign-in failed');
    throw new Refusal(status, 'providerRefused', NO_TOKEN);
  }
}
