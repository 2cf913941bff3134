import { Form } from 'antd';
import type { ReactNode } from 'react';
import { getTariffForPlace, type Tariff } from '../../../contract/tariffs/tariffs';
import { useApi } from '../../kit/api/hooks';
import { Field } from '../../kit/form/EndpointForm';
import type { RegionChoice } from '../../kit/pickers/RegionsPicker';
import { RegionsPicker, useRegionChoices } from '../../kit/pickers/RegionsPicker';
import { useText } from './text';

/** Says which tariff a region that was just added takes its new piles from. */
function TakingOver({ region, ownId }: { region: RegionChoice; ownId: number | undefined }): ReactNode {
  const t = useText();
  const tariff = useApi(getTariffForPlace, { regionCode: region.value }, { quiet: true }).data?.tariff;
  if (!tariff || tariff.id === ownId) return null;
  return <div>{t('takesOver', { region: region.fullName, name: tariff.name })}</div>;
}

export function RegionsField({ tariff }: { tariff: Tariff | undefined }): ReactNode {
  const t = useText();
  const { all } = useRegionChoices();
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
      <RegionsPicker placeholder={t('noRegions')} />
    </Field>
  );
}
