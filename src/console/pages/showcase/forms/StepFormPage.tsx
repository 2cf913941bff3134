import { Button, Form, Input, InputNumber, Steps } from 'antd';
import { type ReactNode, useId, useState } from 'react';
import { editSample } from '../../../../contract/showcase/samples';
import { useAction } from '../../../kit/api/hooks';
import { Facts } from '../../../kit/display/Facts';
import { FieldRow } from '../../../kit/form/EndpointForm';
import { DayPicker } from '../../../kit/pickers/DayPicker';
import { useUnsavedInput } from '../../../kit/tab';
import { Row, Specimen } from '../parts/Specimen';
import styles from './forms.module.css';
import { Stored } from './Stored';
import { useText } from './text';

type Outage = { estate?: string; day?: string; hours?: number; reason?: string };

const STEPS = ['fillIn', 'confirm', 'done'] as const;
const FRESH: Outage = { hours: 2 };

export default function StepFormPage(): ReactNode {
  const t = useText();
  const formName = useId();
  const publish = useAction(editSample);
  const [step, setStep] = useState<(typeof STEPS)[number]>('fillIn');
  const [outage, setOutage] = useState(FRESH);
  useUnsavedInput(outage !== FRESH && step !== 'done');

  function submit(): void {
    const notice = { title: t('noticeTitle', outage), description: t('noticeBody', outage) };
    publish.mutate({ ...notice, status: 'published' }, { onSuccess: () => setStep('done') });
  }

  function startAgain(): void {
    setOutage(FRESH);
    setStep('fillIn');
  }

  return (
    <Specimen title={t('notice')}>
      <div className={styles.narrow}>
        <Steps
          responsive={false}
          titlePlacement="vertical"
          current={STEPS.indexOf(step)}
          items={STEPS.map((name) => ({ title: t(name) }))}
        />
        {step === 'fillIn' && (
          <Form<Outage>
            name={formName}
            layout="vertical"
            initialValues={outage}
            onValuesChange={(_, values) => setOutage(values)}
            onFinish={() => setStep('confirm')}
          >
            <Form.Item name="estate" label={t('estate')} rules={[{ required: true, whitespace: true }, { max: 40 }]}>
              <Input />
            </Form.Item>
            <FieldRow>
              <Form.Item name="day" label={t('outageDay')} rules={[{ required: true }]}>
                <DayPicker />
              </Form.Item>
              <Form.Item name="hours" label={t('hours')} rules={[{ required: true, type: 'number', min: 1, max: 24 }]}>
                <InputNumber style={{ width: '100%' }} />
              </Form.Item>
            </FieldRow>
            <Form.Item name="reason" label={t('reason')} rules={[{ required: true, whitespace: true }, { max: 200 }]}>
              <Input.TextArea rows={3} />
            </Form.Item>
            <Button type="primary" htmlType="submit">
              {t('next')}
            </Button>
          </Form>
        )}
        {step === 'confirm' && (
          <>
            <Facts
              items={[
                [t('estate'), outage.estate],
                [t('outageDay'), outage.day],
                [t('hours'), outage.hours],
                [t('reason'), outage.reason],
              ]}
            />
            <Row>
              <Button type="primary" loading={publish.isPending} onClick={submit}>
                {t('publish')}
              </Button>
              <Button onClick={() => setStep('fillIn')}>{t('previous')}</Button>
            </Row>
          </>
        )}
        {step === 'done' && publish.data && (
          <Stored title={t('published')} id={publish.data.id} onAnother={startAgain} />
        )}
      </div>
    </Specimen>
  );
}
