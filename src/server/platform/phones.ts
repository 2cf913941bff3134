/** 139****0001 */
export function maskPhone(phone: string): string {
  return `${phone.slice(0, 3)}****${phone.slice(-4)}`;
}

const GAP = '(?: ?[-‐-―_/·] ?| {1,2})?';
/** Dots and commas only in the usual grouping: any other is a decimal or an IP address. */
const MOBILE = String.raw`(?=1[3-9])(?:\d{3}[.,、]\d{4}[.,、]\d{4}|${[
  [3, 4, 4],
  [4, 4, 3],
  [4, 3, 4],
  [3, 3, 5],
]
  .map((lengths) => lengths.map((length) => String.raw`\d{${length}}`).join(GAP))
  .join('|')})`;
const AREA = String.raw`(?:10|2\d|[3-9]\d\d)`;
const LANDLINE = String.raw`(?:(?:\(0${AREA}\)|0${AREA}|\+86${GAP}${AREA})(?:\.|${GAP}))[1-9]\d{2,3}(?:\.|${GAP})\d{4}`;
/** Ids and hashes, in which such digits turn up by chance. They come first, so that they are passed over whole. */
const NOT_A_PHONE = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?!(?:00)?86\d{11}(?!\d))[\da-f]{16,}`;
const PHONES = new RegExp(
  String.raw`${NOT_A_PHONE}|(?<!\d)(?<phone>(?:(?:\+|00)?86(?:\.|${GAP}))?(?<mobile>${MOBILE})|${LANDLINE})(?!\d)`,
  'gi',
);
const FULL_WIDTH = /[！-～\u3000\u00a0]/g;
const SHORTEST_PHONE = 10;

interface PhoneInText {
  at: number;
  typed: string;
  mask: string;
}

/** Mobile and landline numbers, however they are spaced and in either width of digits. */
function phonesIn(text: string): PhoneInText[] {
  if (text.length < SHORTEST_PHONE) return [];
  // Each of these folds to one character, so positions stay the same.
  const plain = text.replace(FULL_WIDTH, (character) => character.normalize('NFKC'));
  const found: PhoneInText[] = [];
  for (let match = PHONES.exec(plain); match; match = PHONES.exec(plain)) {
    const { phone, mobile = phone } = match.groups ?? {};
    if (!phone || !mobile) continue;
    const typed = text.slice(match.index, match.index + phone.length);
    found.push({ at: match.index, typed, mask: maskPhone(mobile.replace(/\D/g, '')) });
  }
  return found;
}

/** For free text, into which someone may have typed a phone number. With `only`, other masks' phones stay. */
export function maskPhonesIn(text: string, only?: string): string {
  return phonesIn(text).reduceRight(
    (masked, { at, typed, mask }) =>
      mask === (only ?? mask) ? masked.slice(0, at) + mask + masked.slice(at + typed.length) : masked,
    text,
  );
}

/**
 * Puts back the phones that `maskPhonesIn` hid, so that saving an edited text leaves them intact.
 * Undefined when some of several phones with one mask were taken out, since it cannot be told which.
 */
export function unmaskPhonesIn(edited: string, stored: string): string | undefined {
  if (!edited.includes('****') || edited === stored) return edited;
  const phones = phonesIn(stored);
  const isUnclear = phones.some(({ mask, typed }) => {
    const [alike, left] = [phones.filter((other) => other.mask === mask), edited.split(mask).length - 1];
    return left > 0 && left !== alike.length && alike.some((other) => other.typed !== typed);
  });
  return isUnclear ? undefined : phones.reduce((text, { typed, mask }) => text.replace(mask, typed), edited);
}
