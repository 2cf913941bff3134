import { Form, Input, Radio, Select } from 'antd';
import type { ReactNode } from 'react';
import {
  recordAcceptance,
  recordInstallation,
  recordSurvey,
  renewKey,
} from '../../../contract/work-orders/work-order-steps';
import { getWorkRules } from '../../../contract/work-orders/work-orders';
import { MAX_EARTH_OHM } from '../../../contract/work-orders/work-steps';
import { centimetres, extraCableFen } from '../../../pricing/cable';
import { useApi } from '../../kit/api/hooks';
import { ConfirmDialog } from '../../kit/dialog/ConfirmDialog';
import { useDialogHost } from '../../kit/dialog/use-dialog';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { kwh, yuan } from '../../kit/format';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { useSay } from '../../kit/text';
import { KeyDialog } from '../connections/access/KeyDialog';
import { CHECK_LABELS, SUPPLY_LABELS, useOptions } from './labels';
import { OddReadingField, useProtocolOptions } from './SwapFields';
import { NoteField, type StepProps } from './step-parts';
import { useText } from './text';

function QuotePreview(): ReactNode {
  const t = useText();
  const cableM: number | null | undefined = Form.useWatch('cableM');
  const { data: rules } = useApi(getWorkRules);
  if (!rules) return null;
  const { packageM, fenPerMetre } = rules;
  const quoteFen = extraCableFen(centimetres(Math.min(cableM ?? 0, 1e6)), centimetres(packageM), fenPerMetre);
  return t('quoteHelp', { packageM, price: yuan(fenPerMetre), quote: yuan(quoteFen) });
}

export function SurveyDialog({ order: { id } }: StepProps): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('survey')} endpoint={recordSurvey} fixed={{ id }}>
      <Field name="supply" label={t('supply')}>
        <Radio.Group options={useOptions(SUPPLY_LABELS)} />
      </Field>
      <Field name="cableM" label={t('surveyedM')} extra={<QuotePreview />}>
        <NumberInput />
      </Field>
      <NoteField />
    </FormDialog>
  );
}

export function InstallDialog({ order }: StepProps): ReactNode {
  const t = useText();
  const { show } = useDialogHost();
  const protocols = useProtocolOptions();
  return (
    <FormDialog
      title={t('install')}
      endpoint={recordInstallation}
      fixed={{ id: order.id }}
      initial={{
        pileCode: order.pileCode,
        protocol: order.protocol,
        ratedKw: order.ratedKw,
        cableM: order.laidM ?? order.surveyedM,
      }}
      onSaved={({ password }, { pileCode = '' }) =>
        password && show(<KeyDialog code={pileCode.normalize('NFKC').trim()} password={password} />)
      }
    >
      {order.kind === 'install' && (
        <>
          <Field name="pileCode" label={t('pileCode')} extra={t('pileCodeHelp')} required>
            <Input autoCapitalize="characters" />
          </Field>
          <FieldRow>
            <Field name="protocol" label={t('protocol')}>
              <Select allowClear options={protocols} placeholder={t('unlessKnown', { value: 'OCPP 1.6' })} />
            </Field>
            <Field name="ratedKw" label={t('ratedKw')}>
              <NumberInput placeholder={t('unlessKnown', { value: 7 })} />
            </Field>
          </FieldRow>
        </>
      )}
      <FieldRow>
        <Field name="gridAccount" label={t('gridAccount')} required={order.supply === 'newMeter' && !order.gridAccount}>
          <Input placeholder={order.gridAccount ?? ''} />
        </Field>
        <Field name="cableM" label={t('laidM')}>
          <NumberInput />
        </Field>
      </FieldRow>
      <NoteField />
    </FormDialog>
  );
}

export function AcceptDialog({ order: { id, kind, pileOnline } }: StepProps): ReactNode {
  const t = useText();
  const say = useSay();
  const verdicts = [true, false].map((value) => ({ value, label: t(value ? 'passed' : 'failed') }));
  return (
    <FormDialog title={t('accept')} endpoint={recordAcceptance} fixed={{ id }}>
      <Field name="earthOhm" label={t('earthOhm')} extra={t('earthHelp', { most: MAX_EARTH_OHM })}>
        <NumberInput />
      </Field>
      <FieldRow>
        <Field name="leakagePassed" label={say(CHECK_LABELS.leakage)}>
          <Radio.Group aria-label={say(CHECK_LABELS.leakage)} options={verdicts} />
        </Field>
        <Field name="trialPassed" label={say(CHECK_LABELS.trial)} extra={t(pileOnline ? 'pileOnline' : 'pileOffline')}>
          <Radio.Group aria-label={say(CHECK_LABELS.trial)} options={verdicts} />
        </Field>
      </FieldRow>
      {kind === 'move' && (
        <Field name="closingWh" label={t('closingKwh')}>
          <NumberInput unit={kwh} />
        </Field>
      )}
      {kind === 'move' && <OddReadingField />}
      <NoteField />
    </FormDialog>
  );
}

export function RenewKeyDialog({ order: { id, pileCode } }: StepProps): ReactNode {
  const t = useText();
  const { show } = useDialogHost();
  return (
    <ConfirmDialog
      endpoint={renewKey}
      input={{ id }}
      okText={t('renewKey')}
      onDone={({ password }) => show(<KeyDialog code={pileCode ?? ''} password={password} />)}
    >
      {t('renewKeyAsk', { code: pileCode })}
    </ConfirmDialog>
  );
}
