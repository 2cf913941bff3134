import { afterAll, expect, test } from 'vitest';
import { editApiKey } from '../../contract/accounts/api-keys';
import { editDepartment } from '../../contract/accounts/departments';
import { editRole } from '../../contract/accounts/roles';
import { editUser } from '../../contract/accounts/users';
import { editClient } from '../../contract/clients/clients';
import { editFirm } from '../../contract/firms/firms';
import { PERMISSIONS, WHOLE_SCOPE_PERMISSIONS } from '../../contract/kernel/access';
import { describeTopic } from '../../contract/kernel/action-words';
import { openSession } from '../features/accounts/tokens';
import { withExports } from '../http/exports';
import { startTestServer } from '../testing/test-server';
import { apiRoutes } from './routes';

const server = await startTestServer();
afterAll(server.close);

const mounted = withExports(apiRoutes(server.app.settings, server.importQueue)).map(({ endpoint }) => endpoint);
const pathsWith = (access) => mounted.filter((each) => each.access === access).map(({ path }) => path);

test('every endpoint of the contracts is mounted, once, and the API description lists just those', async () => {
  const contracts = import.meta.glob(['../../contract/**/*.ts', '!**/*.test.ts'], { eager: true });
  const declared = Object.values(contracts)
    .flatMap((exported) => Object.values(exported))
    .filter((value) => value?.method && value.path && value.returns);
  expect(declared.length).toBeGreaterThan(100);
  expect(declared.filter((endpoint) => !mounted.includes(endpoint)).map(({ path }) => path)).toEqual([]);

  const document = await (await fetch(`${server.url}/api/openapi.json`)).json();
  expect(Object.keys(document.paths).sort()).toEqual(
    mounted.flatMap(({ path, aliases = [] }) => [path, ...aliases]).sort(),
  );
  for (const [, pointer] of JSON.stringify(document).matchAll(/"\$ref":"#\/([^"]*)"/g)) {
    expect(
      pointer.split('/').reduce((inner, key) => inner?.[key], document),
      pointer,
    ).toBeDefined();
  }
});

test('the reference has a Chinese heading for every endpoint', () => {
  const topics = mounted.map(({ path }) => path.split('/')[1]);
  expect(topics.filter((topic) => /^[a-z ]+$/.test(describeTopic(topic).zh))).toEqual([]);
});

test('only health, signing in and registering are open, and an unapproved account has only its own session', () => {
  expect(pathsWith('public').sort()).toEqual([
    '/Login/index',
    '/Login/options',
    '/health',
    '/me/about',
    '/me/doorway',
    '/me/linkSignIn',
    '/me/sendCode',
    '/me/signIn',
    '/me/wechatSignIn',
    '/publicKey',
    '/register',
    '/register/sendCode',
    '/socialLogin',
    '/socialLogin/start',
  ]);
  expect(pathsWith('signedIn').sort()).toEqual([
    '/Index/userinfo',
    '/Login/logout',
    '/User/changePassword',
    '/User/confirmTotp',
    '/User/startTotp',
    '/refreshToken',
    '/router/getList',
  ]);
});

test("accounts, menus and keys are the Admin role's alone", () => {
  const settings = mounted.filter(({ path }) => /^\/(\w+Management|apiKey)\/|rolelist$/.test(path));
  expect(settings.length).toBeGreaterThan(20);
  expect(settings.filter(({ access }) => access !== 'Admin')).toEqual([]);
});

const { id: departmentId } = await server.call(editDepartment, { name: 'Branch' });
const LIMITED = ['read:pile', 'read:order', 'write:owner'];
await server.call(editRole, { role: 'Installer', btnRolesCheckedList: LIMITED, limitedToDepartment: true });

const { id: clientId } = await server.call(editClient, { name: 'Maker' });
const firm = await server.call(editFirm, { name: 'Firm' });
await server.call(editRole, { role: 'Everything', btnRolesCheckedList: [...PERMISSIONS] });
const MAKERS =
  /^(signedIn|member|read:(system|order|client|stock)|(read|write):(pile|owner|alarm)|\w+:workOrder|manage:(pile.*|firmware|personalData|deadline|siteContact))$/;

