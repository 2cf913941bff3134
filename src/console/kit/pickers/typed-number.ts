const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)$/;
const GROUPED = /^[+-]?[1-9]\d{0,2}((,\d{3})+\.\d*|(,\d{3}){2,})$/;
/** With three digits after it, a comma may mark thousands just as well. */
const DECIMAL_COMMA = /^([+-]?\d+),(\d{1,2}|\d{4,})$/;

/** A number as people type it, also with a Chinese keyboard. Undefined if it is blank, and NaN if it is no number. */
export function typedNumber(typed: string): number | undefined {
  const text = typed.normalize('NFKC').replaceAll('。', '.').trim();
  if (!text) return undefined;
  const plain = GROUPED.test(text) ? text.replaceAll(',', '') : text.replace(DECIMAL_COMMA, '$1.$2');
  return PLAIN.test(plain) ? Number(plain) : Number.NaN;
}
