import { Alert, Flex, Form, Input, Radio, Select, Typography } from 'antd';
import type { ReactNode } from 'react';
import { MAX_EXTRAS, type Terms } from '../../../contract/clients/terms';
import {
  bindPile,
  listSupplyChoices,
  recordInstallation,
  recordSurvey,
  renewKey,
} from '../../../contract/work-orders/work-order-steps';
import { getWorkOrder, type WorkOrderDetail } from '../../../contract/work-orders/work-orders';
import { centimetres, extraCableFen, extraFen } from '../../../pricing/cable';
import { call } from '../../kit/api/client';
import { useApi } from '../../kit/api/hooks';
import { useProtocolOptions } from '../../kit/charging/use-protocol-options';
import { ConfirmDialog } from '../../kit/dialog/ConfirmDialog';
import { useDialogHost } from '../../kit/dialog/use-dialog';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { RowsField } from '../../kit/form/RowsField';
import { yuan } from '../../kit/format';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { RecordPicker } from '../../kit/pickers/RecordPicker';
import { ScanInput } from '../../kit/scan/ScanButton';
import { KeyDialog } from '../connections/access/KeyDialog';
import { SUPPLY_LABELS, useOptions } from './labels';
import { PhotoGrid, QueueNotice, useUntakenPhotos } from './Photos';
import { sendQueuedPhotos } from './photo-queue';
import { EarthField, lastReport, NoteField, type StepProps, VerdictField } from './step-parts';
import { useText } from './text';

type Chosen = { name?: string; quantity?: number }[];

const chosenExtras = ({ extras }: WorkOrderDetail): Chosen => extras.map(({ name, quantity }) => ({ name, quantity }));

/** The cable's length and the extras, with what the customer would pay for them. */
function BillFields({ terms, label }: { terms: Terms; label: string }): ReactNode {
  const t = useText();
  const { packageM, fenPerMetre, extras } = terms;
  // While it is typed, a number can be anything.
  const sane = (number: unknown): number => Math.min(Math.max(Number(number) || 0, 0), 1e6);
  const cableFen = extraCableFen(centimetres(sane(Form.useWatch('cableM'))), centimetres(packageM), fenPerMetre);
  const priceOf = (name: string | undefined): number => extras.find((extra) => extra.name === name)?.priceFen ?? 0;
  const totalFen = (Form.useWatch<Chosen>('extras') ?? []).reduce(
    (sum, row) => sum + extraFen(sane(row?.quantity), priceOf(row?.name)),
    cableFen,
  );
  const options = extras.map((extra) => ({
    value: extra.name,
    label: t('extraPrice', { ...extra, price: yuan(extra.priceFen) }),
  }));
  return (
    <>
      <Field
        name="cableM"
        label={label}
        extra={t('quoteHelp', { packageM, price: yuan(fenPerMetre), quote: yuan(cableFen) })}
      >
        <NumberInput />
      </Field>
      {extras.length > 0 && (
        <RowsField
          name="extras"
          label={t('extras')}
          most={MAX_EXTRAS}
          extra={<strong>{t('customerPays', { amount: yuan(totalFen) })}</strong>}
          cells={[
            {
              name: 'name',
              title: t('extraItem'),
              grow: 3,
              input: <Select options={options} popupMatchSelectWidth={false} />,
            },
            { name: 'quantity', title: t('quantity'), input: <NumberInput /> },
          ]}
        />
      )}
    </>
  );
}

export function SurveyDialog({ order: { id, terms } }: StepProps): ReactNode {
  const t = useText();
  const hasSupplies = !!useApi(listSupplyChoices, { workOrderId: id, pageSize: 1 }).data?.total;
  return (
    <FormDialog
      title={t('survey')}
      endpoint={recordSurvey}
      fixed={{ id }}
      initial={{ extras: [] }}
      draftKey={`survey-${id}`}
    >
      <Field name="supply" label={t('supply')}>
        <Radio.Group options={useOptions(SUPPLY_LABELS)} />
      </Field>
      {hasSupplies && (
        <Field name="supplyId" label={t('sharedSupply')} extra={t('sharedSupplyHelp')}>
          <RecordPicker
            endpoint={listSupplyChoices}
            search={(name) => ({ name, workOrderId: id })}
            nameOf={({ name, parentName }) => (parentName ? `${parentName} / ${name}` : name)}
          />
        </Field>
      )}
      <BillFields terms={terms} label={t('surveyedM')} />
      <NoteField />
    </FormDialog>
  );
}

