// How piles write numbers and times when they do not follow the standard. Only what failed to read comes here.

const WITH_UNIT = /^(.*?)\s*(k?)W[ .·]?h?$/i;
const GROUPED_BY_COMMAS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const GROUPED_BY_POINTS = /^[+-]?[1-9]\d{0,2}(\.\d{3})+,\d+$/;

/**
 * A number without its grouping, decimal comma or unit, and the power of ten that turns its own unit into the one that
 * its field has. `1,234` is a decimal in kWh or kW, and a thousand otherwise.
 */
export function plainNumber(text: string, isFieldKilo: boolean): { digits: string; shift: number } {
  const folded = text.normalize('NFKC');
  const [, bare = folded, kilo] = WITH_UNIT.exec(folded) ?? [];
  const isKilo = kilo === undefined ? isFieldKilo : kilo !== '';
  const shift = 3 * (Number(isKilo) - Number(isFieldKilo));
  const joined = bare.replace(/(?<=\d)[ '_](?=\d{3}(?!\d))|(?<=^[+-]) /g, '');
  const isGrouped = GROUPED_BY_COMMAS.test(joined) && !(isKilo && /^[^,.]*,\d{3}$/.test(joined));
  if (isGrouped) return { digits: joined.replaceAll(',', ''), shift };
  return { digits: (GROUPED_BY_POINTS.test(joined) ? joined.replaceAll('.', '') : joined).replace(',', '.'), shift };
}

const EPOCH = /^(\d{10})(?:\.?(\d{3})|\.(\d+))?$/;
const COMPACT = /^(\d{4})-?(\d\d)-?(\d\d)[T ]?(\d\d):?(\d\d):?(\d\d)/i;
/** As HTTP and JavaScript write it. */
const HTTP_DATE = /^(\w{3},? )?(\d\d? [a-z]{3}|[a-z]{3} \d\d?) \d{4} \d\d:\d\d:\d\d (GMT|UTC|(GMT)?[+-]\d{4})$/i;
const LOOSE =
  /^(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日? ?[T_ ]? ?(\d\d?):(\d\d?)(?::(\d\d?)(?:[.,:](\d+))?)? ?(Z|UTC|GMT)? ?(?:([+-]) ?(\d\d?):?(\d\d)?)?Z?$/i;

/** A timestamp in the standard's form, with its zone if it names one. Undefined if it is none. */
export function plainTimestamp(text: string): string | undefined {
  const tidy = text
    .normalize('NFKC')
    .replace(/\s+/g, ' ')
    // A zone's name after its offset adds nothing, and CST alone is taken for the pile's own zone.
    .replace(/ ?(\[[\w/+-]+\]|\([^()]+\)|CST)$/, '');
  const [, seconds, millis, fraction] = EPOCH.exec(tidy) ?? [];
  const atMs = seconds ? Number(`${seconds}.${millis ?? fraction ?? 0}e3`) : HTTP_DATE.test(tidy) && Date.parse(tidy);
  if (atMs) return new Date(atMs).toISOString();

  const parts = LOOSE.exec(tidy.replace(COMPACT, '$1-$2-$3T$4:$5:$6'));
  if (!parts) return undefined;
  const [, year, month, day, hour, minute, second = 0, part = 0, utc, sign, hours, minutes = '00'] = parts;
  const zone = sign ? `${sign}${hours?.padStart(2, '0')}:${minutes}` : utc ? 'Z' : '';
  return `${year}-${month}-${day}T${hour}:${minute}:${second}.${part}${zone}`;
}
