import type { FastifyRequest } from 'fastify';
import { MIB } from '../../contract/files/files';
import { fieldRefusal, Refusal } from '../kernel/refusal';
import type { Upload } from '../kernel/upload';

const MAX_FIELDS = 20;
const MAX_FIELD_BYTES = 64 * 1024;
const MAX_NAME_LENGTH = 200;
/** More than the other fields and the multipart framing can take up. */
const FORM_OVERHEAD_BYTES = 2 * MIB;

function tooLarge(maxBytes: number): Refusal {
  const size = `${maxBytes / MIB} MiB`;
  return fieldRefusal('file', 'tooLarge', { zh: `文件不能超过 ${size}`, en: `The file must be at most ${size}` }, 413);
}

function unreadable(): Refusal {
  return new Refusal(400, 'unreadableRequest', {
    zh: `无法解析上传内容：只能有一个文件，以及至多 ${MAX_FIELDS} 个简短字段`,
    en: `The upload cannot be read: send one file, and at most ${MAX_FIELDS} short fields`,
  });
}

/** A long name keeps its end, where the extension is. */
function plainName(given = ''): string {
  const characters = [...given.replace(/^.*[\\/]|[\p{Cc}\p{Cs}\p{Bidi_Control}]/gsu, '').trim()];
  return characters.slice(-MAX_NAME_LENGTH).join('') || 'file';
}

async function readParts(request: FastifyRequest, maxBytes: number): Promise<Partial<Upload>> {
  const limits = { files: 1, fileSize: maxBytes, fields: MAX_FIELDS, fieldSize: MAX_FIELD_BYTES };
  const fields = new Map<string, string>();
  let file: Omit<Upload, 'fields'> | undefined;
  for await (const part of request.parts({ limits })) {
    if (part.type === 'file') {
      const bytes = await part.toBuffer();
      if (part.file.truncated) throw tooLarge(maxBytes);
      if (part.fieldname === 'file') file = { name: plainName(part.filename), bytes };
    } else {
      if (part.valueTruncated) throw unreadable();
      fields.set(part.fieldname, typeof part.value === 'string' ? part.value : JSON.stringify(part.value));
    }
  }
  return { ...file, fields: Object.fromEntries(fields) };
}

/** Reads a multipart request with one file in the field `file`, or refuses it. */
export async function readUpload(request: FastifyRequest, { maxBytes }: { maxBytes: number }): Promise<Upload> {
  if (Number(request.headers['content-length']) > maxBytes + FORM_OVERHEAD_BYTES) throw tooLarge(maxBytes);
  const reading = request.isMultipart() ? readParts(request, maxBytes) : Promise.resolve<Partial<Upload>>({});
  const {
    name,
    bytes,
    fields = {},
  } = await reading.catch((error) => {
    if (error instanceof Refusal) throw error;
    throw error.code === 'FST_REQ_FILE_TOO_LARGE' ? tooLarge(maxBytes) : unreadable();
  });
  if (!name || !bytes) {
    throw fieldRefusal('file', 'required', {
      zh: '请在 file 字段中上传文件',
      en: 'Send a file in the multipart field "file"',
    });
  }
  if (!bytes.length) throw fieldRefusal('file', 'unreadableFile', { zh: '文件是空的', en: 'The file is empty' });
  return { name, bytes, fields };
}
