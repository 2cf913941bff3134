import type { FastifyInstance } from 'fastify';
import { found } from '../kernel/refusal';
import { Download, disposition, sendDownload } from './download';

export type FindFile = (id: string) => Promise<{ name: string; type: string; bytes: Buffer } | undefined>;

export interface FileFinders {
  upload: FindFile;
  /** By the secret in one pile's address. */
  firmware: FindFile;
}

/** These take no token, because neither an `<img>` nor a pile can send one: the address is the secret. */
export function mountStoredFiles(server: FastifyInstance, find: FileFinders): void {
  server.get<{ Params: { token: string } }>('/firmware/:token/:name', async ({ params: { token } }, reply) => {
    const { name, bytes } = found(await find.firmware(token));
    return sendDownload(reply, new Download({ name, type: 'application/octet-stream', body: bytes }));
  });
  server.get<{ Params: { id: string } }>('/files/:id', async ({ params: { id } }, reply) => {
    const { name, type, bytes } = found(await find.upload(id));
    return reply
      .type(type)
      .header('content-disposition', disposition(type.startsWith('image/') ? 'inline' : 'attachment', name))
      .header('content-security-policy', "sandbox; default-src 'none'; style-src 'unsafe-inline'")
      .header('cache-control', 'private, max-age=86400, immutable')
      .send(bytes);
  });
}
