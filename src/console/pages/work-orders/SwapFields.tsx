import { Input, Select, Typography } from 'antd';
import type { ReactNode } from 'react';
import type { Protocol } from '../../../contract/piles/piles';
import { useProtocolOptions } from '../../kit/charging/use-protocol-options';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { OverrideField } from '../../kit/form/OverrideField';
import { kwh } from '../../kit/format';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { ScanInput } from '../../kit/scan/ScanButton';
import { useText } from './swap-text';

const orNothing = (typed: unknown): unknown => typed || undefined;

/** Lets staff confirm a closing reading that is below the last one that the pile reported. */
export function OddReadingField({ at = [] }: { at?: string[] }): ReactNode {
  return <OverrideField name={[...at, 'allowOddReading']}>{useText()('allowOddReading')}</OverrideField>;
}

/** The fields of a swap, which the form's endpoint takes at the path `at`. */
export function SwapFields({ at, protocol }: { at: string[]; protocol: Protocol | null }): ReactNode {
  const t = useText();
  return (
    <>
      <Typography.Paragraph type="secondary">{t('swapHelp')}</Typography.Paragraph>
      <FieldRow>
        <Field name={[...at, 'closingWh']} label={t('oldMeter')}>
          <NumberInput unit={kwh} placeholder={t('unreadable')} />
        </Field>
        <Field name={[...at, 'openingWh']} label={t('newMeter')} required>
          <NumberInput unit={kwh} />
        </Field>
        <Field name={[...at, 'newCode']} label={t('newCode')} required={protocol === 'ykc'} normalize={orNothing}>
          <ScanInput placeholder={protocol === 'ykc' ? '' : t('unchanged')} />
        </Field>
        <Field name={[...at, 'serialNumber']} label={t('serialNumber')}>
          <Input />
        </Field>
        <Field name={[...at, 'protocol']} label={t('protocol')}>
          <Select allowClear options={useProtocolOptions()} placeholder={t('unchanged')} />
        </Field>
        <Field name={[...at, 'ratedKw']} label={t('ratedKw')} normalize={orNothing}>
          <NumberInput placeholder={t('unchanged')} />
        </Field>
      </FieldRow>
      <OddReadingField at={at} />
    </>
  );
}
