import type * as z from 'zod';

export type Schema = z.core.JSONSchema.BaseSchema;

interface Content {
  content: Record<string, { schema: Schema }>;
}

interface Described {
  summary: string;
  tags: string[];
  'x-access': string;
  'x-personal'?: boolean;
  parameters?: { name: string; required: boolean; schema: Schema }[];
  requestBody?: Content;
  responses: Record<string, Content>;
}

/** As much of OpenAPI as our server writes. */
export interface OpenApi {
  paths: Record<string, Record<string, Described>>;
}

export interface Operation {
  method: string;
  path: string;
  summary: string;
  topic: string;
  access: string;
  isPersonal: boolean;
  /** Where the input goes. */
  carrier: 'query' | 'json' | 'multipart';
  input: Schema | undefined;
  /** The reply's `data`, or undefined when the reply is a file. */
  output: Schema | undefined;
  mediaTypes: string[];
}

/** One row of a schema's table. */
export interface FieldRow {
  /** Dotted, with `[]` for the items of a list. */
  name: string;
  type: string;
  isRequired: boolean;
  schema: Schema;
}

function operationOf(path: string, method: string, described: Described): Operation {
  const { summary, tags, parameters, requestBody, responses } = described;
  const [bodyType, body] = Object.entries(requestBody?.content ?? {})[0] ?? [];
  const query: Schema | undefined = parameters && {
    type: 'object',
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
  const success = Object.values(responses)[0]?.content ?? {};
  return {
    method: method.toUpperCase(),
    path,
    summary,
    topic: tags[0] ?? '',
    access: described['x-access'],
    isPersonal: described['x-personal'] ?? false,
    carrier: method === 'get' ? 'query' : bodyType === 'multipart/form-data' ? 'multipart' : 'json',
    input: query ?? body?.schema,
    output: success['application/json']?.schema.properties?.data as Schema | undefined,
    mediaTypes: Object.keys(success),
  };
}

export function operationsOf({ paths }: OpenApi): Operation[] {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, described]) => operationOf(path, method, described)),
  );
}

function merged(a: Schema, b: Schema): Schema {
  const required = [...(a.required ?? []), ...(b.required ?? [])];
  return { ...a, ...b, properties: { ...a.properties, ...b.properties }, required };
}

/** The plain schemas that a union or an intersection allows. */
function choicesOf(schema: Schema): Schema[] {
  const combined = schema.allOf
    ?.map(choicesOf)
    .reduce((all, next) => all.flatMap((a) => next.map((b) => merged(a, b))));
  return combined ?? (schema.anyOf ?? schema.oneOf)?.flatMap(choicesOf) ?? [schema];
}

const itemsOf = ({ items }: Schema): Schema => (typeof items === 'object' && !Array.isArray(items) ? items : {});

export function typeOf(schema: Schema): string {
  const names = choicesOf(schema).map((choice) => {
    const values = choice.enum ?? (choice.const === undefined ? undefined : [choice.const]);
    if (values) return values.map((value) => JSON.stringify(value)).join(' | ');
    if (choice.type !== 'array')
      return choice.$ref ? 'object' : (choice.format ?? [choice.type ?? 'any'].flat().join(' | '));
    const item = typeOf(itemsOf(choice));
    return item.includes('|') ? `(${item})[]` : `${item}[]`;
  });
  return [...new Set(names)].join(' | ');
}

/** A schema's fields at every depth, over all its choices. One that contains itself is spelled out once. */
export function fieldsOf(document: OpenApi, schema: Schema, prefix = '', seen: string[] = []): FieldRow[] {
  const choices = choicesOf(schema);
  const objects = choices.filter(({ properties }) => properties);
  const keys = new Set(objects.flatMap(({ properties = {} }) => Object.keys(properties)));
  const own = [...keys].flatMap((key) => {
    const name = prefix ? `${prefix}.${key}` : key;
    const field: Schema = { anyOf: objects.flatMap<Schema>(({ properties }) => (properties?.[key] as Schema) ?? []) };
    const isRequired = objects.every(({ required }) => required?.includes(key));
    const row = { name, type: typeOf(field), isRequired, schema: choicesOf(field)[0] ?? field };
    return [row, ...fieldsOf(document, field, name, seen)];
  });

  const inner = choices.flatMap((choice) => {
    if (choice.type === 'array') return fieldsOf(document, itemsOf(choice), `${prefix}[]`, seen);
    if (!choice.$ref || seen.includes(choice.$ref)) return [];
    const steps = choice.$ref.split('/').slice(1);
    const target = steps.reduce<unknown>((outer, key) => (outer as Record<string, unknown>)[key], document);
    return fieldsOf(document, target as Schema, prefix, [...seen, choice.$ref]);
  });
  return [...new Map([...own, ...inner].map((row) => [row.name, row])).values()];
}

/** The smallest example that has a schema's required fields, as a start for typing a request. */
export function exampleOf(schema: Schema): unknown {
  const [{ type, properties = {}, required = [], ...first } = {}] = choicesOf(schema);
  if (type === 'object') return Object.fromEntries(required.map((key) => [key, exampleOf(properties[key] as Schema)]));
  const empties: Record<string, unknown> = { string: '', integer: 0, number: 0, boolean: false, array: [] };
  return first.default ?? first.const ?? first.enum?.[0] ?? empties[String(type)] ?? null;
}
