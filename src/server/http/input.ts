import qs from 'qs';
import type * as z from 'zod';
import { fieldFaults } from '../../contract/kernel/issues';
import type { Text } from '../../contract/kernel/text';
import { Refusal } from '../kernel/refusal';

/** Reads a query or a form body, with bracket arrays: `ids[]=1&ids[]=2`. */
export function parseUrlEncoded(text: string): Record<string, unknown> {
  return qs.parse(text, { depth: 5, arrayLimit: 1000, parameterLimit: 2000 });
}

/** A filter that is left blank is no filter. */
export function withoutBlanks(query: unknown): Record<string, unknown> {
  return Object.fromEntries(Object.entries(query ?? {}).filter(([, value]) => value !== ''));
}

const MAX_FAULTS = 50;

export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;

  const fields = fieldFaults(parsed.error.issues.slice(0, MAX_FAULTS), input);
  const [field, fault] = Object.entries(fields)[0] as [string, Text];
  const text = field ? { zh: `${field}：${fault.zh}`, en: `${field}: ${fault.en}` } : fault;
  throw new Refusal(400, text, { fields });
}
