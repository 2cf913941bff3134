import type { FastifyInstance } from 'fastify';
import { found } from '../kernel/refusal';
import { disposition } from './download';

export type FindFile = (id: string) => Promise<{ name: string; type: string; bytes: Buffer } | undefined>;

/** `GET /files/<id>`. It takes no token, because an `<img>` cannot send one: the id is the secret. */
export function mountStoredFiles(server: FastifyInstance, findFile: FindFile): void {
  server.get<{ Params: { id: string } }>('/files/:id', async ({ params: { id } }, reply) => {
    const { name, type, bytes } = found(await findFile(id));
    return reply
      .type(type)
      .header('content-disposition', disposition(type.startsWith('image/') ? 'inline' : 'attachment', name))
      .header('content-security-policy', "sandbox; default-src 'none'; style-src 'unsafe-inline'")
      .header('cache-control', 'private, max-age=86400, immutable')
      .send(bytes);
  });
}
