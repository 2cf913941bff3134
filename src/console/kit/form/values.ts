import type * as z from 'zod';

export type Values = Record<string, unknown>;

function isEmpty(value: unknown): boolean {
  return value === undefined || value === null || value === '';
}

/** The fields of a record that the endpoint takes back. */
export function editableOf(shape: Record<string, z.ZodType>, record: object): Values {
  return Object.fromEntries(Object.entries(record).filter(([name]) => name in shape));
}

/**
 * Turns each empty value into null or undefined, whichever its field takes. An edit keeps a field that is left out,
 * so a cleared one must be sent as null; one that takes no null is left out.
 */
export function normaliseEmpties(shape: Record<string, z.ZodType>, values: Values): Values {
  const emptyFor = (name: string): null | undefined => (shape[name]?.safeParse(null).success ? null : undefined);
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, isEmpty(value) ? emptyFor(name) : value]),
  );
}

function same(a: unknown, b: unknown): boolean {
  return (isEmpty(a) && isEmpty(b)) || JSON.stringify(a) === JSON.stringify(b);
}

/**
 * Lays the user's edits over someone else's newer record. Where both changed a field the other person's
 * value stands, and the user's is handed back in `clashes`, so that neither is lost unseen.
 */
export function rebase(before: Values, mine: Values, theirs: Values): { values: Values; clashes: Values } {
  const values = { ...theirs };
  const clashes: Values = {};
  for (const [name, value] of Object.entries(mine)) {
    if (same(value, before[name])) continue;
    if (same(theirs[name], before[name])) values[name] = value;
    else if (!same(theirs[name], value)) clashes[name] = value;
  }
  return { values, clashes };
}

/** The items of a list that is typed into one field, with any of the usual separators. */
export function typedList(typed: unknown): string[] {
  return String(typed ?? '')
    .split(/[\s,;，；、]+/)
    .filter(Boolean);
}
