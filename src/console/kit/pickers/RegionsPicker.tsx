import { TreeSelect } from 'antd';
import type { ReactNode } from 'react';
import { useMemo } from 'react';
import { listAreas } from '../../../contract/regions/areas';
import { useApi } from '../api/hooks';
import { useLanguage } from '../text';
import type { ControlProps } from './control';

interface Area {
  code: string;
  name: string;
  children?: Area[];
}

export interface RegionChoice {
  value: string;
  title: string;
  /** With the area above it, because districts share their names. */
  fullName: string;
  children: RegionChoice[];
}

/** A city that has no districts is listed among the districts again. */
function choiceOf({ code, name, children = [] }: Area, above = ''): RegionChoice {
  const below = children.filter((child) => child.code !== code).map((child) => choiceOf(child, name));
  return { value: code, title: name, fullName: `${above} ${name}`.trim(), children: below };
}

const flattened = (choices: RegionChoice[]): RegionChoice[] =>
  choices.flatMap((choice) => [choice, ...flattened(choice.children)]);

/** The regions as a tree, and as one list. */
export function useRegionChoices(): { tree: RegionChoice[]; all: RegionChoice[] } {
  const language = useLanguage();
  const { data } = useApi(listAreas, undefined, { constant: true });
  return useMemo(() => {
    const tree = data?.list.map((area) => choiceOf(language === 'en' ? { ...area, name: area.nameEn } : area)) ?? [];
    return { tree, all: flattened(tree) };
  }, [data, language]);
}

/** Picks any number of provinces, cities and districts. */
export function RegionsPicker({ value, ...control }: ControlProps<string[]>): ReactNode {
  const { tree } = useRegionChoices();
  return (
    <TreeSelect
      {...control}
      multiple
      value={value ?? []}
      loading={!tree.length}
      treeData={tree}
      treeNodeLabelProp="fullName"
      showSearch={{ treeNodeFilterProp: 'fullName' }}
    />
  );
}
