import type * as z from 'zod';
import type { Language, Text } from './text';

type Issue = z.core.$ZodIssue;

const REQUIRED: Text = { zh: '不能为空', en: 'Cannot be empty' };
const BAD_FORMAT: Text = { zh: '格式不正确', en: 'Is not in the right format' };

const EXPECTED_TYPES: Record<string, Text> = {
  number: { zh: '须为数字', en: 'Must be a number' },
  int: { zh: '须为整数', en: 'Must be a whole number' },
};

const FORMATS: Record<string, Text> = {
  date: { zh: '须为日期，如 2026-03-18', en: 'Must be a date such as 2026-03-18' },
  email: { zh: '请输入正确的邮箱', en: 'Must be an email address' },
  url: { zh: '请输入正确的网址', en: 'Must be a web address' },
};

function tooSmall({ origin, minimum, inclusive }: z.core.$ZodIssueTooSmall): Text {
  const isCount = origin === 'string' || origin === 'array';
  if (isCount && minimum === 1) return REQUIRED;
  if (origin === 'string') return { zh: `不能少于 ${minimum} 个字符`, en: `Must be at least ${minimum} characters` };
  if (origin === 'array') return { zh: `不能少于 ${minimum} 项`, en: `Must have at least ${minimum} items` };
  if (!inclusive) return { zh: `须大于 ${minimum}`, en: `Must be more than ${minimum}` };
  return { zh: `不能小于 ${minimum}`, en: `Must be at least ${minimum}` };
}

function tooBig({ origin, maximum }: z.core.$ZodIssueTooBig): Text {
  if (origin === 'string') return { zh: `不能超过 ${maximum} 个字符`, en: `Must be at most ${maximum} characters` };
  if (origin === 'array') return { zh: `不能超过 ${maximum} 项`, en: `Must have at most ${maximum} items` };
  return { zh: `不能大于 ${maximum}`, en: `Must be at most ${maximum}` };
}

/** A field that is typed in a larger unit than the endpoint takes, such as kWh for Wh. */
export interface TypedUnit {
  perUnit: number;
}

/** A number's fault as it reads in the unit that was typed. */
function inUnit(issue: Issue, { perUnit }: TypedUnit): Text | undefined {
  if (issue.code === 'too_small') return tooSmall({ ...issue, minimum: Number(issue.minimum) / perUnit });
  if (issue.code === 'too_big') return tooBig({ ...issue, maximum: Number(issue.maximum) / perUnit });
  if (issue.code !== 'invalid_type' || issue.expected !== 'int') return undefined;
  const decimals = Math.log10(perUnit);
  return { zh: `最多 ${decimals} 位小数`, en: `May have up to ${decimals} decimals` };
}

function describe(issue: Issue, value: unknown): Text {
  if (issue.code === 'custom') return issue.params?.text ?? BAD_FORMAT;
  if (value === undefined || value === null || value === '') return REQUIRED;
  switch (issue.code) {
    case 'too_small':
      return tooSmall(issue);
    case 'too_big':
      return tooBig(issue);
    case 'invalid_type':
      return EXPECTED_TYPES[issue.expected] ?? BAD_FORMAT;
    case 'invalid_format':
      return FORMATS[issue.format] ?? BAD_FORMAT;
    case 'invalid_value':
      return { zh: `须为以下之一：${issue.values.join('、')}`, en: `Must be one of ${issue.values.join(', ')}` };
    default:
      return BAD_FORMAT;
  }
}

/** Turns a failed parse of `input` into plain words: the first fault of each field, by dotted path. */
export function fieldFaults(
  issues: readonly Issue[],
  input: unknown,
  units?: Map<string, TypedUnit>,
): Record<string, Text> {
  const faults: Record<string, Text> = {};
  for (const issue of issues) {
    const value = issue.path.reduce((inner, key) => (inner as Record<PropertyKey, unknown> | null)?.[key], input);
    const path = issue.path.join('.');
    const unit = units?.get(path);
    faults[path] ??= (unit && inUnit(issue, unit)) ?? describe(issue, value);
  }
  return faults;
}

export function inLanguage(faults: Record<string, Text>, language: Language): Record<string, string> {
  return Object.fromEntries(Object.entries(faults).map(([field, text]) => [field, text[language]]));
}
