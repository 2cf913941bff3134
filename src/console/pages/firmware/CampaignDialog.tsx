import { Alert, Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { previewCampaign, startCampaign, USUAL_PACE, waveEndsOf } from '../../../contract/firmware/campaigns';
import type { FirmwareImage } from '../../../contract/firmware/images';
import { useApi } from '../../kit/api/hooks';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { count } from '../../kit/format';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { ClientPicker, useChoosesClient } from '../../kit/pickers/parties';
import { RegionPicker } from '../../kit/pickers/RegionPicker';
import { TraitPicker } from '../../kit/pickers/TraitPicker';
import { waveSizes } from './labels';
import { useText } from './text';

/** '1, 10, 100' or '1% 10% 100%' */
function wavesIn(typed: unknown): string[] {
  return String(typed ?? '')
    .normalize('NFKC')
    .split(/[\s,、;%]+/)
    .filter(Boolean);
}

/** What the campaign would do, as the form stands. */
function Preview({ imageId }: { imageId: number }): ReactNode {
  const t = useText();
  const { firmware, regionCode, clientId, waves } = Form.useWatch([]) ?? {};
  const preview = useApi(previewCampaign, { imageId, firmware, regionCode, clientId }, { keepPrevious: true }).data;
  if (!preview) return null;
  const { piles, baseUrl, loopbackOnly } = preview;
  const sizes = waveSizes(waveEndsOf(wavesIn(waves).map(Number).filter(Boolean), piles));
  const notes = [
    ...(['upToDate', 'inAnother', 'cannotFetch'] as const).map(
      (why) => preview[why] > 0 && t(why, { count: preview[why] }),
    ),
    t('baseUrl', { baseUrl }),
    loopbackOnly && t('loopback'),
  ];
  return (
    <Alert
      showIcon
      type={piles ? 'info' : 'warning'}
      title={piles ? t('preview', { piles: count(piles), sizes }) : t('noPile')}
      description={notes.filter(Boolean).join(' ')}
    />
  );
}

export function CampaignDialog({ image }: { image: FirmwareImage }): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const numberField = (name: 'maxFailedPercent' | 'returnMinutes' | 'restMinutes' | 'atOnce'): ReactNode => (
    <Field name={name} label={t(name)}>
      <NumberInput placeholder={String(USUAL_PACE[name])} />
    </Field>
  );
  return (
    <FormDialog
      title={t('startTitle', image)}
      okText={t('start')}
      width={720}
      endpoint={startCampaign}
      fixed={{ imageId: image.id }}
      initial={{ ...USUAL_PACE, waves: USUAL_PACE.waves.join(', ') }}
      toInput={(values) => ({ ...values, waves: wavesIn(values.waves) })}
      onSaved={({ id }) => navigate(`/operations/campaigns/${id}`)}
    >
      <Form.Item>
        <Preview imageId={image.id} />
      </Form.Item>
      <FieldRow>
        <Field name="firmware" label={t('fromFirmware')}>
          <TraitPicker by="firmware" model={image.model} placeholder={t('all')} />
        </Field>
        <Field name="regionCode" label={t('region')}>
          <RegionPicker placeholder={t('all')} />
        </Field>
        {useChoosesClient() && (
          <Field name="clientId" label={t('client')}>
            <ClientPicker placeholder={t('all')} />
          </Field>
        )}
      </FieldRow>
      <FieldRow>
        <Field name="waves" label={t('waves')} extra={t('wavesHelp')}>
          <Input />
        </Field>
        <Field name="windowFrom" label={t('windowFrom')}>
          <Input placeholder={USUAL_PACE.windowFrom} />
        </Field>
        <Field name="windowTo" label={t('windowTo')} extra={t('windowHelp')}>
          <Input placeholder={USUAL_PACE.windowTo} />
        </Field>
      </FieldRow>
      <FieldRow>
        {numberField('maxFailedPercent')}
        {numberField('returnMinutes')}
      </FieldRow>
      <FieldRow>
        {numberField('restMinutes')}
        {numberField('atOnce')}
      </FieldRow>
    </FormDialog>
  );
}
