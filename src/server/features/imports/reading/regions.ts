import { areaList } from '@vant/area-data';
import { divisionOfAddress } from '../../regions/divisions';
import { squeeze } from '../sheets/grid';
import { unreadableCell } from '../sheets/refusals';

const { province_list: provinces, city_list: cities, county_list: districts } = areaList;

const SUFFIX = /(?<=..)((壮族|回族|维吾尔)?自治区|特别行政区|[省市区县])$/;

/** A name with and without its suffix: 武汉市, 武汉. */
const spellingsOf = (name: string | undefined): string[] => (name ? [name, name.replace(SUFFIX, '')] : []);

/** Every way to write each division of one level, with or without those above it. */
function namesIn(level: Record<string, string>): Map<string, Set<string>> {
  const codes = new Map<string, Set<string>>();
  for (const [code, name] of Object.entries(level)) {
    const province = level === provinces ? undefined : provinces[`${code.slice(0, 2)}0000`];
    const city = level === districts ? cities[`${code.slice(0, 4)}00`] : undefined;
    const above = ['', ...spellingsOf(province)].flatMap((a) => ['', ...spellingsOf(city)].map((b) => a + b));
    for (const spelling of [code, ...above.flatMap((start) => spellingsOf(name).map((own) => start + own))]) {
      codes.set(spelling, (codes.get(spelling) ?? new Set<string>()).add(code));
    }
  }
  return codes;
}

let levels: Map<string, Set<string>>[] | undefined;

function codesNamed(name: string): string[] {
  levels ??= [provinces, cities, districts].map(namesIn);
  return [...(levels.map((codes) => codes.get(name)).find(Boolean) ?? [])];
}

const LONGEST_NAMES = 40;

/** The narrowest division that an address begins with. Only its last name must be whole: 湖北武汉武昌区. */
export function regionOfAddress(address: string): string | undefined {
  const typed = squeeze(address).slice(0, LONGEST_NAMES);
  for (const { index } of [...typed.matchAll(/[市区县]/g)].reverse()) {
    const name = typed.slice(0, index + 1);
    const [code, other] = codesNamed(name);
    // A district's name alone proves nothing: 东区 is one, and also a part of many estates.
    if (code && !other && districts[code] !== name) return code;
  }
  return divisionOfAddress(address);
}

/** A division code, from the code itself or from names such as 湖北省 武汉市 洪山区. */
export function readRegion(cell: string): string {
  const [code, other] = codesNamed(squeeze(cell.replace(/\.0+$/, '')));
  if (code && !other) return code;
  throw unreadableCell(
    other
      ? { zh: '有多个地区叫这个名字，请加上省、市', en: 'Several places have this name: add the province and city' }
      : { zh: '没有这个省、市、区县或行政区划代码', en: 'There is no such province, city, district or division code' },
  );
}
