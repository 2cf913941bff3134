import { Form, TreeSelect } from 'antd';
import { type ReactNode, useMemo } from 'react';
import { listAreas } from '../../../contract/regions/areas';
import { getTariffForPlace, type Tariff } from '../../../contract/tariffs/tariffs';
import { useApi } from '../../kit/api/hooks';
import { Field } from '../../kit/form/EndpointForm';
import { useLanguage } from '../../kit/text';
import { useText } from './text';

interface Area {
  code: string;
  name: string;
  children?: Area[];
}

interface Choice {
  value: string;
  title: string;
  /** With the area above it, because districts share their names. */
  fullName: string;
  children: Choice[];
}

/** A city that has no districts is listed among the districts again. */
function choiceOf({ code, name, children = [] }: Area, above = ''): Choice {
  const below = children.filter((child) => child.code !== code).map((child) => choiceOf(child, name));
  return { value: code, title: name, fullName: `${above} ${name}`.trim(), children: below };
}

const flattened = (choices: Choice[]): Choice[] => choices.flatMap((choice) => [choice, ...flattened(choice.children)]);

/** Says which tariff a region that was just added takes its new piles from. */
function TakingOver({ region, ownId }: { region: Choice; ownId: number | undefined }): ReactNode {
  const t = useText();
  const tariff = useApi(getTariffForPlace, { regionCode: region.value }, { quiet: true }).data?.tariff;
  if (!tariff || tariff.id === ownId) return null;
  return <div>{t('takesOver', { region: region.fullName, name: tariff.name })}</div>;
}

export function RegionsField({ tariff }: { tariff: Tariff | undefined }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const { data, isPending } = useApi(listAreas, undefined, { constant: true });
  const choices = useMemo(
    () => data?.list.map((area) => choiceOf(language === 'en' ? { ...area, name: area.nameEn } : area)) ?? [],
    [data, language],
  );
  const all = useMemo(() => flattened(choices), [choices]);
  const codes = Form.useWatch<string[] | undefined>('regionCodes') ?? [];

  const added = all.filter(({ value }) => codes.includes(value) && !tariff?.regionCodes.includes(value));
  const taken = tariff?.regions.filter(({ code, takenBy }) => takenBy && codes.includes(code));
  const help = (
    <>
      {t('regionsHelp')}
      {taken?.map(({ code, name: region, takenBy: name }) => (
        <div key={code}>{t('takenBy', { region, name })}</div>
      ))}
      {added.map((region) => (
        <TakingOver key={region.value} region={region} ownId={tariff?.id} />
      ))}
    </>
  );
  return (
    <Field name="regionCodes" label={t('regions')} extra={help}>
      <TreeSelect
        multiple
        loading={isPending}
        treeData={choices}
        treeNodeLabelProp="fullName"
        showSearch={{ treeNodeFilterProp: 'fullName' }}
        placeholder={t('noRegions')}
      />
    </Field>
  );
}
