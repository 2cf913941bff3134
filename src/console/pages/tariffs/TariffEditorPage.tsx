import { Alert, Button, Card, Checkbox, ConfigProvider, Divider, Form, Input } from 'antd';
import { type ReactNode, useState } from 'react';
import { useNavigate, useParams } from 'react-router';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import type { Text } from '../../../contract/kernel/text';
import { describeChanges } from '../../../contract/tariffs/rate-changes';
import { editTariff, getTariff, type TariffVersion } from '../../../contract/tariffs/tariffs';
import { mergeRates } from '../../../pricing/merge-rates';
import type { Rates } from '../../../pricing/tariff';
import { ratesAt } from '../../../pricing/timeline';
import { call } from '../../kit/api/client';
import { useApi } from '../../kit/api/hooks';
import { useCan } from '../../kit/Can';
import { Loaded } from '../../kit/display/Loaded';
import { Page } from '../../kit/display/Page';
import { EndpointForm, Field } from '../../kit/form/EndpointForm';
import { useEndpointForm } from '../../kit/form/use-endpoint-form';
import type { Values } from '../../kit/form/values';
import { day } from '../../kit/format';
import { DayPicker } from '../../kit/pickers/DayPicker';
import { useTab, useTabTitle } from '../../kit/tab';
import { Calculator } from './Calculator';
import { ChangeList, EditEffect } from './Changes';
import { checkedRates, priceFields, ratesOf } from './draft';
import { DraftMisfits } from './Misfits';
import { RatesFields } from './RatesFields';
import { RegionsField } from './RegionsField';
import styles from './tariffs.module.css';
import { useText } from './text';
import { beginningOf, timelineOf } from './timeline';
import { Versions } from './Versions';

type Detail = OutputOf<typeof getTariff>;

const BLANK_TARIFF = { periods: [{ band: 'flat', from: '00:00', to: '24:00' }], seasons: [], regionCodes: [] };

/** The form's record. It has no prices: the editor merges those itself, one by one. */
function withoutPrices({ id, version, name, note, isDefault, regionCodes }: Detail) {
  return { id, version, name, note, isDefault, regionCodes };
}

/** A field that is sent and not shown. */
const Unseen = (): null => null;

function TariffEditor({ tariff, copyOf }: { tariff?: Detail; copyOf?: Detail }): ReactNode {
  const t = useText();
  const tab = useTab();
  const navigate = useNavigate();
  const mayEdit = useCan()(editTariff);
  const [overruled, setOverruled] = useState<Text[]>([]);
  useTabTitle(tariff?.name ?? { zh: useText.wording.zh.addTariff, en: useText.wording.en.addTariff });

  const copied = copyOf && { ...priceFields(copyOf), name: t('copyName', { name: copyOf.name.slice(0, 50) }) };
  const initial: Values = tariff ? { ...priceFields(tariff), effectiveOn: null } : { ...BLANK_TARIFF, ...copied };
  const form = useEndpointForm({
    endpoint: editTariff,
    record: tariff && withoutPrices(tariff),
    async reload(id) {
      const newer = await call(getTariff, { id });
      setOverruled(rebasePrices(newer.versions, form.antd.getFieldValue('effectiveOn'), 'stored'));
      return withoutPrices(newer);
    },
    initial,
    toInput: (values) => ({ ...values, ...ratesOf(values) }),
    onSaved({ id }) {
      setOverruled([]);
      if (tariff) return;
      navigate(`/charging/tariffs/${id}`);
      tab.close();
    },
  });
  const rates = Form.useWatch(ratesOf, form.antd) ?? ratesOf(form.initialValues);

  /** Shows a day's stored prices with the user's changes on top. Returns those changes that gave way. */
  function rebasePrices(
    versions: TariffVersion[],
    effectiveOn: string | undefined,
    winner: 'typed' | 'stored',
  ): Text[] {
    const values = form.antd.getFieldsValue();
    const [basedOn, typed] = [values.basedOn as Rates, checkedRates(values)];
    // Unfinished prices stay as they are typed. The server merges them alike once they are saved.
    if (!typed) return [];
    const stored = ratesAt(timelineOf(versions), beginningOf(versions, effectiveOn));
    const merged = { typed: mergeRates(basedOn, typed, stored), stored: mergeRates(basedOn, stored, typed) };
    form.antd.setFields(Object.entries(priceFields(merged[winner], stored)).map(([name, value]) => ({ name, value })));
    return describeChanges(merged[winner], merged.typed);
  }

  function editScheduled({ effectiveFrom }: TariffVersion): void {
    form.antd.setFieldValue('effectiveOn', day(effectiveFrom));
    rebasePrices(tariff?.versions ?? [], day(effectiveFrom), 'typed');
    form.antd.scrollToField('effectiveOn', { block: 'center' });
  }

  return (
    <div className={styles.editor}>
      <Card title={tariff?.name ?? t('addTariff')}>
        <ConfigProvider componentDisabled={!mayEdit}>
          <EndpointForm form={form}>
            {copyOf && <Alert type="info" showIcon className={styles.notice} title={t('copyHelp', copyOf)} />}
            {overruled.length > 0 && (
              <Alert
                type="warning"
                showIcon
                className={styles.notice}
                title={t('overruled')}
                description={<ChangeList changes={overruled} />}
              />
            )}
            <Field name="name" label={t('name')}>
              <Input />
            </Field>
            <Field name="note" label={t('note')}>
              <Input.TextArea autoSize={{ minRows: 1 }} />
            </Field>
            <RegionsField tariff={tariff} />
            <Field name="isDefault" valuePropName="checked">
              <Checkbox>{t('isDefaultHelp')}</Checkbox>
            </Field>
            {tariff && mayEdit && (
              <>
                <Field name="effectiveOn" label={t('effectiveOn')} extra={t('effectiveOnHelp')}>
                  <DayPicker
                    min={day(Date.now())}
                    placeholder={t('atOnce')}
                    onChange={(picked) => rebasePrices(tariff.versions, picked, 'typed')}
                  />
                </Field>
                <Form.Item name="basedOn" noStyle>
                  <Unseen />
                </Form.Item>
              </>
            )}
            <RatesFields />
            <Divider />
            {tariff && <EditEffect versions={tariff.versions} />}
            {mayEdit && (
              <Button type="primary" htmlType="submit" loading={form.saving}>
                {t('save')}
              </Button>
            )}
          </EndpointForm>
        </ConfigProvider>
      </Card>
      <Page>
        <DraftMisfits rates={rates} />
        <Calculator rates={rates} />
        {tariff && <Versions tariffId={tariff.id} versions={tariff.versions} onEdit={editScheduled} />}
      </Page>
    </div>
  );
}

/** The id `new` opens an empty editor, and `copy-7` one that is filled in from tariff 7. */
export default function TariffEditorPage(): ReactNode {
  const { id = '' } = useParams();
  const storedId = id.replace(/^copy-/, '');
  const query = useApi(getTariff, { id: storedId }, { enabled: id !== 'new', quiet: true });
  const editor = (stored: Detail): ReactNode =>
    id === storedId ? <TariffEditor tariff={stored} /> : <TariffEditor copyOf={stored} />;
  return <Page>{id === 'new' ? <TariffEditor /> : <Loaded query={query}>{editor}</Loaded>}</Page>;
}
