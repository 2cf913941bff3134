import { once } from 'node:events';
import { createServer } from 'node:http';
import { OAuth2Issuer, OAuth2Service } from 'oauth2-mock-server';
import { afterAll, expect, test } from 'vitest';
import { getProfile, linkAccount, unlinkAccount } from '../../../../contract/accounts/profile';
import { getUserInfo } from '../../../../contract/accounts/session';
import { getSignInOptions, socialLogin, startSocialLogin } from '../../../../contract/accounts/sign-in';
import { editUser } from '../../../../contract/accounts/users';
import { readSettings } from '../../../platform/settings';
import { startTestServer } from '../../../testing/test-server';
import { enrol, otpOf } from '../../../testing/test-totp';

const issuer = new OAuth2Issuer();
await issuer.keys.generate('RS256');
const service = new OAuth2Service(issuer);
let secretPlace: string | undefined;
const provider = createServer((request, response) => {
  const place = request.headers.authorization ? 'header' : 'body';
  if (request.url !== '/token' || place === (secretPlace ?? place)) return service.requestHandler(request, response);
  response.writeHead(401, { 'content-type': 'application/json' }).end('{"error":"invalid_client"}');
}).listen(0, '127.0.0.1');
await once(provider, 'listening');
issuer.url = `http://127.0.0.1:${provider.address().port}`;
let claims = {};
service.on('beforeTokenSigning', ({ payload }) => Object.assign(payload, claims));

const settings = {
  oidcIssuer: issuer.url,
  oidcClientId: 'homepile',
  oidcClientSecret: 'its-secret',
  oidcName: '公司账号',
};
const server = await startTestServer(settings);
afterAll(() => server.close().then(() => provider.close()));
const stranger = server.as();

/** Goes to the provider and back as a browser would, and returns what the callback page then sends. */
async function visit(asWhom) {
  claims = asWhom;
  const { url, verifier } = await stranger.call(startSocialLogin);
  expect(new URL(url).searchParams.get('code_challenge_method')).toBe('S256');
  const next = async (address) => (await fetch(address, { redirect: 'manual' })).headers.get('location');
  const callback = await next(url);
  expect(callback.split('?')[0]).toBe(`${server.url}/callback`);
  const [page, query] = (await next(callback)).split('?');
  expect(page).toBe('./#/callback');
  return { ...Object.fromEntries(new URLSearchParams(query)), verifier };
}

test('an identity signs in only while it is linked, and to one account', async () => {
  expect((await stranger.call(getSignInOptions)).social).toBe('公司账号');
  const user = await server.addUser(['Editor']);
  const identity = { sub: 'u-1', email: 'u1@example.com' };
  await server.call(editUser, { id: user.id, username: user.username, email: identity.email });
  expect(await stranger.send(socialLogin, await visit(identity))).toMatchObject({
    code: 401,
    msg: expect.stringContaining('not linked'),
  });

  await user.call(linkAccount, await visit(identity));
  expect((await server.send(linkAccount, await visit(identity))).code).toBe(409);
  const { token } = await stranger.call(socialLogin, await visit(identity));
  expect((await server.as(token).call(getUserInfo)).username).toBe(user.username);

  const { links } = await user.call(getProfile);
  expect(links).toMatchObject([{ label: identity.email }]);
  expect((await server.send(unlinkAccount, links[0])).code).toBe(404);
  await user.call(unlinkAccount, links[0]);
  expect((await stranger.send(socialLogin, await visit(identity))).code).toBe(401);
});

test("another trip's state or verifier, a token meant for others, and a disabled account are all refused", async () => {
  const user = await server.addUser(['Editor']);
  const sub = 'u-2';
  await user.call(linkAccount, await visit({ sub }));
  const statusOf = async (proof) => (await stranger.send(socialLogin, proof)).code;
  const { state, verifier } = await stranger.call(startSocialLogin);
  for (const swapped of [{ state }, { verifier }, { state, verifier }]) {
    expect(await statusOf({ ...(await visit({ sub })), ...swapped })).toBe(401);
  }
  for (const wrong of [{ aud: 'another-client' }, { nonce: 'another' }, { exp: 1 }]) {
    expect(await statusOf(await visit({ sub, ...wrong }))).toBe(401);
  }
  const proof = await visit({ sub });
  expect([await statusOf(proof), await statusOf(proof)]).toEqual([200, 401]);
  await server.call(editUser, { id: user.id, username: user.username, disabled: true });
  expect(await statusOf(await visit({ sub }))).toBe(401);
});

test.each(['header', 'body'])('a provider that takes the secret only in the %s will do', async (place) => {
  secretPlace = place;
  await (await server.addUser(['Editor'])).call(linkAccount, await visit({ sub: place }));
  expect((await stranger.send(socialLogin, await visit({ sub: place }))).code).toBe(200);
});

test('the provider does not stand in for a second factor', async () => {
  const user = await server.addUser(['Editor']);
  await user.call(linkAccount, await visit({ sub: 'u-3' }));
  const { secret } = await enrol(user);
  const { code, data } = await stranger.send(socialLogin, await visit({ sub: 'u-3' }));
  expect([code, data.reason]).toEqual([401, 'otpRequired']);
  const withCode = (otp) => stranger.send(socialLogin, { ticket: data.ticket, otp });
  expect((await withCode(otpOf(secret, 5))).data.reason).toBe('wrongOtp');
  expect((await withCode(otpOf(secret, 1))).data).toHaveProperty('token');
  expect((await withCode(otpOf(secret, 1))).data.reason).toBe('providerRefused');
});

test('a provider is given with its client id, and over HTTPS unless it is on this machine', () => {
  expect(() => readSettings({ oidcIssuer: 'https://id.example.com' })).toThrow('give both');
  for (const oidcIssuer of ['http://id.example.com', 'no address']) {
    expect(() => readSettings({ ...settings, oidcIssuer })).toThrow('OIDC_ISSUER is not valid');
  }
});
