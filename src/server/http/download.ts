import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';

/** A download that its caller stops reading for this long is cut off, which frees what it holds. */
const MAX_STALL_MS = 60_000;

/** What a route returns to answer with a file in place of the envelope. Refuse before making one, not in its stream. */
export class Download {
  constructor(readonly file: { name: string; type: string; body: Buffer | string | Readable }) {}
}

/** A file's name in a header, which carries only ASCII. */
export function disposition(kind: 'inline' | 'attachment', name: string): string {
  const encoded = [...Buffer.from(name)]
    .map((byte) => {
      const character = String.fromCharCode(byte);
      return /[\w.-]/.test(character) ? character : `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
    })
    .join('');
  return `${kind}; filename="${name.replace(/[^\w.-]/g, '_')}"; filename*=UTF-8''${encoded}`;
}

export function sendDownload(reply: FastifyReply, { file }: Download, maxStallMs = MAX_STALL_MS): FastifyReply {
  const { body } = file;
  reply.raw.setTimeout(maxStallMs, () => reply.raw.destroy());
  // For a HEAD request, Fastify would otherwise read the whole stream after it has answered.
  if (body instanceof Readable) reply.raw.once('close', () => body.destroy());
  return reply
    .type(file.type)
    .header('content-disposition', disposition('attachment', file.name))
    .header('cache-control', 'no-store')
    .send(body);
}
