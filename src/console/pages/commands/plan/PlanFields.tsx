import { Button, Checkbox, Form, Input, Radio } from 'antd';
import type { ReactNode } from 'react';
import type { Window } from '../../../../calendar/windows';
import { EVERY_DAY } from '../../../../calendar/windows';
import { weekdayName } from '../../../../contract/commands/hour-words';
import { MAX_WINDOWS, type SchedulePlan } from '../../../../contract/commands/schedule-plan';
import { Field, FieldRow } from '../../../kit/form/EndpointForm';
import { Icon } from '../../../kit/icons/Icon';
import { NumberInput } from '../../../kit/pickers/NumberInput';
import { useLanguage } from '../../../kit/text';
import styles from './plan.module.css';
import { useText } from './text';

const KINDS = ['valley', 'target', 'weekly', 'limit'] as const;
const NIGHTS: Window = { weekdays: EVERY_DAY, from: '23:00', to: '07:00' };

const USUAL_TARGET = { weekdays: EVERY_DAY, pluggedInBy: '22:00', readyBy: '07:00' };

/** A form's starting values, which are ready for any kind that the user turns to. */
export function initialPlan(plan: Pick<SchedulePlan, 'kind'>, windows: Window[] = []): object {
  return { windows: windows.length ? windows : [NIGHTS], ...USUAL_TARGET, ...plan };
}

function WindowFields({ at }: { at: string[] }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const pathOf = (index: number, part: string): string => [...at, 'windows', index, part].join('.');
  return (
    <Form.List name={[...at, 'windows']}>
      {(rows, { add, remove }) => (
        <Form.Item>
          {rows.map(({ key, name: index }) => (
            <fieldset key={key} className={styles.window} aria-label={t('window', { number: index + 1 })}>
              <Field name={[index, 'weekdays']} path={pathOf(index, 'weekdays')}>
                <Checkbox.Group
                  aria-label={t('weekdays')}
                  options={EVERY_DAY.map((value) => ({ value, label: weekdayName(value, language) }))}
                />
              </Field>
              <div className={styles.times}>
                {(['from', 'to'] as const).map((part) => (
                  <Field
                    key={part}
                    name={[index, part]}
                    path={pathOf(index, part)}
                    normalize={(typed: string) => typed.normalize('NFKC').trim()}
                  >
                    <Input aria-label={t(part)} prefix={t(part)} placeholder={NIGHTS[part]} />
                  </Field>
                ))}
                <Button
                  type="text"
                  aria-label={t('removeWindow')}
                  icon={<Icon name="delete-bin-line" />}
                  disabled={rows.length === 1}
                  onClick={() => remove(index)}
                />
              </div>
            </fieldset>
          ))}
          <Button
            type="dashed"
            icon={<Icon name="add-line" />}
            disabled={rows.length >= MAX_WINDOWS}
            onClick={() => add({ weekdays: [6, 7] })}
          >
            {t('addWindow')}
          </Button>
        </Form.Item>
      )}
    </Form.List>
  );
}

function TargetFields({ at }: { at: string[] }): ReactNode {
  const t = useText();
  const language = useLanguage();
  return (
    <>
      <FieldRow>
        <Field name={[...at, 'energyKwh']} label={t('energyKwh')} required>
          <NumberInput />
        </Field>
        {(['pluggedInBy', 'readyBy'] as const).map((part) => (
          <Field
            key={part}
            name={[...at, part]}
            label={t(part)}
            required
            normalize={(typed: string) => typed.normalize('NFKC').trim()}
          >
            <Input placeholder={USUAL_TARGET[part]} />
          </Field>
        ))}
      </FieldRow>
      <Field name={[...at, 'weekdays']} label={t('readyOn')} required>
        <Checkbox.Group
          aria-label={t('readyOn')}
          options={EVERY_DAY.map((value) => ({ value, label: weekdayName(value, language) }))}
        />
      </Field>
    </>
  );
}

/** The fields of a plan, which the form's endpoint takes at the path `at`. */
export function PlanFields({ at }: { at: string[] }): ReactNode {
  const t = useText();
  const form = Form.useFormInstance();
  const kind: SchedulePlan['kind'] = Form.useWatch([...at, 'kind']) ?? form.getFieldValue([...at, 'kind']) ?? 'valley';
  return (
    <>
      <Field name={[...at, 'kind']} label={t('kind')} extra={t(`${kind}Help`)}>
        <Radio.Group options={KINDS.map((value) => ({ value, label: t(value) }))} />
      </Field>
      {kind === 'weekly' && <WindowFields at={at} />}
      {kind === 'target' && <TargetFields at={at} />}
      <Field name={[...at, 'limitKw']} label={t('limitKw')} required={kind === 'limit'}>
        <NumberInput placeholder={kind === 'limit' ? '' : t('fullPower')} />
      </Field>
    </>
  );
}
