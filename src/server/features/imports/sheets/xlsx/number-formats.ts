/** A literal text, an escaped character, padding, a colour or locale, or else one character. */
const TOKEN = /"[^"]*"|\\.|[_*].|\[[^\]]*\]|general|./gi;
const PLAIN_SIGN = /^[-+/(): ]$/;
/** As in Excel. */
const MAX_FORMAT_LENGTH = 255;

/** A unit that a format puts after its number, as in `0"Wh"`. */
const UNIT_AT_END = /[0#] ?" ?(k?Wh?|MWh) ?"(;|$)/i;

/** Writes a number as its cell shows it. */
export type CodeFormat = (number: string) => string;

/**
 * A number format that makes a code of a whole number: `000000` shows 123 as 000123, and `"HP"0000` as HP0123.
 * One that adds a unit keeps it. Undefined for any other, since decimals and separators change nothing of its meaning.
 */
export function codeFormatOf(format: string): CodeFormat | undefined {
  if (format.length > MAX_FORMAT_LENGTH) return undefined;
  const unit = UNIT_AT_END.exec(format)?.[1];
  if (unit) return (number) => `${number} ${unit}`;
  const tokens: string[] = format.match(TOKEN) ?? [];
  const parts: ({ digit: string } | string)[] = [];
  for (const token of tokens.includes(';') ? tokens.slice(0, tokens.indexOf(';')) : tokens) {
    if (/^\[[<>=]/.test(token)) return undefined;
    if (/^[_*[]./.test(token)) continue;
    if (/^([0#]|general)$/i.test(token)) parts.push({ digit: token === '0' ? '0' : '' });
    else if (/^["\\]/.test(token)) parts.push(token.replace(/^\\|"/g, ''));
    else if (PLAIN_SIGN.test(token)) parts.push(token);
    else return undefined;
  }
  const firstAt = parts.findIndex((part) => typeof part !== 'string');
  const zeros = parts.filter((part) => typeof part !== 'string' && part.digit).length;
  const hasPrefix = /[a-z\d]/i.test(parts.slice(0, firstAt).join(''));
  if (firstAt < 0 || (zeros < 2 && !hasPrefix)) return undefined;

  return (digits) => {
    if (!/^\d+$/.test(digits)) return digits;
    const left = [...digits];
    // Digits fill their places from the right, and the first place takes all that are left.
    return parts
      .reduceRight<string>((shown, part, at) => {
        if (typeof part === 'string') return part + shown;
        return (left.splice(at === firstAt ? 0 : -1).join('') || part.digit) + shown;
      }, '')
      .trim();
  };
}
