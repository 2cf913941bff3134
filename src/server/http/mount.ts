import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { type Endpoint, topicOf } from '../../contract/kernel/endpoint';
import type { Text } from '../../contract/kernel/text';
import { noteKeyUse } from '../features/accounts/api-keys/keys';
import type { Caller } from '../features/accounts/rights';
import { openSealed } from '../features/accounts/sign-in/sealed';
import type { App } from '../kernel/app';
import { type LogNote, type LogSource, writeLog, writeStrangersLog } from '../kernel/audit';
import { Refusal } from '../kernel/refusal';
import { addressOf, authenticate, demand } from './authenticate';
import { Download, sendDownload } from './download';
import { languageOf, sendEnvelope, sendRefusal, toRefusal } from './envelope';
import { validate, withoutBlanks } from './input';
import type { Call, Route } from './route';

/** What is known of a request so far. */
const visits = new WeakMap<FastifyRequest, { caller?: Caller; account?: string }>();

export function mountRoute(server: FastifyInstance, app: App, route: Route): void {
  const { endpoint } = route;
  const handlersApp = endpoint.method === 'GET' ? { ...app, db: app.reader } : app;
  for (const path of [endpoint.path, ...(endpoint.aliases ?? [])]) {
    server.route({
      method: endpoint.method,
      url: `/api${path}`,
      // Before the body is read, so that a stranger costs nothing and learns nothing.
      onRequest: (request) => admit(app, route, request),
      async handler(request, reply) {
        const given = endpoint.method === 'GET' ? withoutBlanks(request.query) : (request.body ?? {});
        const opened = route.maySeal ? await openSealed(app, given) : undefined;
        const result = await route.handle(handlersApp, callOf(app, route, opened?.body ?? given, reply));
        if (result instanceof Download) return sendDownload(reply, result);
        const data = endpoint.returns.parse(result);
        const message = route.message ?? usualMessage(endpoint);
        return sendEnvelope(reply, endpoint.status ?? 200, message, opened ? await opened.close(data) : data);
      },
      onResponse: async (request, reply) => noteAnswer(app, endpoint, request, reply),
      errorHandler: (error, request, reply) => void refuse(app, endpoint, error, request, reply),
    });
  }
}

/** The query and the body are left out, because they may hold a secret or a phone number. */
function noteAnswer({ log, metrics }: App, endpoint: Endpoint, request: FastifyRequest, reply: FastifyReply): void {
  const { statusCode: status, elapsedTime } = reply;
  metrics.countRequest({ route: endpoint.path, status }, elapsedTime / 1000);
  if (!log.isLevelEnabled('info') || !visits.get(request)?.caller) return;
  log.info({ ...sourceOf(endpoint, request, status), ms: Math.round(elapsedTime) }, 'answered');
}

async function admit(app: App, route: Route, request: FastifyRequest): Promise<void> {
  const { access, personal } = route.endpoint;
  if (access === 'public') return;
  const caller = await authenticate(app.db, request, route);
  visits.set(request, { caller, account: caller.username });
  demand(caller, access);
  if (personal && caller.apiKey) {
    throw new Refusal(403, { zh: '此操作不能使用 API 密钥', en: 'An API key cannot do this' });
  }
  await noteKeyUse(app, caller);
}

function callOf(app: App, route: Route, given: unknown, reply: FastifyReply): Call {
  const { endpoint } = route;
  const { request } = reply;
  return {
    input: endpoint.input && validate(endpoint.input, given),
    caller: visits.get(request)?.caller,
    language: languageOf(request),
    request,
    reply,
    actAs: (account) => visits.set(request, { ...visits.get(request), account }),
    async change(work) {
      const { outcome, notes } = await app.commit(async (tx) => {
        const notes: LogNote[] = [];
        const outcome = await work({ tx, note: (entry) => notes.push(entry) });
        const source = sourceOf(endpoint, request, endpoint.status ?? 200);
        for (const note of notes.length ? notes : [{}]) await writeLog(tx, source, note);
        return { outcome, notes };
      });
      announce(app, route, notes);
      return outcome;
    },
  } as Call;
}

function announce({ hints }: App, { endpoint, touches = [] }: Route, notes: LogNote[]): void {
  const concerned = new Set(notes.flatMap<number | null | undefined>(({ departmentIds }) => departmentIds));
  const audiences = concerned.size && !concerned.has(undefined) ? concerned : [undefined];
  for (const topic of [topicOf(endpoint), ...touches]) {
    for (const departmentId of audiences) hints.publish(topic, departmentId);
  }
  hints.publish('systemLog', null);
}

function sourceOf(endpoint: Endpoint, request: FastifyRequest, status: number): LogSource {
  return { account: visits.get(request)?.account ?? '', ip: addressOf(request), action: endpoint.path, status };
}

function usualMessage({ path, status }: Endpoint): Text {
  if (path.endsWith('/doEdit')) return { zh: '保存成功', en: 'Saved' };
  if (path.endsWith('/doDelete')) return { zh: '删除成功', en: 'Deleted' };
  return status === 202 ? { zh: '已加入队列', en: 'Queued' } : { zh: '操作成功', en: 'Done' };
}

/** Server errors, failed sign-ins and refused changes are logged; typing mistakes and expired tokens are not. */
function deservesLog({ method, access }: Endpoint, { account, status }: LogSource): boolean {
  if (status === 500) return true;
  if (method !== 'POST' || status === 503) return false;
  return access === 'public' ? [401, 429, 502].includes(status) : account !== '' && status !== 400;
}

async function refuse(
  app: App,
  endpoint: Endpoint,
  error: unknown,
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<void> {
  const refusal = toRefusal(error);
  if (refusal.status >= 500 && refusal !== error)
    app.log.error({ err: error, path: endpoint.path }, 'a request failed');

  const source = sourceOf(endpoint, request, refusal.status);
  if (deservesLog(endpoint, source)) {
    const write = visits.get(request)?.caller?.roles.length ? writeLog : writeStrangersLog;
    await app
      .commit((tx) => write(tx, source, { detail: { reason: refusal.text } }))
      .catch((err) => app.log.error({ err }, 'writing the system log failed'));
    app.hints.publish('systemLog', null);
  }
  sendRefusal(reply, refusal);
}
