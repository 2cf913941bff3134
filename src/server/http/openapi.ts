import { createHash } from 'node:crypto';
import * as z from 'zod';
import { MIB } from '../../contract/files/files';
import { type Endpoint, topicOf } from '../../contract/kernel/endpoint';
import { REFUSAL_REASONS } from '../../contract/kernel/refusal-reasons';
import { VERSION } from '../platform/package-files';

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** The schemas that contain themselves, under names made from their content. */
const trees: Record<string, JsonSchema> = {};

function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  const { $schema: _, ...described } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  const text = JSON.stringify(described);
  if (!text.includes('"$ref":"#')) return described;
  // A tree refers to itself from its own root, which in the document is one of the components.
  const name = `Tree${createHash('sha256').update(text).digest('hex').slice(0, 8)}`;
  const tree: JsonSchema = JSON.parse(text.replaceAll('"$ref":"#', `"$ref":"#/components/schemas/${name}`));
  trees[name] = tree;
  const { $defs: __, ...inline } = tree;
  return inline;
}

function envelope(description: string, data: JsonSchema): object {
  const properties = { code: { type: 'integer' }, msg: { type: 'string' }, data };
  const schema = { type: 'object', properties, required: Object.keys(properties) };
  return { description, content: { 'application/json': { schema } } };
}

function uploadBody({ maxBytes, fields }: NonNullable<Endpoint['upload']>): object {
  const { properties, required = [] } = jsonSchema(fields ?? z.object({}), 'input');
  const file = { type: 'string', format: 'binary', description: `At most ${maxBytes / MIB} MiB` };
  const schema = { type: 'object', properties: { file, ...properties }, required: ['file', ...required] };
  return { required: true, content: { 'multipart/form-data': { schema } } };
}

function success({ download, returns }: Endpoint): object {
  if (!download) return envelope('Success', jsonSchema(returns, 'output'));
  const file = { schema: { type: 'string', format: 'binary' } };
  return { description: 'A file', content: Object.fromEntries(download.map((type) => [type, file])) };
}

function inputOf({ method, input, upload }: Endpoint): object {
  if (upload) return { requestBody: uploadBody(upload) };
  if (!input) return {};
  const schema = jsonSchema(input, 'input');
  if (method === 'POST') return { requestBody: { required: true, content: { 'application/json': { schema } } } };
  const parameters = Object.entries(schema.properties ?? {}).map(([name, field]) => ({
    name,
    in: 'query',
    required: schema.required?.includes(name) ?? false,
    schema: field,
  }));
  return { parameters };
}

function operation(endpoint: Endpoint): object {
  return {
    summary: endpoint.summary,
    tags: [topicOf(endpoint)],
    'x-access': endpoint.access,
    'x-personal': endpoint.personal,
    security: endpoint.access === 'public' ? [] : [{ bearer: [] }],
    ...inputOf(endpoint),
    responses: {
      [endpoint.status ?? 200]: success(endpoint),
      default: { $ref: '#/components/responses/Refusal' },
    },
  };
}

/** The API's description, made from the same declarations that validate it. */
export function openApiDocument(endpoints: Endpoint[]): object {
  const paths = endpoints.flatMap((endpoint) =>
    [endpoint.path, ...(endpoint.aliases ?? [])].map((path) => [
      path,
      { [endpoint.method.toLowerCase()]: operation(endpoint) },
    ]),
  );
  const faults: JsonSchema = { type: 'object', additionalProperties: { type: 'string' } };
  return {
    openapi: '3.1.0',
    info: { title: 'Homepile', version: VERSION },
    // Relative to this document, so that it holds under any sub-path.
    servers: [{ url: '.' }],
    paths: Object.fromEntries(paths),
    components: {
      schemas: trees,
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
      responses: {
        Refusal: envelope('Refused. `msg` says why, in the language of Accept-Language', {
          type: 'object',
          properties: {
            reason: { type: 'string', enum: [...REFUSAL_REASONS] },
            fields: faults,
            stale: { type: 'boolean' },
          },
          required: ['reason'],
        }),
      },
    },
  };
}
