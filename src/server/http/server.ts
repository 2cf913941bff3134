import formbody from '@fastify/formbody';
import multipart from '@fastify/multipart';
import Fastify, { type FastifyError, type FastifyInstance, type FastifyReply } from 'fastify';
import type { Authenticator, FindCustomer } from '../kernel/actor';
import type { App } from '../kernel/app';
import { Refusal } from '../kernel/refusal';
import { tlsOptionsOf } from '../platform/tls';
import { authenticate } from './authenticate';
import { sendRefusal, toRefusal } from './envelope';
import { mountEvents } from './events';
import { parseUrlEncoded } from './input';
import { mountRoutes } from './mount';
import { openApiDocument } from './openapi';
import { ownerGate } from './owner-gate';
import { mountPages } from './page-files';
import type { Route } from './route';
import { addSecurityHeaders } from './security-headers';
import type { FileFinders } from './stored-files';
import { mountStoredFiles } from './stored-files';

const MAX_BODY_BYTES = 1024 * 1024;
const REQUEST_TIMEOUT_MS = 120_000;
const DRAIN_MS = 10_000;
const IDLE_CHECK_MS = 50;

export async function createHttpServer(
  app: App,
  routes: Route[],
  { authenticator, findCustomer }: { authenticator: Authenticator; findCustomer: FindCustomer },
  fileFinders: FileFinders,
): Promise<FastifyInstance> {
  const { publicUrl, trustProxy } = app.settings;
  const subPath = publicUrl ? new URL(publicUrl).pathname.replace(/\/$/, '') : '';
  const server = Fastify({
    trustProxy,
    https: tlsOptionsOf(app.settings),
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: REQUEST_TIMEOUT_MS,
    routerOptions: { querystringParser: parseUrlEncoded },
    // A proxy may or may not strip the sub-path, so both forms are served.
    rewriteUrl: ({ url = '/' }) => (subPath && url.startsWith(`${subPath}/`) ? url.slice(subPath.length) : url),
    frameworkErrors: (error: FastifyError, _request: unknown, reply: unknown) => {
      sendRefusal(reply as FastifyReply, toRefusal(error));
    },
  });

  server.setErrorHandler((err, _request, reply) => {
    const refusal = toRefusal(err);
    if (refusal.status === 500) app.log.error({ err }, 'a request failed');
    return sendRefusal(reply, refusal);
  });
  server.setNotFoundHandler(async (request, reply) => {
    if (subPath && request.url === subPath) return reply.redirect(`${subPath}/`);
    // Without a token, the API does not say which of its paths exist.
    if (/^\/api(\/|$)/.test(request.url)) await authenticate(authenticator, request);
    throw new Refusal(404, 'notFound', { zh: '地址不存在', en: 'There is nothing at this address' });
  });

  await addSecurityHeaders(server, app.settings);
  await server.register(formbody, { parser: parseUrlEncoded });
  await server.register(multipart);
  await mountPages(server);
  mountStoredFiles(server, fileFinders);
  mountEvents(server, app, authenticator);
  mountRoutes(server, app, { staff: authenticator, owners: await ownerGate(server, findCustomer) }, routes);

  // An OpenID provider cannot return to an address with a fragment, which is where the console's routes are.
  server.get('/callback', ({ url }, reply) => reply.redirect(`./#/callback${/\?[!-~]*/.exec(url)?.[0] ?? ''}`));

  let document: object | undefined;
  server.get('/api/openapi.json', async () => {
    document ??= openApiDocument(routes.map(({ endpoint }) => endpoint));
    return document;
  });
  return server;
}

/** Takes no more requests, and gives those under way some time to finish. */
export async function closeHttpServer(http: FastifyInstance): Promise<void> {
  // A kept-alive connection would otherwise stay open after its last answer.
  const idle = setInterval(() => http.server.closeIdleConnections(), IDLE_CHECK_MS);
  const deadline = setTimeout(() => http.server.closeAllConnections(), DRAIN_MS);
  await http.close().finally(() => {
    clearInterval(idle);
    clearTimeout(deadline);
  });
}
