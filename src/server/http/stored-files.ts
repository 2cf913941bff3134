import type { FastifyInstance } from 'fastify';
import type { App } from '../kernel/app';
import { found } from '../kernel/refusal';
import { disposition } from './download';

/** `GET /files/<id>`. It takes no token, because an `<img>` cannot send one: the id is the secret. */
export function mountStoredFiles(server: FastifyInstance, { db }: App): void {
  server.get<{ Params: { id: string } }>('/files/:id', async ({ params: { id } }, reply) => {
    const stored = db.selectFrom('files').select(['name', 'type', 'bytes']).where('id', '=', id);
    const { name, type, bytes } = found(/^\w+$/.test(id) ? await stored.executeTakeFirst() : undefined);
    return reply
      .type(type)
      .header('content-disposition', disposition(type.startsWith('image/') ? 'inline' : 'attachment', name))
      .header('content-security-policy', "sandbox; default-src 'none'; style-src 'unsafe-inline'")
      .header('cache-control', 'private, max-age=86400, immutable')
      .send(bytes);
  });
}
