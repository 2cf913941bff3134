import type * as z from 'zod';
import { fieldFaults } from '../../contract/kernel/field-faults';
import { fieldNameIn } from '../../contract/kernel/field-words';
import type { Text } from '../../contract/kernel/text';
import { Refusal } from './refusal';

const MAX_FAULTS = 50;

export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;

  const fields = fieldFaults(parsed.error.issues.slice(0, MAX_FAULTS), input);
  const [field, fault] = Object.entries(fields)[0] as [string, Text];
  const text = field ? { zh: `${fieldNameIn('zh', field)}：${fault.zh}`, en: `${field}: ${fault.en}` } : fault;
  throw new Refusal(400, 'invalidInput', text, { fields });
}
