import { Button, Card, Checkbox, ConfigProvider, Divider, Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import { editTariff, getTariff } from '../../../contract/tariffs/tariffs';
import { call } from '../../kit/api/client';
import { useApi } from '../../kit/api/hooks';
import { useCan } from '../../kit/Can';
import { Loaded } from '../../kit/display/Loaded';
import { Page } from '../../kit/display/Page';
import { EndpointForm, Field } from '../../kit/form/EndpointForm';
import { useEndpointForm } from '../../kit/form/use-endpoint-form';
import { day } from '../../kit/format';
import { DayPicker } from '../../kit/pickers/DayPicker';
import { useTab, useTabTitle } from '../../kit/tab';
import { Calculator } from './Calculator';
import { ratesOf } from './draft';
import { DraftMisfits } from './Misfits';
import { PeriodsEditor } from './PeriodsEditor';
import { SeasonsEditor } from './SeasonsEditor';
import styles from './tariffs.module.css';
import { useText } from './text';
import { Versions } from './Versions';

const BLANK_TARIFF = { periods: [{ band: 'flat', from: '00:00', to: '24:00' }], seasons: [], effectiveOn: null };

function TariffEditor({ tariff }: { tariff?: OutputOf<typeof getTariff> }): ReactNode {
  const t = useText();
  const tab = useTab();
  const navigate = useNavigate();
  const mayEdit = useCan()(editTariff);
  useTabTitle(tariff?.name ?? { zh: useText.wording.zh.addTariff, en: useText.wording.en.addTariff });

  const form = useEndpointForm({
    endpoint: editTariff,
    record: tariff,
    reload: (id) => call(getTariff, { id }),
    initial: BLANK_TARIFF,
    toInput: (values) => ({ ...values, ...ratesOf(values) }),
    onSaved({ id }) {
      if (tariff) return;
      navigate(`/charging/tariffs/${id}`);
      tab.close();
    },
  });
  const rates = Form.useWatch(ratesOf, form.antd) ?? ratesOf(form.initialValues);

  return (
    <div className={styles.editor}>
      <Card title={tariff?.name ?? t('addTariff')}>
        <ConfigProvider componentDisabled={!mayEdit}>
          <EndpointForm form={form}>
            <Field name="name" label={t('name')}>
              <Input />
            </Field>
            <Field name="note" label={t('note')}>
              <Input.TextArea autoSize={{ minRows: 1 }} />
            </Field>
            <Field name="isDefault" valuePropName="checked">
              <Checkbox>{t('isDefaultHelp')}</Checkbox>
            </Field>
            <h2 className={styles.section}>{t('periods')}</h2>
            <PeriodsEditor />
            <h2 className={styles.section}>{t('seasons')}</h2>
            <SeasonsEditor />
            <Divider />
            {tariff && mayEdit && (
              <Field name="effectiveOn" label={t('effectiveOn')} extra={t('effectiveOnHelp')}>
                <DayPicker min={day(Date.now())} placeholder={t('atOnce')} />
              </Field>
            )}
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
        {tariff && <Versions versions={tariff.versions} />}
      </Page>
    </div>
  );
}

export default function TariffEditorPage(): ReactNode {
  const { id = '' } = useParams();
  const query = useApi(getTariff, { id }, { enabled: id !== 'new', quiet: true });
  return (
    <Page>
      {id === 'new' ? <TariffEditor /> : <Loaded query={query}>{(tariff) => <TariffEditor tariff={tariff} />}</Loaded>}
    </Page>
  );
}
