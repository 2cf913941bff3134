import { sep } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { CONSOLE_DIR } from '../platform/package-files';

/** Serves the built console, with the compressed copies that the build made. */
export async function mountConsole(server: FastifyInstance): Promise<void> {
  await server.register(fastifyStatic, {
    root: CONSOLE_DIR,
    preCompressed: true,
    cacheControl: false,
    setHeaders(response, path) {
      // A file under static/ has its content's hash in its name, so it never changes.
      const isHashed = path.startsWith(`${CONSOLE_DIR}${sep}static${sep}`);
      response.setHeader('cache-control', isHashed ? 'public, max-age=31536000, immutable' : 'no-cache');
      response.setHeader('vary', 'accept-encoding');
    },
  });
}
