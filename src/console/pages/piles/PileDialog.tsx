import { Checkbox, Form, Input, Select } from 'antd';
import type { ReactNode } from 'react';
import { getPileAccess } from '../../../contract/connections/connections';
import { SAFE_PILE_KEY_LENGTH } from '../../../contract/kernel/formats';
import type { Owner } from '../../../contract/owners/owners';
import { editPile, getPile, type Pile } from '../../../contract/piles/piles';
import { getTariffForPlace } from '../../../contract/tariffs/tariffs';
import { call } from '../../kit/api/client';
import { useApi } from '../../kit/api/hooks';
import { useCan } from '../../kit/Can';
import { PROTOCOL_LABELS } from '../../kit/charging/labels';
import { useDialogHost } from '../../kit/dialog/use-dialog';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { DayPicker } from '../../kit/pickers/DayPicker';
import { DepartmentField } from '../../kit/pickers/DepartmentField';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { ClientField } from '../../kit/pickers/parties';
import { RegionPicker } from '../../kit/pickers/RegionPicker';
import { OwnerPicker, TariffPicker } from '../../kit/pickers/record-pickers';
import { useSay } from '../../kit/text';
import { AccessDialog } from '../connections/access/AccessDialog';
import { NewPileTariffField } from './TariffField';
import { useText } from './text';

/** The usual home charger: single phase, 32 A. */
const USUAL_KW = 7;

function KeyField(): ReactNode {
  const t = useText();
  const { length } = Form.useWatch<string | undefined>('password') ?? '';
  // A YKC pile has no key.
  if (Form.useWatch('protocol') === 'ykc') return null;
  return (
    <Field name="password" label={t('key')} extra={length > 0 && length < SAFE_PILE_KEY_LENGTH && t('keyShort')}>
      <Input placeholder={t('keyHelp')} />
    </Field>
  );
}

export function PileDialog({ pile, owner }: { pile?: Pile | undefined; owner?: Owner | undefined }): ReactNode {
  const t = useText();
  const say = useSay();
  const { show } = useDialogHost();
  const access = useApi(getPileAccess);
  const offered = useApi(getTariffForPlace, {}, { enabled: useCan()(getTariffForPlace) && !pile });
  // A form reads its initial values only once, so wait until the defaults have loaded.
  if (access.isLoading || (offered.isEnabled && !offered.isFetchedAfterMount && offered.isFetching)) return null;

  const protocols = [...new Set([...(access.data?.protocols ?? []), ...(pile ? [pile.protocol] : [])])];
  return (
    <FormDialog
      title={t(pile ? 'editPile' : 'addPile')}
      width={640}
      endpoint={editPile}
      record={pile}
      reload={(id) => call(getPile, { id })}
      initial={{
        protocol: protocols[0],
        ratedKw: USUAL_KW,
        plugAndCharge: true,
        ownerId: owner?.id,
        departmentId: owner?.departmentId,
        clientId: owner?.clientId,
      }}
      onSaved={({ id, password }, input) =>
        // A pile that leaves YKC gets its first key too.
        (password || !pile) && show(<AccessDialog pileId={id} pileKey={password ?? input.password} />)
      }
    >
      <FieldRow>
        <Field name="code" label={t('code')} extra={t(pile ? 'codeChangeHelp' : 'codeHelp')}>
          <Input />
        </Field>
        <Field name="name" label={t('name')}>
          <Input />
        </Field>
      </FieldRow>
      <FieldRow>
        <Field name="protocol" label={t('protocol')}>
          <Select options={protocols.map((value) => ({ value, label: say(PROTOCOL_LABELS[value]) }))} />
        </Field>
        <Field name="ratedKw" label={t('ratedKw')} extra={pile && t('ratedKwHelp')}>
          <NumberInput />
        </Field>
      </FieldRow>
      <FieldRow>
        <Field name="ownerId" label={t('owner')}>
          <OwnerPicker placeholder={t('ownerSearch')} chosenName={pile?.ownerName ?? owner?.name} />
        </Field>
        {pile && (
          <Field name="tariffId" label={t('tariff')}>
            <TariffPicker placeholder={t('noTariff')} chosenName={pile.tariffName} />
          </Field>
        )}
        {offered.isEnabled && <NewPileTariffField />}
      </FieldRow>
      <FieldRow>
        <Field name="regionCode" label={t('region')}>
          <RegionPicker />
        </Field>
        <Field name="installedOn" label={t('installedOn')}>
          <DayPicker />
        </Field>
      </FieldRow>
      <FieldRow>
        <Field name="address" label={t('address')} extra={pile?.address && t('addressMasked')}>
          <Input />
        </Field>
        {!pile && <KeyField />}
      </FieldRow>
      {pile && (
        <FieldRow>
          <Field name="simExpiresOn" label={t('simExpiresOn')}>
            <DayPicker />
          </Field>
          <Field name="meterExpiresOn" label={t('meterExpiresOn')}>
            <DayPicker />
          </Field>
        </FieldRow>
      )}
      <DepartmentField />
      <ClientField />
      <Field name="plugAndCharge" valuePropName="checked" style={{ marginBottom: 0 }}>
        <Checkbox>{t('plugAndChargeHelp')}</Checkbox>
      </Field>
      <Field name="clockIsUtc" valuePropName="checked" style={{ marginBottom: 0 }}>
        <Checkbox>{t('clockIsUtcHelp')}</Checkbox>
      </Field>
    </FormDialog>
  );
}
