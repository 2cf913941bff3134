import { type Comparison, resolved, type Schema, schemaBreaks } from './schema-breaks';

interface Body {
  $ref?: string;
  content?: Record<string, { schema: Schema }>;
}

interface Operation {
  'x-access'?: unknown;
  'x-personal'?: unknown;
  parameters?: { name: string; required: boolean; schema: Schema }[];
  requestBody?: Body;
  responses: Record<string, Body>;
}

export interface ApiDocument {
  paths: Record<string, Record<string, Operation>>;
}

const NO_BODY: Body = { content: { 'application/json': { schema: { type: 'object' } } } };

/** The ways in which the `current` OpenAPI document would break a program written against the `released` one. */
export function apiBreaks(released: ApiDocument, current: ApiDocument): string[] {
  return Object.entries(released.paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, old]) => {
      const next = current.paths[path]?.[method];
      const breaks = next ? operationBreaks(old, next, { released, current }) : ['is gone'];
      return breaks.map((each) => `${method.toUpperCase()} ${path} ${each}`);
    }),
  );
}

function operationBreaks(old: Operation, next: Operation, documents: Comparison['documents']): string[] {
  const input: Comparison = { side: 'input', documents };
  return [
    ...(accessOf(old) === accessOf(next) ? [] : [`access was ${accessOf(old)}, and is ${accessOf(next)}`]),
    ...schemaBreaks(queryOf(old), queryOf(next), 'query', input),
    ...bodyBreaks(old.requestBody ?? NO_BODY, next.requestBody ?? NO_BODY, 'body', input),
    ...Object.entries(old.responses).flatMap(([status, reply]) => {
      const now = next.responses[status];
      return now ? bodyBreaks(reply, now, status, { side: 'reply', documents }) : [`no longer answers ${status}`];
    }),
  ];
}

function accessOf(operation: Operation): string {
  return JSON.stringify(operation['x-access']) + (operation['x-personal'] ? ' without API keys' : '');
}

function queryOf({ parameters = [] }: Operation): Schema {
  return {
    type: 'object',
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
}

function bodyBreaks(old: Body, next: Body, at: string, comparison: Comparison): string[] {
  const { released, current } = comparison.documents;
  return Object.entries(resolved(old, released).content ?? {}).flatMap(([type, { schema }]) => {
    const now = resolved(next, current).content?.[type];
    return now ? schemaBreaks(schema, now.schema, at, comparison) : [`${at} is no longer ${type}`];
  });
}
