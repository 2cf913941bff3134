import qs from 'qs';

/** Reads a query or a form body, with bracket arrays: `ids[]=1&ids[]=2`. */
export function parseUrlEncoded(text: string): Record<string, unknown> {
  return qs.parse(text, { depth: 5, arrayLimit: 1000, parameterLimit: 2000 });
}

/** A filter that is left blank is no filter. */
export function withoutBlanks(query: unknown): Record<string, unknown> {
  return Object.fromEntries(Object.entries(query ?? {}).filter(([, value]) => value !== ''));
}
