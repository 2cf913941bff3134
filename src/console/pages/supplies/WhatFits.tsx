import { Button, Card, Flex, Typography } from 'antd';
import { type ReactNode, type Ref, useState } from 'react';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import { type Replayed, replaySupply, type SupplyDetail } from '../../../contract/supplies/supplies';
import { EndpointForm, Field, FieldRow } from '../../kit/form/EndpointForm';
import { useEndpointForm } from '../../kit/form/use-endpoint-form';
import { count, day, percentOf, roundKwh } from '../../kit/format';
import { Icon } from '../../kit/icons/Icon';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { usePrint } from '../../kit/print';
import styles from './supplies.module.css';
import { useText } from './text';

type Outcome = OutputOf<typeof replaySupply>;

function Report({ name, outcome, ref }: { name: string; outcome: Outcome; ref: Ref<HTMLElement> }): ReactNode {
  const t = useText();
  const row = (label: string, figureOf: (replayed: Replayed) => string, isVerdict?: true): ReactNode => (
    <tr data-verdict={isVerdict}>
      <th scope="row">{label}</th>
      <td>{figureOf(outcome.asItIs)}</td>
      <td>{figureOf(outcome.asAsked)}</td>
    </tr>
  );
  return (
    <article ref={ref} className={styles.report}>
      <h2>{t('report', { name })}</h2>
      {t('period', { from: day(outcome.from), to: day(outcome.to) })}
      <table>
        <thead>
          <tr>
            <td />
            <th scope="col">{t('asItIs')}</th>
            <th scope="col">{t('asAsked')}</th>
          </tr>
        </thead>
        <tbody>
          {row(t('pileCount'), ({ pileCount }) => count(pileCount))}
          {row(t('maxAmps'), ({ maxAmps }) => count(maxAmps))}
          {row(t('charges'), ({ charges }) => count(charges))}
          {row(t('wanted'), ({ wantedWh }) => roundKwh(wantedWh))}
          {row(t('delivered'), ({ deliveredWh, wantedWh }) => percentOf(deliveredWh, wantedWh), true)}
          {row(t('ready'), ({ readyCharges, charges }) => percentOf(readyCharges, charges), true)}
          {row(t('peakAmps'), ({ peakAmps }) => count(peakAmps))}
        </tbody>
      </table>
      <p>{t('method')}</p>
      <p>{t('breaker')}</p>
    </article>
  );
}

export function WhatFits({ supply: { id, name, maxAmps } }: { supply: SupplyDetail }): ReactNode {
  const t = useText();
  const [outcome, setOutcome] = useState<Outcome>();
  const [ref, print] = usePrint<HTMLElement>(t('report', { name }));
  const form = useEndpointForm({
    endpoint: replaySupply,
    fixed: { supplyId: id },
    initial: { morePiles: 10, maxAmps, days: 7 },
    announce: false,
    onSaved: setOutcome,
  });
  return (
    <Card>
      <Flex vertical gap="middle">
        <Typography.Text type="secondary">{t('whatFitsHelp')}</Typography.Text>
        <EndpointForm form={form}>
          <FieldRow>
            <Field name="morePiles" label={t('morePiles')}>
              <NumberInput />
            </Field>
            <Field name="maxAmps" label={t('maxAmps')}>
              <NumberInput />
            </Field>
            <Field name="days" label={t('replayDays')}>
              <NumberInput />
            </Field>
          </FieldRow>
          <Flex gap="small">
            <Button type="primary" loading={form.saving} onClick={form.submit}>
              {t('replay')}
            </Button>
            {outcome && (
              <Button icon={<Icon name="printer-line" />} onClick={print}>
                {t('print')}
              </Button>
            )}
          </Flex>
        </EndpointForm>
        {outcome && <Report ref={ref} name={name} outcome={outcome} />}
      </Flex>
    </Card>
  );
}
