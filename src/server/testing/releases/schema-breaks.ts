/** The part of JSON Schema that the API's description uses. */
export interface Schema extends Partial<Record<(typeof FLOORS | typeof CEILINGS)[number], number>> {
  $ref?: string;
  anyOf?: Schema[];
  oneOf?: Schema[];
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  format?: string;
  pattern?: string;
  multipleOf?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  propertyNames?: Schema;
  additionalProperties?: Schema | boolean;
}

export interface Comparison {
  /** An input must take all that it took. A reply must give all that it gave, and no other type. */
  side: 'input' | 'reply';
  /** The two whole documents, in which references are looked up. */
  documents: { released: object; current: object };
  /** The pairs of schemas that enclose this one, so that a tree is not entered for ever. */
  enclosing?: [Schema, Schema][];
}

const FLOORS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'] as const;
const CEILINGS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'] as const;
/** Whether one of these takes all that another took cannot be worked out, so any change counts. */
const RULES = ['format', 'pattern', 'multipleOf'] as const;

export function resolved<Part extends { $ref?: string }>(part: Part, document: object): Part {
  const steps = part.$ref?.split('/').slice(1);
  return steps ? (steps.reduce((inside, step) => Reflect.get(inside, step), document) as Part) : part;
}

/** The ways in which `current` would break a program that was written against `released`. */
export function schemaBreaks(released: Schema, current: Schema, at: string, outer: Comparison): string[] {
  const { side, documents, enclosing = [] } = outer;
  if (enclosing.some(([one, other]) => one === released && other === current)) return [];
  const comparison: Comparison = { ...outer, enclosing: [...enclosing, [released, current]] };
  const [before, now] = [variantsOf(released, documents.released), variantsOf(current, documents.current)];
  const fits = (old: Schema, next: Schema): boolean => (side === 'input' ? covers(next, old) : covers(old, next));

  const breaks = before.flatMap((old) => {
    if (side === 'reply' && old.type === 'null') return [];
    const candidates = now.filter((next) => fits(old, next) && offersValue(next, old, side));
    const [closest] = candidates
      .map((next) => variantBreaks(old, next, at, comparison))
      .sort((a, b) => a.length - b.length);
    return closest ?? [`${at} no longer ${side === 'input' ? 'takes' : 'gives'} ${nameOf(old)}`];
  });
  // A reply that held nothing may come to hold something.
  if (side === 'reply' && before.some(({ type }) => type !== 'null')) {
    const strangers = now.filter((next) => !before.some((old) => fits(old, next)));
    breaks.push(...strangers.map(({ type }) => `${at} may now be ${type ?? 'anything'}`));
  }
  if (
    side === 'input' &&
    'default' in released &&
    JSON.stringify(released.default) !== JSON.stringify(current.default)
  ) {
    breaks.push(`${at} has another default`);
  }
  return [...new Set(breaks)];
}

/** Splits unions and enums, so that each variant has one type and at most one value. */
function variantsOf(given: Schema, document: object): Schema[] {
  const { anyOf, oneOf, enum: values, ...schema } = resolved(given, document);
  const { type } = schema;
  const parts =
    (anyOf ?? oneOf)?.map((part) => ({ ...schema, ...part })) ??
    values?.map((value) => ({ ...schema, const: value })) ??
    (Array.isArray(type) ? type.map((each) => ({ ...schema, type: each })) : undefined);
  return parts?.flatMap((part) => variantsOf(part, document)) ?? [schema];
}

function covers(wide: Schema, narrow: Schema): boolean {
  return !wide.type || wide.type === narrow.type || (wide.type === 'number' && narrow.type === 'integer');
}

function offersValue(next: Schema, old: Schema, side: Comparison['side']): boolean {
  return !('const' in next) || next.const === old.const || (side === 'reply' && !('const' in old));
}

function nameOf(variant: Schema): string {
  return 'const' in variant ? JSON.stringify(variant.const) : `any ${variant.type ?? 'value'}`;
}

function variantBreaks(old: Schema, next: Schema, at: string, comparison: Comparison): string[] {
  const isInput = comparison.side === 'input';
  if (isInput && !next.type) return [];
  const changed = isInput
    ? [
        ...FLOORS.filter((limit) => (next[limit] ?? -Infinity) > (old[limit] ?? -Infinity)),
        ...CEILINGS.filter((limit) => (next[limit] ?? Infinity) < (old[limit] ?? Infinity)),
        ...RULES.filter((rule) => rule in next && next[rule] !== old[rule]),
      ]
    : RULES.filter((rule) => rule === 'format' && rule in old && next[rule] !== old[rule]);
  const breaks = changed.map(
    (name) => `${at}: ${name} was ${old[name] ?? 'not set'}, and is ${next[name] ?? 'not set'}`,
  );
  if (isInput && next.additionalProperties === false && old.additionalProperties !== false) {
    breaks.push(`${at} now refuses unknown fields`);
  }
  for (const part of ['items', 'propertyNames', 'additionalProperties'] as const) {
    const [before = {}, now = {}] = [old[part], next[part]];
    if ((old[part] || next[part]) && typeof before === 'object' && typeof now === 'object') {
      breaks.push(...schemaBreaks(before, now, `${at}[]`, comparison));
    }
  }
  return [...breaks, ...fieldBreaks(old, next, at, comparison)];
}

function fieldBreaks(old: Schema, next: Schema, at: string, comparison: Comparison): string[] {
  const breaks = Object.entries(old.properties ?? {}).flatMap(([name, field]) => {
    const now = next.properties?.[name];
    return now ? schemaBreaks(field, now, `${at}.${name}`, comparison) : [`${at}.${name} is gone`];
  });
  const requiredOnlyBy = (one: Schema, other: Schema): string[] =>
    (one.required ?? []).filter((name) => next.properties?.[name] && !other.required?.includes(name));
  return breaks.concat(
    comparison.side === 'input'
      ? requiredOnlyBy(next, old).map((name) => `${at}.${name} is now required`)
      : requiredOnlyBy(old, next).map((name) => `${at}.${name} is now optional`),
  );
}
