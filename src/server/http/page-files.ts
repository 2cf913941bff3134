import { sep } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { CONSOLE_DIR, OWNER_APP_DIR } from '../platform/package-files';

/** Serves the built console and the owners' app, with the compressed copies that the build made. */
export async function mountPages(server: FastifyInstance): Promise<void> {
  for (const [prefix, root] of Object.entries({ '/': CONSOLE_DIR, '/app/': OWNER_APP_DIR })) {
    await server.register(fastifyStatic, {
      root,
      prefix,
      decorateReply: false,
      preCompressed: true,
      cacheControl: false,
      setHeaders(response, path) {
        // A file under static/ has its content's hash in its name, so it never changes.
        const isHashed = path.startsWith(`${root}${sep}static${sep}`);
        response.setHeader('cache-control', isHashed ? 'public, max-age=31536000, immutable' : 'no-cache');
        response.setHeader('vary', 'accept-encoding');
      },
    });
  }
  // Relative, so that it holds under any sub-path.
  server.get('/app', (_request, reply) => reply.redirect('app/'));
}