/** What is left empty stays as the stock or the pile has it. */
function DeviceFields({ terms: { stockOnly } }: { terms: Terms }): ReactNode {
  const [t, protocols] = [useText(), useProtocolOptions()];
  return (
    <>
      <Field name="pileCode" label={t('pileCode')} extra={t(stockOnly ? 'stockOnlyHelp' : 'pileCodeHelp')} required>
        <ScanInput />
      </Field>
      {!stockOnly && (
        <FieldRow>
          <Field name="protocol" label={t('protocol')}>
            <Select allowClear options={protocols} placeholder={t('unlessKnown', { value: 'OCPP 1.6' })} />
          </Field>
          <Field name="ratedKw" label={t('ratedKw')}>
            <NumberInput placeholder={t('unlessKnown', { value: 7 })} />
          </Field>
        </FieldRow>
      )}
    </>
  );
}

/** Shows the key that saving has made, if it made one. */
function useShowKey(
  id: number,
): (result: { password?: string | undefined }, input: { pileCode?: string | undefined }) => Promise<void> {
  const { show } = useDialogHost();
  // The code is asked for, because a scanned serial number is not the pile's code.
  return async ({ password }, input) => {
    if (!password) return;
    const known = await call(getWorkOrder, { id }, { quiet: true }).catch(() => input);
    show(<KeyDialog code={known.pileCode ?? ''} password={password} />);
  };
}

export function BindDialog({ order: { id, pileCode, terms } }: StepProps): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t('bind')}
      endpoint={bindPile}
      fixed={{ id }}
      initial={{ pileCode }}
      draftKey={`bind-${id}`}
      onSaved={useShowKey(id)}
    >
      <Typography.Paragraph type="secondary">{t('bindHelp')}</Typography.Paragraph>
      <DeviceFields terms={terms} />
    </FormDialog>
  );
}

export function InstallDialog({ order }: StepProps): ReactNode {
  const t = useText();
  const { id, electricians, terms } = order;
  // Photos go on arriving while this is open.
  const latest = useApi(getWorkOrder, { id }, { quiet: true }).data ?? order;
  const missing = useUntakenPhotos(latest);
  const { cableMake, breaker, earthOhm, leakagePassed, electrician } = lastReport(order);
  const electricianId = electricians.find(
    ({ name, isCertified }) => isCertified && (name === electrician || electricians.length === 1),
  )?.id;
  const initial = {
    pileCode: order.pileCode,
    cableM: order.laidM ?? order.surveyedM,
    extras: chosenExtras(order),
    cableMake,
    breaker,
    earthOhm,
    leakagePassed,
    electricianId,
  };
  const staff = electricians.map(({ id: value, name, isCertified }) => ({
    value,
    disabled: !isCertified,
    label: isCertified ? name : t('certificateOut', { name }),
  }));
  return (
    <FormDialog
      title={t('install')}
      endpoint={recordInstallation}
      fixed={{ id }}
      initial={initial}
      draftKey={`install-${id}`}
      beforeSave={sendQueuedPhotos}
      onSaved={useShowKey(id)}
    >
      {order.missingPhotos.length > 0 && (
        <Form.Item>
          <Flex vertical gap="small">
            {missing.length > 0 && (
              <Alert type="warning" showIcon title={t('photosToTake', { total: missing.length })} />
            )}
            {latest.missingPhotos.length > missing.length && <QueueNotice />}
            <PhotoGrid order={latest} slots={order.missingPhotos} />
          </Flex>
        </Form.Item>
      )}
      {order.kind === 'install' && <DeviceFields terms={terms} />}
      <BillFields terms={terms} label={t('laidM')} />
      <FieldRow>
        <Field name="gridAccount" label={t('gridAccount')} required={order.supply === 'newMeter' && !order.gridAccount}>
          <Input placeholder={order.gridAccount ?? ''} />
        </Field>
        {staff.length > 0 && (
          <Field name="electricianId" label={t('electrician')} required>
            <Select options={staff} />
          </Field>
        )}
        {(['cableMake', 'breaker'] as const).map((name) => (
          <Field key={name} name={name} label={t(name)}>
            <Input />
          </Field>
        ))}
        <EarthField />
        <VerdictField name="leakagePassed" check="leakage" />
      </FieldRow>
      <Typography.Paragraph type="secondary">{t('measuresHelp')}</Typography.Paragraph>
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
