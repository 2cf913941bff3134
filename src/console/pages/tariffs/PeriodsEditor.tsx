import { Alert, Button, Flex, Form, Input, Select } from 'antd';
import type { ReactNode } from 'react';
import { BAND_NAMES } from '../../../contract/tariffs/band-names';
import { describeCoverage } from '../../../contract/tariffs/rates';
import { BANDS, coverageFaults, type Period } from '../../../pricing/tariff';
import { BandTag } from '../../kit/charging/bands';
import { Field, useFault } from '../../kit/form/EndpointForm';
import { Icon } from '../../kit/icons/Icon';
import { useSay } from '../../kit/text';
import { DayStrip } from './DayStrip';
import { readablePeriods } from './draft';
import styles from './tariffs.module.css';
import { useText } from './text';

const TYPED_PARTS = [
  { part: 'from', placeholder: '07:00' },
  { part: 'to', placeholder: '17:00' },
  { part: 'price', placeholder: '' },
  { part: 'serviceFee', placeholder: '0' },
] as const;

/** The periods of an ordinary day, or of the season with the given index. */
export function PeriodsEditor({ season }: { season?: number }): ReactNode {
  const t = useText();
  const say = useSay();
  const fullName = season === undefined ? ['periods'] : ['seasons', season, 'periods'];
  const path = fullName.join('.');
  const periods = readablePeriods(Form.useWatch<Partial<Period>[] | undefined>(fullName));
  const coverage = coverageFaults(periods);
  const refused = useFault(path);
  const complaint = coverage.length ? say(describeCoverage(coverage)) : refused;
  const gap = coverage.find(({ kind }) => kind === 'gap');

  return (
    <Flex vertical gap="small">
      <DayStrip periods={periods} />
      {/* antd names a nested list relative to its parent list. */}
      <Form.List name={season === undefined ? 'periods' : [season, 'periods']}>
        {(rows, { add, remove }) => (
          <div>
            <div className={`${styles.period} ${styles.periodHead}`} aria-hidden>
              <span>{t('band')}</span>
              {TYPED_PARTS.map(({ part }) => (
                <span key={part}>{t(part)}</span>
              ))}
            </div>
            {rows.map(({ key, name: index }) => (
              <fieldset key={key} className={styles.period} aria-label={t('periodNumber', { number: index + 1 })}>
                <Field name={[index, 'band']} path={`${path}.${index}.band`} label={t('band')}>
                  <Select
                    aria-label={t('band')}
                    popupMatchSelectWidth={false}
                    options={BANDS.map((value) => ({
                      value,
                      title: say(BAND_NAMES[value]),
                      label: <BandTag band={value} />,
                    }))}
                  />
                </Field>
                {TYPED_PARTS.map(({ part, placeholder }) => (
                  <Field key={part} name={[index, part]} path={`${path}.${index}.${part}`} label={t(part)}>
                    <Input aria-label={t(part)} placeholder={placeholder} />
                  </Field>
                ))}
                <Button
                  type="text"
                  aria-label={t('removePeriod')}
                  icon={<Icon name="delete-bin-line" />}
                  onClick={() => remove(index)}
                />
              </fieldset>
            ))}
            <Button
              type="dashed"
              icon={<Icon name="add-line" />}
              onClick={() => add({ band: 'flat', from: gap?.from, to: gap?.to })}
            >
              {gap ? t('fillGap', { from: gap.from, to: gap.to }) : t('addPeriod')}
            </Button>
          </div>
        )}
      </Form.List>
      {complaint && <Alert type="error" showIcon title={complaint} />}
    </Flex>
  );
}
