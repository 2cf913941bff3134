import { Checkbox, Form, Input, Radio, Select, Typography } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { Id } from '../../../contract/kernel/fields';
import { editOwner } from '../../../contract/owners/owners';
import { editSite, openInstallation, openMove, openRepair } from '../../../contract/work-orders/work-order-steps';
import { getWorkOrder, type WorkOrderDetail } from '../../../contract/work-orders/work-orders';
import { call } from '../../kit/api/client';
import { useCan } from '../../kit/Can';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { OverrideField } from '../../kit/form/OverrideField';
import { ClientField } from '../../kit/pickers/parties';
import { RegionPicker } from '../../kit/pickers/RegionPicker';
import { OwnerPicker } from '../../kit/pickers/record-pickers';
import { useSession } from '../../kit/session';
import { PARKING_LABELS, PART_LABELS, pathOf, useOptions } from './labels';
import { useText } from './text';

function useOpening(): { okText: string; width: number; onSaved(saved: { id: number }): void } {
  const navigate = useNavigate();
  return { okText: useText()('submit'), width: 600, onSaved: ({ id }) => void navigate(pathOf(id)) };
}

const forKnownOwner = {
  ...openInstallation,
  input: openInstallation.input?.safeExtend({ ownerId: Id }),
} as unknown as typeof openInstallation;

function ContactFields({ placeholder }: { placeholder?: string }): ReactNode {
  const t = useText();
  return (
    <FieldRow>
      <Field name="contactName" label={t('contactName')}>
        <Input placeholder={placeholder} />
      </Field>
      <Field name="phone" label={t('phone')}>
        <Input inputMode="tel" placeholder={placeholder} />
      </Field>
    </FieldRow>
  );
}

function AddressField(): ReactNode {
  return (
    <Field name="address" label={useText()('address')}>
      <Input />
    </Field>
  );
}

function DescriptionField({ label }: { label: string }): ReactNode {
  return (
    <Field name="description" label={label}>
      <Input.TextArea autoSize={{ minRows: 2, maxRows: 6 }} />
    </Field>
  );
}

function SiteFields(): ReactNode {
  const t = useText();
  return (
    <>
      <FieldRow>
        <Field name="regionCode" label={t('region')}>
          <RegionPicker />
        </Field>
        <Field name="parking" label={t('parking')}>
          <Select options={useOptions(PARKING_LABELS)} />
        </Field>
      </FieldRow>
      <AddressField />
      <Field name="hasConsent" valuePropName="checked">
        <Checkbox>{t('hasConsent')}</Checkbox>
      </Field>
      <DescriptionField label={t('description')} />
    </>
  );
}

function PileField({ pileCode }: { pileCode: string | undefined }): ReactNode {
  return (
    <Field name="pileCode" label={useText()('pileCode')} initialValue={pileCode}>
      <Input disabled={pileCode !== undefined} />
    </Field>
  );
}

function ClientFields(): ReactNode {
  const t = useText();
  const ownId = useSession(({ clientId }) => clientId);
  const hasClient = Form.useWatch('clientId') ?? ownId;
  return (
    <FieldRow>
      <ClientField hint={t('clientHint')} />
      {hasClient && (
        <Field name="orderCode" label={t('orderCode')}>
          <Input />
        </Field>
      )}
    </FieldRow>
  );
}

export function InstallationDialog(): ReactNode {
  const t = useText();
  const mayAddOwner = useCan()(editOwner);
  return (
    <FormDialog
      title={t('openInstallation')}
      endpoint={mayAddOwner ? openInstallation : forKnownOwner}
      initial={{ parking: 'underground' }}
      {...useOpening()}
    >
      <Field name="ownerId" label={t('owner')} extra={t(mayAddOwner ? 'newOwnerHelp' : 'knownOwnerHelp')}>
        <OwnerPicker />
      </Field>
      <ContactFields />
      <ClientFields />
      <FieldRow>
        <Field name="vin" label={t('vin')}>
          <Input />
        </Field>
        <Field name="plate" label={t('plate')}>
          <Input />
        </Field>
      </FieldRow>
      <Field name="skipVinCheck" valuePropName="checked">
        <Checkbox>{t('skipVinCheck')}</Checkbox>
      </Field>
      <SiteFields />
      <OverrideField name="allowRepeat">{t('allowRepeat')}</OverrideField>
    </FormDialog>
  );
}

export function MoveDialog({ pileCode }: { pileCode?: string }): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('openMove')} endpoint={openMove} initial={{ parking: 'underground' }} {...useOpening()}>
      <Typography.Paragraph type="secondary">{t('newSiteHelp')}</Typography.Paragraph>
      <PileField pileCode={pileCode} />
      <ContactFields placeholder={t('ownersOwn')} />
      <SiteFields />
    </FormDialog>
  );
}

export function CoverField(): ReactNode {
  return (
    <Field name="cover" label={useText()('faultyPart')}>
      <Radio.Group options={useOptions(PART_LABELS)} />
    </Field>
  );
}

export function RepairDialog({ pileCode }: { pileCode?: string }): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('openRepair')} endpoint={openRepair} initial={{ cover: 'device' }} {...useOpening()}>
      <PileField pileCode={pileCode} />
      <CoverField />
      <DescriptionField label={t('fault')} />
      <ContactFields placeholder={t('ownersOwn')} />
    </FormDialog>
  );
}

export function SiteDialog({ order }: { order: WorkOrderDetail }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t('site')}
      width={600}
      endpoint={editSite}
      record={order}
      reload={(id) => call(getWorkOrder, { id })}
    >
      <ContactFields />
      {order.kind === 'repair' ? (
        <>
          <AddressField />
          <DescriptionField label={t('fault')} />
        </>
      ) : (
        <SiteFields />
      )}
    </FormDialog>
  );
}
