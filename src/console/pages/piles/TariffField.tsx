import { Form } from 'antd';
import { type ReactNode, useEffect, useState } from 'react';
import { getTariffForPlace } from '../../../contract/tariffs/tariffs';
import { useApi } from '../../kit/api/hooks';
import { Field } from '../../kit/form/EndpointForm';
import { TariffPicker } from '../../kit/pickers/record-pickers';
import { useText } from './text';

/** A new pile's tariff. It is that of the pile's region until the user chooses one. */
export function NewPileTariffField(): ReactNode {
  const t = useText();
  const form = Form.useFormInstance();
  const [isChosen, setChosen] = useState(false);
  const regionCode = Form.useWatch<string | undefined>('regionCode');
  const offered = useApi(getTariffForPlace, { regionCode }).data?.tariff;
  useEffect(() => {
    if (!isChosen) form.setFieldValue('tariffId', offered?.id);
  }, [form, isChosen, offered?.id]);

  const help = offered === null && regionCode ? t('noRegionalTariff') : t('tariffByRegion');
  return (
    <Field name="tariffId" label={t('tariff')} extra={!isChosen && help}>
      <TariffPicker placeholder={t('noTariff')} chosenName={offered?.name} onChange={() => setChosen(true)} />
    </Field>
  );
}
