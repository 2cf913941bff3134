import { Button, Checkbox, Form, type FormRule, Input, Radio } from 'antd';
import { type ReactNode, useId, useState } from 'react';
import { editSample } from '../../../../contract/showcase/samples';
import { useAction } from '../../../kit/api/hooks';
import { Columns } from '../../../kit/display/Page';
import { FieldRow } from '../../../kit/form/EndpointForm';
import { DayPicker } from '../../../kit/pickers/DayPicker';
import { RegionPicker, useRegionName } from '../../../kit/pickers/RegionPicker';
import { useUnsavedInput } from '../../../kit/tab';
import { isAmount, isEmail, isIdCard, isPhone } from '../../../kit/validators';
import { Row, Specimen } from '../parts/Specimen';
import { Stored } from './Stored';
import { useText } from './text';
import { ValidatorBench } from './ValidatorBench';

const EXTRAS = ['post', 'canopy', 'network'] as const;

interface Application {
  name: string;
  region: string;
  day?: string;
  power: string;
  budget?: string;
  extras: (typeof EXTRAS)[number][];
  note?: string;
}

function ApplicationForm({ onStored }: { onStored(id: number): void }): ReactNode {
  const t = useText();
  const save = useAction(editSample);
  const [dirty, setDirty] = useState(false);
  useUnsavedInput(dirty);

  const passing = (check: (value: string) => boolean): FormRule => ({
    validator: (_, value) => (!value || check(value) ? Promise.resolve() : Promise.reject(new Error(t('invalid')))),
  });

  const regionName = useRegionName();

  function submit({ name, extras, ...given }: Application): void {
    const values = { ...given, region: regionName(given.region), extras: extras.map((extra) => t(extra)).join(', ') };
    const lines = (['region', 'day', 'power', 'budget', 'extras', 'note'] as const)
      .filter((field) => values[field])
      .map((field) => `${t(field)}: ${values[field]}`);
    save.mutate(
      { title: `${t('application')}: ${name}`, description: lines.join(' · ') },
      { onSuccess: ({ id }) => onStored(id) },
    );
  }

  return (
    <Form<Application>
      name={useId()}
      layout="vertical"
      autoComplete="off"
      scrollToFirstError={{ focus: true }}
      initialValues={{ power: '7 kW', extras: [] }}
      onValuesChange={() => setDirty(true)}
      onReset={() => setDirty(false)}
      onFinish={submit}
    >
      <FieldRow>
        <Form.Item
          name="name"
          label={t('name')}
          rules={[
            { required: true, whitespace: true },
            { min: 2, max: 40 },
          ]}
        >
          <Input />
        </Form.Item>
        <Form.Item name="phone" label={t('phone')} rules={[{ required: true }, passing(isPhone)]}>
          <Input inputMode="tel" />
        </Form.Item>
      </FieldRow>
      <FieldRow>
        <Form.Item name="idCard" label={t('idCard')} rules={[passing(isIdCard)]}>
          <Input />
        </Form.Item>
        <Form.Item name="email" label={t('email')} rules={[passing(isEmail)]}>
          <Input inputMode="email" />
        </Form.Item>
      </FieldRow>
      <FieldRow>
        <Form.Item name="region" label={t('region')} rules={[{ required: true }]}>
          <RegionPicker />
        </Form.Item>
        <Form.Item name="day" label={t('day')}>
          <DayPicker />
        </Form.Item>
      </FieldRow>
      <FieldRow>
        <Form.Item name="power" label={t('power')}>
          <Radio.Group optionType="button" options={['7 kW', '11 kW', '22 kW']} />
        </Form.Item>
        <Form.Item name="budget" label={t('budget')} rules={[passing(isAmount)]}>
          <Input inputMode="decimal" maxLength={10} prefix="¥" />
        </Form.Item>
      </FieldRow>
      <Form.Item name="extras" label={t('extras')}>
        <Checkbox.Group options={EXTRAS.map((value) => ({ value, label: t(value) }))} />
      </Form.Item>
      <Form.Item name="note" label={t('note')} rules={[{ max: 200 }]}>
        <Input.TextArea rows={2} />
      </Form.Item>
      <Form.Item
        name="consent"
        valuePropName="checked"
        rules={[{ required: true, type: 'enum', enum: [true], message: t('needConsent') }]}
      >
        <Checkbox>{t('consent')}</Checkbox>
      </Form.Item>
      <Row>
        <Button type="primary" htmlType="submit" loading={save.isPending}>
          {t('submit')}
        </Button>
        <Button htmlType="reset">{t('reset')}</Button>
      </Row>
    </Form>
  );
}

export default function ComprehensiveFormPage(): ReactNode {
  const t = useText();
  const [storedId, setStoredId] = useState<number>();
  return (
    <Columns>
      <Specimen title={t('application')} hint={t('applicationHint')}>
        {storedId ? (
          <Stored title={t('stored')} id={storedId} onAnother={() => setStoredId(undefined)} />
        ) : (
          <ApplicationForm onStored={setStoredId} />
        )}
      </Specimen>
      <ValidatorBench />
    </Columns>
  );
}
