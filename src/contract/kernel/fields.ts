import * as z from 'zod';
import { says } from './text';

/** The largest id that both stores hold. */
const MAX_ID = 2_147_483_647;

/** A number, or its text as queries and form bodies carry it. Unlike `z.coerce`, it reads no blank as zero. */
export function numeric(schema: z.ZodNumber): z.ZodType<number, number | string> {
  const parse = (value: unknown): unknown =>
    typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value.trim()) ? Number(value) : value;
  return z.preprocess(parse, schema) as z.ZodType<number, number | string>;
}

export const Id = numeric(z.int().min(1).max(MAX_ID));

/** A boolean, or its text. */
export const Switch = z.preprocess(
  (value) => (value === 'true' || value === 'false' ? value === 'true' : value),
  z.boolean(),
) as z.ZodType<boolean, boolean | string>;

/** Trimmed text. NUL is refused because PostgreSQL cannot store it. */
export function text(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(maxLength)
    .refine((value) => !value.includes('\0'), says({ zh: '含有无效字符', en: 'Contains an invalid character' }));
}

export function requiredText(maxLength: number): z.ZodString {
  return text(maxLength).min(1);
}

/** An optional field of an edit: leaving it out keeps the stored value, and null or a blank clears it. */
export function clearable<Out, In>(schema: z.ZodType<Out, In>): z.ZodOptional<z.ZodType<Out | null, In | null>> {
  const blankToNull = (value: unknown): unknown => (typeof value === 'string' && !value.trim() ? null : value);
  return (z.preprocess(blankToNull, schema.nullable()) as z.ZodType<Out | null, In | null>).optional();
}

/** Text as typed on a Chinese keyboard: full-width characters are folded to plain ones. */
export function folded(maxLength: number): z.ZodString {
  return z.string().normalize('NFKC').trim().min(1).max(maxLength);
}

/** A day in business time: '2026-03-18'. */
export const Day = z.iso.date();

/** An instant in a reply, as ISO 8601 in UTC. */
export const Instant = z.string().meta({ format: 'date-time' });

export const Reason = requiredText(200);

export const ById = z.object({ id: Id });

/** The fields that every `doEdit` shares. Without `id` it creates. With `version`, a stale edit gets 409. */
export const Edit = z.object({ id: Id.optional(), version: numeric(z.int().min(1).max(MAX_ID)).optional() });

export const Saved = z.object({ id: z.int() });

/** The input of every `doDelete`: a list of ids, one id, or ids joined by commas. */
export const Deletion = z.object({
  ids: z.preprocess(
    (value) => (typeof value === 'string' || typeof value === 'number' ? String(value).split(',') : value),
    z.array(Id).min(1).max(1000),
  ) as z.ZodType<number[], number[]>,
});

export const Nothing = z.null();

export const Month = z
  .string()
  .refine(
    (month) => /^(19|20)\d\d-(0[1-9]|1[0-2])$/.test(month),
    says({ zh: '须为月份，如 2026-03', en: 'Must be a month such as 2026-03' }),
  );
