import { Alert, Card, Flex, Form, Input, Typography } from 'antd';
import { type ReactNode, useId, useState } from 'react';
import { fieldFaults } from '../../../contract/kernel/field-faults';
import { tryTariff } from '../../../contract/tariffs/tariffs';
import type { Rates } from '../../../pricing/tariff';
import { useApi } from '../../kit/api/hooks';
import { BillLines } from '../../kit/charging/BillLines';
import { day } from '../../kit/format';
import { DayPicker } from '../../kit/pickers/DayPicker';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { useSay } from '../../kit/text';
import styles from './tariffs.module.css';
import { useText } from './text';
import { useTierText } from './tier-text';

const LONGEST_HOURS = 72;

/** Prices a steady charge under the prices in the editor, saved or not. */
export function Calculator({ rates }: { rates: Rates }): ReactNode {
  const t = useText();
  const tierText = useTierText();
  const say = useSay();
  const [charge, setCharge] = useState({ day: day(Date.now()), start: '19:30', hours: 6, powerKw: 7, usedKwh: 0 });

  const { hours, start, ...rest } = charge;
  const input = { ...rates, ...rest, start: start.normalize('NFKC').padStart(5, '0'), minutes: Math.round(hours * 60) };
  const checked = tryTariff.input?.safeParse(input);
  const faults = fieldFaults(checked?.error?.issues ?? [], input);
  const bill = useApi(tryTariff, input, { enabled: checked?.success, keepPrevious: true, quiet: true });

  const complain = (words: string | undefined): object => (words ? { validateStatus: 'error', help: words } : {});
  return (
    <Card role="region" aria-label={t('calculator')} title={t('calculator')}>
      <Form
        name={useId()}
        layout="vertical"
        className={styles.charge}
        initialValues={charge}
        onValuesChange={(changed) => setCharge((before) => ({ ...before, ...changed }))}
      >
        <Form.Item name="day" label={t('chargeDay')} {...complain(faults.day && say(faults.day))}>
          <DayPicker />
        </Form.Item>
        <Form.Item name="start" label={t('chargeStart')} {...complain(faults.start && t('badStart'))}>
          <Input />
        </Form.Item>
        <Form.Item
          name="hours"
          label={t('chargeHours')}
          {...complain(faults.minutes && t('badHours', { most: LONGEST_HOURS }))}
        >
          <NumberInput />
        </Form.Item>
        <Form.Item name="powerKw" label={t('chargePower')} {...complain(faults.powerKw && say(faults.powerKw))}>
          <NumberInput />
        </Form.Item>
        {rates.tiers && (
          <Form.Item
            name="usedKwh"
            label={tierText(rates.tiers.cycle === 'year' ? 'usedYear' : 'usedMonth')}
            {...complain(faults.usedKwh && say(faults.usedKwh))}
          >
            <NumberInput />
          </Form.Item>
        )}
      </Form>
      <Flex vertical gap="small">
        {bill.error && <Alert type="error" showIcon title={bill.error.message} />}
        {checked?.success && bill.data && <BillLines lines={bill.data.lines} />}
        <Typography.Text type="secondary">{t(checked?.success ? 'calculatorHelp' : 'calculatorWaits')}</Typography.Text>
      </Flex>
    </Card>
  );
}
