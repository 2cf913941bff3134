import type { Endpoint, Envelope } from '../../../contract/kernel/endpoint';
import { IDLE_HEADER } from '../../../contract/kernel/endpoint';
import { lastActiveAtMs } from '../activity';
import { config } from '../config';
import { currentLanguage } from '../text';
import { ApiError, readReply } from './reply';
import { useText } from './text';

export type Target = Pick<Endpoint, 'method' | 'path'>;

export interface SendOptions {
  signal?: AbortSignal;
  /** Sends the body form-encoded instead of as JSON. */
  form?: boolean;
  timeoutMs?: number;
  /** For a `FormData`: the fraction sent so far, from 0 to 1. */
  onProgress?: (fraction: number) => void;
}

/** A large file on a slow line outlasts the usual timeout. */
const UPLOAD_TIMEOUT_MS = 600_000;

export function apiUrl(path: string): string {
  return new URL(config.apiBase + path, location.href).href;
}

export function apiHeaders(token: string | null): Record<string, string> {
  const idleS = Math.max(0, Math.floor((Date.now() - lastActiveAtMs()) / 1000));
  const signedIn = token && { Authorization: `Bearer ${token}`, [IDLE_HEADER]: String(idleS) };
  return { 'Accept-Language': currentLanguage(), ...signedIn };
}

function pairsOf(name: string, value: unknown): string[][] {
  if (value === undefined || value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item) => pairsOf(`${name}[]`, item));
  if (value instanceof Date) return [[name, value.toISOString()]];
  if (typeof value !== 'object') return [[name, String(value)]];
  return Object.entries(value).flatMap(([key, inner]) => pairsOf(name ? `${name}[${key}]` : key, inner));
}

/** Query and form encoding, with arrays in bracket format: `ids[]=1&ids[]=2`. */
function serialise(input: unknown): string {
  return new URLSearchParams(pairsOf('', input)).toString();
}

/** Only XMLHttpRequest reports the progress of an upload. */
function upload(url: string, init: RequestInit, onProgress: (fraction: number) => void): Promise<[number, string]> {
  return new Promise((resolve, reject) => {
    init.signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open('POST', url);
    for (const [name, value] of new Headers(init.headers)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 0);
    request.onload = () => resolve([request.status, request.responseText]);
    request.onerror = request.onabort = reject;
    init.signal?.addEventListener('abort', () => request.abort());
    request.send(init.body as FormData);
  });
}

async function exchange(url: string, init: RequestInit, { onProgress }: SendOptions): Promise<[number, string]> {
  if (onProgress && init.body instanceof FormData) return upload(url, init, onProgress);
  const response = await fetch(url, init);
  return [response.status, await response.text()];
}

/** One request and its reply, with no retry and nothing shown. */
export async function send(
  { method, path }: Target,
  input: unknown,
  token: string | null,
  options: SendOptions = {},
): Promise<Envelope> {
  const isUpload = input instanceof FormData;
  const timeout = AbortSignal.timeout(options.timeoutMs ?? (isUpload ? UPLOAD_TIMEOUT_MS : config.requestTimeoutMs));
  const headers = apiHeaders(token);
  const signal = options.signal ? AbortSignal.any([options.signal, timeout]) : timeout;
  // Without `no-store`, Chromium holds a GET back until an earlier one for the same address is answered.
  const init: RequestInit = { method, headers, signal, cache: 'no-store' };
  const query = method === 'GET' ? serialise(input) : '';

  if (isUpload) {
    init.body = input;
  } else if (method === 'POST' && input !== undefined) {
    headers['Content-Type'] = `application/${options.form ? 'x-www-form-urlencoded' : 'json'};charset=UTF-8`;
    init.body = options.form ? serialise(input) : JSON.stringify(input);
  }

  const [status, body] = await exchange(apiUrl(query ? `${path}?${query}` : path), init, options).catch(() => {
    options.signal?.throwIfAborted();
    throw new ApiError(0, useText.now(timeout.aborted ? 'timeout' : 'noResponse'));
  });
  return readReply(status, body);
}
