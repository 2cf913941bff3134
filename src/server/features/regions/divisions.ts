import { areaList } from '@vant/area-data';
import { type Expression, type SqlBool, sql } from 'kysely';
import type { Province, Region } from '../../../contract/regions/areas';
import type { Page } from '../../kernel/lists';
import { fieldRefusal } from '../../kernel/refusal';

/** By the first two digits of a division code. */
const PROVINCES: Record<Region, Record<string, string>> = {
  north: { 11: 'Beijing', 12: 'Tianjin', 13: 'Hebei', 14: 'Shanxi', 15: 'Inner Mongolia' },
  northeast: { 21: 'Liaoning', 22: 'Jilin', 23: 'Heilongjiang' },
  east: {
    31: 'Shanghai',
    32: 'Jiangsu',
    33: 'Zhejiang',
    34: 'Anhui',
    35: 'Fujian',
    36: 'Jiangxi',
    37: 'Shandong',
    71: 'Taiwan',
  },
  central: { 41: 'Henan', 42: 'Hubei', 43: 'Hunan' },
  south: { 44: 'Guangdong', 45: 'Guangxi', 46: 'Hainan', 81: 'Hong Kong', 82: 'Macao' },
  southwest: { 50: 'Chongqing', 51: 'Sichuan', 52: 'Guizhou', 53: 'Yunnan', 54: 'Tibet' },
  northwest: { 61: 'Shaanxi', 62: 'Gansu', 63: 'Qinghai', 64: 'Ningxia', 65: 'Xinjiang' },
};

const { province_list: provinces, city_list: cities, county_list: districts } = areaList;

function within(names: Record<string, string>, prefix: string): { code: string; name: string }[] {
  return Object.entries(names).flatMap(([code, name]) => (code.startsWith(prefix) ? { code, name } : []));
}

function provinceTree(): Province[] {
  const tree = Object.entries(PROVINCES).flatMap(([region, members]) =>
    Object.entries(members).map(([prefix, nameEn]) => {
      const code = `${prefix}0000`;
      const name = provinces[code] ?? nameEn;
      return {
        code,
        name,
        nameEn,
        region: region as Region,
        provinceLevelCity: name.endsWith('市'),
        autonomousRegion: name.endsWith('自治区'),
        children: within(cities, prefix).map((city) => ({
          ...city,
          children: within(districts, city.code.slice(0, 4)),
        })),
      };
    }),
  );
  return tree.sort((a, b) => a.code.localeCompare(b.code));
}

let builtTree: Province[] | undefined;

/** Every province, with its cities and their districts. */
export function listProvinces(): Page<Province> {
  builtTree ??= provinceTree();
  return { list: builtTree, total: builtTree.length };
}

/** The first two digits of the codes in a region. */
export function provincesOf(region: Region): string[] {
  return Object.keys(PROVINCES[region]);
}

function isDivision(code: string): boolean {
  return code in provinces || code in cities || code in districts;
}

/** Province, city and district, without saying Beijing twice. */
export function divisionName(code: string): string {
  const names = [provinces[`${code.slice(0, 2)}0000`], cities[`${code.slice(0, 4)}00`], districts[code]];
  return [...new Set(names.filter(Boolean))].join(' ');
}

/** Matches the codes in a division: a province's or a city's code also matches every code below it. */
export function inDivision(column: string, code: string): Expression<SqlBool> {
  const prefix = code.replace(/(00){1,2}$/, '');
  return sql<SqlBool>`${sql.ref(column)} between ${prefix.padEnd(6, '0')} and ${prefix.padEnd(6, '9')}`;
}

const LEVELS = [provinces, cities, districts].map((names) => within(names, '').filter(({ name }) => name.length > 2));

/** A division and those that it lies in, the narrowest first. */
export function divisionsAround(code: string): string[] {
  return [...new Set([code, `${code.slice(0, 4)}00`, `${code.slice(0, 2)}0000`])];
}

/**
 * The narrowest division that an address begins with, such as 广东省广州市天河区 or 广州市. Only whole names count,
 * because streets are named after provinces and cities too.
 */
export function divisionOfAddress(address: string): string | undefined {
  let rest = address.replace(/\s/g, '').replace(/^中国/, '');
  let code: string | undefined;
  for (const level of LEVELS) {
    // Districts share their names, so one counts only after its province or city.
    if (!code && level === LEVELS.at(-1)) break;
    const prefix = code?.replace(/(00){1,2}$/, '') ?? '';
    const named = level.find((each) => each.code.startsWith(prefix) && rest.startsWith(each.name));
    if (named) [code, rest] = [named.code, rest.slice(named.name.length)];
  }
  return code;
}

/** Refuses a code that names no division. */
export function checkDivision(code: string, field = 'regionCode'): void {
  if (isDivision(code)) return;
  throw fieldRefusal(field, 'unknownRegion', {
    zh: '没有这个行政区划代码',
    en: 'There is no such division code',
  });
}
