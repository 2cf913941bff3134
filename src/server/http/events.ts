import type { ServerResponse } from 'node:http';
import type { FastifyInstance } from 'fastify';
import type { LiveHint } from '../../contract/kernel/endpoint';
import type { Authenticator } from '../kernel/actor';
import { inScope } from '../kernel/actor';
import type { App } from '../kernel/app';
import { Refusal } from '../kernel/refusal';
import { authenticate } from './authenticate';

/** However busy the fleet is, a browser refetches at most this often. */
const THROTTLE_MS = 1000;
/** Keeps proxies from closing a quiet stream. */
const KEEP_ALIVE_MS = 25_000;
const MAX_STREAMS_PER_ACCOUNT = 100;

/** `GET /api/events`: one stream of hints per browser. It ends when its token does. */
export function mountEvents(server: FastifyInstance, { hints }: App, authenticator: Authenticator): void {
  const streams = new Map<ServerResponse, string>();

  server.get('/api/events', { exposeHeadRoute: false }, async (request, reply) => {
    let { actor } = await authenticate(authenticator, request);
    if ([...streams.values()].filter((username) => username === actor.name).length >= MAX_STREAMS_PER_ACCOUNT) {
      throw new Refusal(429, 'limitReached', {
        zh: '此账号的实时连接过多',
        en: 'This account has too many live connections',
      });
    }
    reply.hijack();
    const stream = reply.raw;
    if (request.raw.socket.destroyed) return;
    stream.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store',
      'x-accel-buffering': 'no',
    });
    stream.write(': connected\n\n');
    streams.set(stream, actor.name);

    async function send(text: string): Promise<void> {
      try {
        // Asked again each time, so that a revoked token or a narrowed role takes effect here too.
        ({ actor } = await authenticate(authenticator, request));
        if (stream.writableNeedDrain) stream.destroy();
        else if (!stream.writableEnded) stream.write(text);
      } catch {
        stream.end();
      }
    }

    const topics = new Set<string>();
    let throttle: NodeJS.Timeout | undefined;
    function flush(): void {
      throttle = undefined;
      if (!topics.size) return;
      const hint: LiveHint = { topics: [...topics] };
      topics.clear();
      throttle = setTimeout(flush, THROTTLE_MS);
      void send(`data: ${JSON.stringify(hint)}\n\n`);
    }

    const unsubscribe = hints.subscribe((topic, departmentId) => {
      const isForCaller = actor.roles.length > 0 && (departmentId === undefined || inScope(actor, departmentId));
      // An account that awaits approval hears only that accounts changed.
      if (!isForCaller && topic !== 'userManagement') return;
      topics.add(topic);
      throttle ??= setTimeout(flush, 0);
    });
    const keepAlive = setInterval(() => send(': alive\n\n'), KEEP_ALIVE_MS);
    stream.on('close', () => {
      streams.delete(stream);
      unsubscribe();
      clearInterval(keepAlive);
      clearTimeout(throttle);
    });
  });

  server.addHook('preClose', async () => {
    for (const stream of streams.keys()) stream.destroy();
  });
}
