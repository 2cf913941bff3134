import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { signIn } from '../../contract/accounts/session';
import type { Endpoint, Envelope, InputOf, OutputOf } from '../../contract/kernel/endpoint';
import { createServer, type Server } from '../app';
import { hashPassword } from '../features/accounts/passwords';
import type { App } from '../kernel/app';
import { readSettings } from '../platform/settings';

export const TEST_PASSWORD = 'test-password';

/** Calls the API over a real socket, as one account. */
export interface Client {
  token: string | undefined;
  /** Returns the reply's data, and throws if it was refused. */
  call<E extends Endpoint>(endpoint: E, input?: InputOf<E>): Promise<OutputOf<E>>;
  /** Returns the whole reply, refused or not. Messages are in English unless the headers say otherwise. */
  send(
    endpoint: Pick<Endpoint, 'method' | 'path'>,
    input?: unknown,
    headers?: Record<string, string>,
  ): Promise<Envelope>;
}

/** The real server on a free port and an empty store. Its own `call` and `send` are the Admin's. */
export interface TestServer extends Client {
  app: App;
  importQueue: Server['importQueue'];
  fleet: Server['fleet'];
  url: string;
  as(token: string | undefined): Client;
  /** Adds an account with these roles, and signs it in. */
  addUser(
    roles: string[],
    departmentId?: number,
    clientId?: number,
  ): Promise<Client & { id: number; username: string }>;
  /** Stops the server and starts it again on the same store, at a new address. */
  restart(): Promise<void>;
  close(): Promise<void>;
}

export async function startTestServer(typed: Parameters<typeof readSettings>[0] = {}): Promise<TestServer> {
  const store = await emptyStore();
  const settings = readSettings({
    port: '0',
    adminPassword: TEST_PASSWORD,
    logLevel: 'error',
    ...store.location,
    ...typed,
  });
  let server: Server = await createServer(settings);
  let url = await server.listen();
  const as = (token: string | undefined): Client => clientOf(() => url, token);
  const signedIn = async (username: string): Promise<Client> =>
    as((await as(undefined).call(signIn, { username, password: TEST_PASSWORD })).token);

  return {
    ...(await signedIn('admin')),
    get app() {
      return server.app;
    },
    get importQueue() {
      return server.importQueue;
    },
    get fleet() {
      return server.fleet;
    },
    get url() {
      return url;
    },
    as,
    async addUser(roles, departmentId, clientId) {
      const user = await insertUser(server.app, roles, departmentId, clientId);
      return { ...user, ...(await signedIn(user.username)) };
    },
    async restart() {
      await server.close();
      server = await createServer(settings);
      url = await server.listen();
    },
    async close() {
      await server.close();
      await store.remove();
    },
  };
}

export async function adminAt(url: string): Promise<Client> {
  const { token } = await clientOf(() => url).call(signIn, { username: 'admin', password: TEST_PASSWORD });
  return clientOf(() => url, token);
}

export function clientOf(urlNow: () => string, token?: string): Client {
  const send: Client['send'] = async ({ method, path }, input, headers) => {
    const given = Object.entries(method === 'GET' ? (input ?? {}) : {}).filter(([, value]) => value !== undefined);
    const isJson = method === 'POST' && !(input instanceof FormData);
    const response = await fetch(`${urlNow()}/api${path}?${new URLSearchParams(given as [string, string][])}`, {
      method,
      headers: {
        'accept-language': 'en',
        ...(token && { authorization: `Bearer ${token}` }),
        ...(isJson && { 'content-type': 'application/json' }),
        ...headers,
      },
      ...(method === 'POST' && { body: isJson ? JSON.stringify(input ?? {}) : (input as FormData) }),
    });
    const envelope = (await response.json()) as Envelope;
    if (envelope.code !== response.status)
      throw new Error(`${path}: code ${envelope.code} with status ${response.status}`);
    return envelope;
  };
  return {
    token,
    send,
    async call<E extends Endpoint>(endpoint: E, input?: InputOf<E>) {
      const { code, msg, data } = await send(endpoint, input);
      if (code >= 300) throw new Error(`${endpoint.path} answered ${code}: ${msg}`);
      return data as OutputOf<E>;
    },
  };
}

async function insertUser(
  { commit }: App,
  roles: string[],
  departmentId?: number,
  clientId?: number,
): Promise<{ id: number; username: string }> {
  const user = { username: `user${randomBytes(4).toString('hex')}`, passwordHash: await hashPassword(TEST_PASSWORD) };
  return commit(async (tx) => {
    const added = await tx
      .insertInto('users')
      .values({ ...user, departmentId, clientId, createdAtMs: Date.now() })
      .returning(['id', 'username'])
      .executeTakeFirstOrThrow();
    for (const name of roles) {
      const role = await tx.selectFrom('roles').select('id').where('name', '=', name).executeTakeFirstOrThrow();
      await tx.insertInto('userRoles').values({ userId: added.id, roleId: role.id }).execute();
    }
    return added;
  });
}

/** A new SQLite store or, with TEST_DATABASE_URL, a new database on that PostgreSQL server. */
export async function emptyStore(serverUrl = process.env.TEST_DATABASE_URL): Promise<{
  location: { dataDir: string; databaseUrl?: string };
  remove(): Promise<void>;
}> {
  const dataDir = mkdtempSync(join(tmpdir(), 'homepile-test-'));
  const name = `homepile_test_${randomBytes(6).toString('hex')}`;
  async function onServer(statement: string): Promise<void> {
    if (!serverUrl) return;
    const client = new pg.Client(serverUrl);
    await client.connect();
    await client.query(statement).finally(() => client.end());
  }

  await onServer(`create database ${name}`);
  return {
    location: { dataDir, databaseUrl: serverUrl && Object.assign(new URL(serverUrl), { pathname: name }).href },
    async remove() {
      rmSync(dataDir, { recursive: true, force: true });
      await onServer(`drop database ${name} with (force)`);
    },
  };
}
