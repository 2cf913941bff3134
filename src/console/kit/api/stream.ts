import type { Endpoint } from '../../../contract/kernel/endpoint';
import type { ExportFormat } from '../../../contract/kernel/exports';
import { getToken } from '../token';
import { replaceToken } from './refresh';
import { ApiError, readReply } from './reply';
import { useText } from './text';
import { apiHeaders, apiUrl } from './transport';

type List = Pick<Endpoint, 'path'>;

function noResponse(): never {
  throw new ApiError(0, useText.now('noResponse'));
}

async function openExport(list: List, input: object, format: ExportFormat, signal?: AbortSignal): Promise<Response> {
  const given = Object.entries({ ...input, pageNo: undefined, pageSize: undefined, format });
  const query = new URLSearchParams(given.flatMap(([name, value]) => (value == null ? [] : [[name, String(value)]])));
  const ask = (): Promise<Response> =>
    fetch(apiUrl(`${list.path}/export?${query}`), { headers: apiHeaders(getToken()), signal }).catch(noResponse);

  const token = getToken();
  let response = await ask();
  if (response.status === 402 && token) response = await replaceToken(token).then(ask);
  // This throws the refusal.
  if (!response.ok) readReply(response.status, await response.text());
  return response;
}

/** Every row of a list as it was at one moment. A stream that breaks off is an error, never a shorter list. */
export async function exportedRows<Row>(
  list: List,
  input: object,
  { signal, onRows }: { signal?: AbortSignal; onRows?(soFar: number): void } = {},
): Promise<Row[]> {
  const { body } = await openExport(list, input, 'ndjson', signal);
  const reader = (body ?? noResponse()).pipeThrough(new TextDecoderStream()).getReader();
  const rows: Row[] = [];
  for (let unfinished = ''; ; ) {
    const { done, value } = await reader.read().catch(noResponse);
    if (done) return rows;
    const lines = (unfinished + value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) rows.push(JSON.parse(line));
    onRows?.(rows.length);
  }
}

/** The server's own CSV of a list, with every field. */
export async function exportedCsv(list: List, input: object, signal?: AbortSignal): Promise<Blob> {
  return (await openExport(list, input, 'csv', signal)).blob().catch(noResponse);
}