/** A new sign-in for every call, since some of the calls end theirs. */
async function account(roles, department, clientId) {
  const { id: userId, username } = await server.addUser(roles, department);
  await server.call(editUser, { id: userId, username, clientId });
  return () =>
    server.app.commit((tx) => openSession({ tx, atMs: Date.now() }, { userId, roles }, { ip: '', userAgent: '' }));
}

/** The showcase's table area is for everyone but Editors. */
const TABLE_AREA = /^\/(table|description)\/getList/;
const editors = ({ access, path }) =>
  /^(signedIn|member|(read|write|review|cancel):.*|manage:deadline)$/.test(access) && !TABLE_AREA.test(path);
const { key } = await server.call(editApiKey, { name: 'ERP', role: 'Editor' });

// Each rule is written out here, and owes nothing to the code that enforces it.
test.each([
  ['nobody', async () => undefined, 401, () => false],
  ['an account with no role', await account([]), 403, ({ access }) => access === 'signedIn'],
  ['an Editor', await account(['Editor']), 403, editors],
  ["an Editor's API key", async () => key, 403, (endpoint) => editors(endpoint) && !endpoint.personal],
  [
    'a department-limited user',
    await account(['Installer'], departmentId),
    403,
    ({ access }) => ['signedIn', 'member', ...LIMITED].includes(access),
  ],
  [
    "a maker's account",
    await account(['Everything'], undefined, clientId),
    403,
    ({ access, path }) => MAKERS.test(access) && !/^\/(unknownPile\/getList|workOrder\/proposeDispatch)/.test(path),
  ],
  [
    "a firm's account",
    await account(['Installer'], firm.departmentId),
    403,
    ({ access }) => ['signedIn', 'member', ...LIMITED].includes(access),
  ],
  ['an Admin', await account(['Admin']), 403, () => true],
])('%s gets the right answer from every endpoint', async (_, newToken, refusal, isLetIn) => {
  const [expected, answered] = [{}, {}];
  // The owners' app has a sweep of its own, which staff's tokens are part of.
  for (const endpoint of mounted.filter(({ path }) => !path.startsWith('/me/'))) {
    for (const path of [endpoint.path, ...(endpoint.aliases ?? [])]) {
      const token = await newToken();
      const headers = token ? { authorization: `Bearer ${token}` } : {};
      const response = await fetch(`${server.url}/api${path}`, { method: endpoint.method, headers });
      await response.arrayBuffer();
      // With no input, getting past the guard ends in success or in a complaint about the input.
      answered[path] = response.ok || [400, 404, 409].includes(response.status) ? 'let in' : response.status;
      expected[path] = endpoint.access === 'public' || isLetIn(endpoint) ? 'let in' : refusal;
    }
  }
  expect(answered).toEqual(expected);
});

test('what the console keeps from a limited account, the server refuses it', async () => {
  await server.call(editRole, { role: 'Branch', btnRolesCheckedList: [...PERMISSIONS], limitedToDepartment: true });
  const limited = await server.addUser(['Branch'], departmentId);
  const input = { id: 1, ids: [1], name: 'x', format: 'plain', month: '2020-01' };
  const kept = mounted.filter(({ wholeScope, access }) => wholeScope || WHOLE_SCOPE_PERMISSIONS.includes(access));
  expect(kept.length).toBeGreaterThan(10);
  for (const endpoint of kept) {
    const { data } = await limited.send(endpoint, endpoint.method === 'POST' ? input : {});
    expect(data.reason, endpoint.path).toBe('needsWholeScope');
  }
});

test('without a token, the live stream and a path that does not exist answer alike', async () => {
  const statusOf = async (path) => (await fetch(`${server.url}/api${path}`)).status;
  expect([await statusOf('/events'), await statusOf('/nothing/here')]).toEqual([401, 401]);
});
