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

/** The library's own message says only that the provider answered with an error. */
function causeOf(error: Error): object {
  const { message, error: code, error_description: description, status, cause } = error as openid.ResponseBodyError;
  const challenge = error instanceof openid.WWWAuthenticateChallengeError ? error.cause[0]?.parameters : undefined;
  return {
    reason: message,
    status,
    error: code ?? challenge?.error,
    description: description ?? challenge?.error_description,
    cause: cause instanceof Error ? cause.message : undefined,
  };
}

/** The setting allows plain HTTP only on this machine. */
function extensionsFor(issuer: string): ((client: openid.Configuration) => void)[] {
  return [openid.enableNonRepudiationChecks, ...(issuer.startsWith('http:') ? [openid.allowInsecureRequests] : [])];
}

/**
 * A provider takes the client's secret in a header (`client_secret_basic`, the standard's default) or in the body.
 * Many list both and hold each client to one, so when the likelier is refused the other is tried.
 */
async function inEitherLogin<Result>(
  { oidcIssuer = '', oidcClientId = '', oidcClientSecret }: Settings,
  inBody: openid.Configuration,
  call: (client: openid.Configuration) => Promise<Result>,
): Promise<Result> {
  if (!oidcClientSecret) return call(inBody);
  const server = inBody.serverMetadata();
  const inHeader = new openid.Configuration(
    server,
    oidcClientId,
    oidcClientSecret,
    openid.ClientSecretBasic(oidcClientSecret),
  );
  inHeader.timeout = TIMEOUT_S;
  for (const extend of extensionsFor(oidcIssuer)) extend(inHeader);
  const takesBody = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
  return call(takesBody ? inBody : inHeader).catch((error: openid.ResponseBodyError) => {
    if (error.status !== 401 && error.error !== 'invalid_client') throw error;
    return call(takesBody ? inHeader : inBody);
  });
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
  const execute = extensionsFor(oidcIssuer);
  const provider =
    discovered.get(settings) ??
    openid.discovery(new URL(oidcIssuer), oidcClientId, oidcClientSecret, undefined, { execute, timeout: TIMEOUT_S });
  discovered.set(settings, provider);
  return provider.catch((error: Error) => {
    discovered.delete(settings);
    log.warn(causeOf(error), 'the OpenID provider cannot be reached');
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
    const checks = {
      pkceCodeVerifier: verifier,
      expectedState: derive('state', verifier),
      expectedNonce: derive('nonce', verifier),
    };
    const tokens = await inEitherLogin(app.settings, provider, (client) =>
      openid.authorizationCodeGrant(client, new URL(`${returnAddress}?${query}`), checks),
    );
    const { iss: issuer, sub, email, preferred_username, name } = tokens.claims() as openid.IDToken;
    return { issuer, subject: sub, label: String(email ?? preferred_username ?? name ?? sub).slice(0, 200) };
  } catch (error) {
    app.log.warn(causeOf(error as Error), 'an OpenID sign-in failed');
    throw new Refusal(status, 'providerRefused', NO_TOKEN);
  }
}
