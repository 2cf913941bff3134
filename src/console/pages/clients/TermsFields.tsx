import { Checkbox, Input, Select } from 'antd';
import type { ReactNode } from 'react';
import { MAX_EXTRAS } from '../../../contract/clients/terms';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { RowsField } from '../../kit/form/RowsField';
import type { Values } from '../../kit/form/values';
import { yuan } from '../../kit/format';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { useText } from './text';

const NUMBERS = [
  'packageM',
  'fenPerMetre',
  'deviceYears',
  'worksYears',
  'contactHours',
  'surveyDays',
  'installDays',
] as const;

/** The fields of a client's terms, and of the general ones. */
export function TermsFields(): ReactNode {
  const t = useText();
  return (
    <>
      <FieldRow>
        {NUMBERS.map((name) => (
          <Field key={name} name={name} label={t(name)} required>
            <NumberInput {...(name === 'fenPerMetre' && { unit: yuan })} />
          </Field>
        ))}
      </FieldRow>
      <RowsField
        name="extras"
        label={t('extras')}
        most={MAX_EXTRAS}
        cells={[
          { name: 'name', title: t('extraName'), grow: 3, input: <Input /> },
          { name: 'unit', title: t('unit'), input: <Input /> },
          { name: 'priceFen', title: t('price'), grow: 1.5, input: <NumberInput unit={yuan} /> },
        ]}
      />
      <Field name="photoSlots" label={t('photoSlots')} extra={t('photoSlotsHelp')}>
        <Select mode="tags" open={false} suffixIcon={null} tokenSeparators={[',', '，', '、']} />
      </Field>
      {(['strictReview', 'stockOnly'] as const).map((name) => (
        <Field key={name} name={name} valuePropName="checked" style={{ marginBottom: 0 }}>
          <Checkbox>{t(name)}</Checkbox>
        </Field>
      ))}
    </>
  );
}

/** An emptied number would be left out and keep its old value, unseen. As no number, it is refused at its field. */
export function termsInput(values: Values): Values {
  return { ...values, ...Object.fromEntries(NUMBERS.map((name) => [name, values[name] ?? Number.NaN])) };
}
