import Schema, { type RuleItem, type ValidateError, type ValidateMessages } from '@rc-component/async-validator';
import type { Language } from '../../contract/kernel/text';
import { isEmail } from './validators';

/** `required`, `type`, `len`, `min`, `max`, `enum`, `pattern` and `whitespace`, as in an antd form's `rules`. */
export type Rules = Record<string, RuleItem | RuleItem[]>;

const TYPES = ['string', 'array', 'object', 'number', 'date', 'boolean', 'integer', 'float', 'email', 'url', 'hex'];

/** The library's own defaults are the English ones: '%s is required', '%s must be one of %s' and so on. */
const CHINESE: ValidateMessages = {
  default: '%s验证失败',
  required: '%s是必填项',
  enum: '%s必须是 %s 之一',
  whitespace: '%s不能为空',
  types: Object.fromEntries(TYPES.map((type) => [type, '%s不是有效的 %s'])),
  string: {
    len: '%s须为 %s 个字符',
    min: '%s不能少于 %s 个字符',
    max: '%s不能超过 %s 个字符',
    range: '%s须为 %s 到 %s 个字符',
  },
  number: { len: '%s须等于 %s', min: '%s不能小于 %s', max: '%s不能大于 %s', range: '%s须在 %s 到 %s 之间' },
  array: { len: '%s须为 %s 项', min: '%s不能少于 %s 项', max: '%s不能超过 %s 项', range: '%s须为 %s 到 %s 项' },
  pattern: { mismatch: '%s的值 %s 不符合格式 %s' },
};

/** The library lets an email run to 320 characters; ours stay under 255. */
function withEmailLimit(field: string, rule: RuleItem, language: Language): RuleItem[] {
  if (rule.type !== 'email') return [rule];
  const message = rule.message ?? (language === 'zh' ? `${field}不是有效的 email` : `${field} is not a valid email`);
  return [rule, { message, validator: (_, value) => !value || isEmail(String(value)) }];
}

/** Checks values against general rules, and gives the first fault of each field. */
export async function validateRules(
  rules: Rules,
  values: Record<string, unknown>,
  language: Language,
): Promise<Record<string, string>> {
  const limited = Object.entries(rules).map(([field, ofField]) => [
    field,
    [ofField].flat().flatMap((rule) => withEmailLimit(field, rule, language)),
  ]);
  const schema = new Schema(Object.fromEntries(limited));
  if (language === 'zh') schema.messages(CHINESE);

  const faults = await schema.validate(values, { firstFields: true, suppressWarning: true }).then(
    (): ValidateError[] => [],
    (failure: { errors: ValidateError[] }) => failure.errors,
  );
  return Object.fromEntries(faults.toReversed().map(({ field, message }) => [field, message]));
}
