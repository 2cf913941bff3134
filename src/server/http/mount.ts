import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Endpoint } from '../../contract/kernel/endpoint';
import { ById, Nothing } from '../../contract/kernel/fields';
import type { RefusalReason } from '../../contract/kernel/refusal-reasons';
import type { Text } from '../../contract/kernel/text';
import type { Actor, Authenticator } from '../kernel/actor';
import { demand, STRANGER } from '../kernel/actor';
import type { App } from '../kernel/app';
import { type LogSource, writeLog, writeLogWithinBudget } from '../kernel/audit';
import { masked } from '../kernel/masking';
import { found, Refusal } from '../kernel/refusal';
import { validate } from '../kernel/validate';
import type { Db } from '../platform/db/database';
import { type ReaderFor, readerInTurns } from '../platform/db/reader-turns';
import { addressOf, authenticate, idleMsOf } from './authenticate';
import { Download, sendDownload } from './download';
import { languageOf, sendEnvelope, sendRefusal, toRefusal } from './envelope';
import { callerOf, limitHeavyCalls, type RunHeavy, replyEnded } from './heavy-calls';
import { withoutBlanks } from './input';
import type { OwnerGate } from './owner-gate';
import { isOfOwnerApp } from './owner-gate';
import type { Call, Route } from './route';
import { readUpload } from './upload';

/** Who is calling, as far as is known. */
const actors = new WeakMap<FastifyRequest, Actor>();
const actorOf = (request: FastifyRequest): Actor => actors.get(request) ?? STRANGER;

/** What all routes have in common, and divide among their callers. */
interface Capacity {
  readerFor: ReaderFor;
  runHeavy: RunHeavy;
}

/** Staff and owners come in by different doors, and neither's token opens the other's. */
export interface Doors {
  staff: Authenticator;
  owners: OwnerGate;
}

export function mountRoutes(server: FastifyInstance, app: App, doors: Doors, routes: Route[]): void {
  const capacity = { readerFor: readerInTurns(app.reader), runHeavy: limitHeavyCalls() };
  for (const route of routes) mountRoute(server, app, doors, capacity, route);
}

function mountRoute(
  server: FastifyInstance,
  app: App,
  doors: Doors,
  { readerFor, runHeavy }: Capacity,
  route: Route,
): void {
  const { endpoint } = route;
  for (const path of [endpoint.path, ...(endpoint.aliases ?? [])]) {
    server.route({
      method: endpoint.method,
      url: `/api${path}`,
      // Before the body is read, so that a stranger costs nothing and learns nothing.
      onRequest: (request) => admit(doors, route, request),
      async handler(request, reply) {
        const given = endpoint.method === 'GET' ? withoutBlanks(request.query) : (request.body ?? {});
        const unwrapped = await route.unwrap?.(app, given);
        const caller = callerOf(actorOf(request));
        const db = endpoint.method === 'GET' ? readerFor(caller, !!endpoint.heavy) : app.db;
        const call = callOf(app, db, endpoint, unwrapped?.body ?? given, reply);
        const result = await (endpoint.heavy
          ? runHeavy(caller, call.ended(), () => route.handle(call))
          : route.handle(call));
        if (result instanceof Download) return sendDownload(reply, result);
        const data = endpoint.returns === Nothing ? null : masked(endpoint.returns.parse(result), endpoint.unmasked);
        const message = route.message ?? usualMessage(endpoint);
        return sendEnvelope(reply, endpoint.status ?? 200, message, unwrapped ? await unwrapped.wrap(data) : data);
      },
      onResponse: async (request, reply) => noteAnswer(app, endpoint, request, reply),
      errorHandler: (error, request, reply) => void refuse(app, endpoint, error, request, reply),
    });
  }
}

async function admit({ staff: authenticator, owners }: Doors, route: Route, request: FastifyRequest): Promise<void> {
  const { access, personal } = route.endpoint;
  if (isOfOwnerApp(route.endpoint)) return void actors.set(request, await owners(request, access));
  if (access === 'public') return;
  const { actor, hindrance } = await authenticate(authenticator, request, route);
  actors.set(request, actor);
  if (hindrance && access !== 'signedIn') throw hindrance;
  demand(actor, access);
  if (personal && actor.kind === 'apiKey') {
    throw new Refusal(403, 'personalOnly', { zh: '此操作不能使用 API 密钥', en: 'An API key cannot do this' });
  }
  // A call that takes an expired token only renews or ends it, which is no sign of a person.
  if (!route.allowExpired) await authenticator.noteUse(actor, idleMsOf(request));
}

function callOf(app: App, db: Db, endpoint: Endpoint, given: unknown, reply: FastifyReply): Call {
  const { request } = reply;
  const origin = { action: endpoint.path, ip: addressOf(request), status: endpoint.status ?? 200 };
  const actorNow = (): Actor => ({ ...actorOf(request), origin });
  const actor = actorNow();
  return {
    app,
    input: endpoint.input && validate(endpoint.input, given),
    actor,
    view: { db, actor, zone: app.zone, language: languageOf(request) },
    change: (work) => app.change(actorNow(), work),
    upload: () => readUpload(request, found(endpoint.upload)),
    actAs: (name) => actors.set(request, { ...actorOf(request), name }),
    ended: () => replyEnded(reply),
    request,
  };
}

function sourceOf(endpoint: Endpoint, request: FastifyRequest, status: number): LogSource {
  return { account: actorOf(request).name, ip: addressOf(request), action: endpoint.path, status };
}

/** The query and the body are left out, because they may hold a secret or a phone number. */
function noteAnswer({ log, metrics }: App, endpoint: Endpoint, request: FastifyRequest, reply: FastifyReply): void {
  const { statusCode: status, elapsedTime } = reply;
  metrics.countRequest({ route: endpoint.path, status }, elapsedTime / 1000);
  if (!log.isLevelEnabled('info') || actorOf(request).kind === 'stranger') return;
  log.info({ ...sourceOf(endpoint, request, status), ms: Math.round(elapsedTime) }, 'answered');
}

function usualMessage({ path, status }: Endpoint): Text {
  if (path.endsWith('/doEdit')) return { zh: '保存成功', en: 'Saved' };
  if (path.endsWith('/doDelete')) return { zh: '删除成功', en: 'Deleted' };
  return status === 202 ? { zh: '已加入队列', en: 'Queued' } : { zh: '操作成功', en: 'Done' };
}

/** Server errors, failed sign-ins and refused changes are logged; typing mistakes and expired tokens are not. */
function deservesLog({ method, access }: Endpoint, { account, status }: LogSource, reason: RefusalReason): boolean {
  if (status === 500 || ['wrongPassword', 'wrongOtp', 'locksYouOut'].includes(reason)) return true;
  // Being asked for the second factor is a step of signing in, not a failure.
  if (reason === 'otpRequired') return false;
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
  if (deservesLog(endpoint, source, refusal.reason)) {
    const named = ById.safeParse(request.body).data;
    const write = actorOf(request).roles.length ? writeLog : writeLogWithinBudget;
    await app
      .commit((tx) => write(tx, source, { subject: named && `#${named.id}`, detail: { reason: refusal.text } }))
      .catch((err) => app.log.error({ err }, 'writing the system log failed'));
    app.hints.publish('systemLog', null);
  }
  sendRefusal(reply, refusal);
}
