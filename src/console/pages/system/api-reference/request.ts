import { replaceToken } from '../../../kit/api/refresh';
import { apiHeaders, apiUrl } from '../../../kit/api/transport';
import { getToken } from '../../../kit/token';
import type { Operation } from './document';

/** What was typed into the try-it form. */
export interface Draft {
  fields: Record<string, string>;
  json: string;
  file?: File | undefined;
  /** Empty for the user's own token. */
  key: string;
}

export interface Answer {
  status: number;
  tookMs: number;
  body: Blob;
  text: string;
}

const filled = ({ fields }: Draft): [string, string][] => Object.entries(fields).filter(([, value]) => value);

function urlOf({ path, carrier }: Operation, draft: Draft): string {
  const query = carrier === 'query' ? String(new URLSearchParams(filled(draft))) : '';
  return apiUrl(query ? `${path}?${query}` : path);
}

function bodyOf({ carrier }: Operation, draft: Draft): BodyInit | undefined {
  if (carrier !== 'multipart') return carrier === 'json' ? draft.json : undefined;
  const form = new FormData();
  for (const [name, value] of filled(draft)) form.append(name, value);
  if (draft.file) form.append('file', draft.file);
  return form;
}

/** Sends a draft as it is. A refusal is an answer to show, so the API client, which acts on refusals, is not used. */
export async function sendDraft(operation: Operation, draft: Draft, mayRefresh = true): Promise<Answer> {
  const token = draft.key.trim() || getToken();
  const headers = { ...apiHeaders(token), ...(operation.carrier === 'json' && { 'Content-Type': 'application/json' }) };
  const startedMs = performance.now();
  const init: RequestInit = { method: operation.method, headers, body: bodyOf(operation, draft), cache: 'no-store' };
  const response = await fetch(urlOf(operation, draft), init);
  const body = await response.blob();
  const tookMs = Math.round(performance.now() - startedMs);
  if (response.status === 402 && mayRefresh && token && !draft.key) {
    await replaceToken(token);
    return sendDraft(operation, draft, false);
  }
  const text = await body.text();
  const isJson = body.type.startsWith('application/json');
  return { status: response.status, tookMs, body, text: isJson ? JSON.stringify(JSON.parse(text), null, 2) : text };
}

/** The same request for a terminal. The token is left as a variable. */
export function curlOf(operation: Operation, draft: Draft): string {
  const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
  const parts = [`curl ${quoted(urlOf(operation, draft))}`];
  if (operation.access !== 'public') parts.push('-H "Authorization: Bearer $TOKEN"');
  if (operation.carrier === 'json') {
    parts.push("-H 'Content-Type: application/json'", `-d ${quoted(draft.json.replace(/\n\s*/g, ' '))}`);
  }
  if (operation.carrier === 'multipart') {
    parts.push(...filled(draft).map((field) => `--form-string ${quoted(field.join('='))}`));
    parts.push(`-F ${quoted(`file=@${draft.file?.name ?? 'FILE'}`)}`);
  }
  return parts.join(' ');
}
