import { Cascader } from 'antd';
import { type ReactNode, useMemo } from 'react';
import { listAreas } from '../../../contract/regions/areas';
import { useApi } from '../api/hooks';
import { useLanguage } from '../text';
import type { ControlProps } from './control';

interface Area {
  name: string;
  code: string;
  children?: Area[];
}

/** From a province down to the given area. */
function pathTo(code: string, areas: Area[]): Area[] | undefined {
  for (const area of areas) {
    const below = area.code === code ? [] : pathTo(code, area.children ?? []);
    if (below) return [area, ...below];
  }
  return undefined;
}

/** Gives the name of what a `RegionPicker` has picked. */
export function useRegionName(): (code: string) => string {
  const { data } = useApi(listAreas, undefined, { constant: true });
  return (code) => [...new Set(pathTo(code, data?.list ?? [])?.map(({ name }) => name))].join(' ') || code;
}

/** Picks a province, a city or a district, as its six-digit code. */
export function RegionPicker({ value, onChange, ...control }: ControlProps<string>): ReactNode {
  const language = useLanguage();
  const { data, isPending } = useApi(listAreas, undefined, { constant: true });
  const provinces = useMemo<Area[]>(
    () => data?.list.map((province) => (language === 'en' ? { ...province, name: province.nameEn } : province)) ?? [],
    [data, language],
  );
  return (
    <Cascader
      {...control}
      changeOnSelect
      showSearch
      loading={isPending}
      options={provinces}
      fieldNames={{ label: 'name', value: 'code' }}
      // Until the names arrive there is only a bare code to show.
      value={value && !isPending ? (pathTo(value, provinces)?.map(({ code }) => code) ?? [value]) : undefined}
      onChange={(path?: (string | number | null)[]) => onChange?.(path?.at(-1)?.toString())}
    />
  );
}
