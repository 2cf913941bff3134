import { Button, Card, Checkbox, Flex, Form, Input, Radio, Select, Typography } from 'antd';
import { type ReactNode, useId, useState } from 'react';
import { BAND_NAMES } from '../../../contract/tariffs/band-names';
import { MAX_TIER_SEASONS, MAX_TIER_STEPS } from '../../../contract/tariffs/rates';
import { BANDS, type Band, type TierStep, type Tiers } from '../../../pricing/tariff';
import { useFault } from '../../kit/form/EndpointForm';
import { Icon } from '../../kit/icons/Icon';
import { useLanguage, useSay } from '../../kit/text';
import { useTierText } from './tier-text';
import styles from './tiers.module.css';

/** Tiers as they are typed, which is a form that the endpoints take. */
type Step = Omit<TierStep, 'aboveKwh'> & { aboveKwh: number | string };
type Draft = { cycle: Tiers['cycle']; steps: Step[]; seasons?: { months: number[]; steps: Step[] }[] | undefined };

const BLANK_STEP: Step = { aboveKwh: '', extra: '' };
const MONTHS = Array.from({ length: 12 }, (_, index) => index + 1);

/** A labelled input that shows the fault at its path. */
function Item({ path, label, children }: { path: string; label: string; children(id: string): ReactNode }): ReactNode {
  const id = useId();
  const fault = useFault(`tiers.${path}`);
  return (
    <Form.Item label={label} htmlFor={id} validateStatus={fault ? 'error' : ''} help={fault}>
      {children(id)}
    </Form.Item>
  );
}

function withBandExtra(step: Step, band: Band, typed: string): Step {
  const extras = Object.entries({ ...step.extraByBand, [band]: typed }).filter(([, extra]) => extra.trim());
  return { ...step, extraByBand: extras.length ? Object.fromEntries(extras) : undefined };
}

interface StepsProps {
  path: string;
  steps: Step[];
  isByBand: boolean;
  onChange(steps: Step[]): void;
}

function Steps({ path, steps, isByBand, onChange }: StepsProps): ReactNode {
  const t = useTierText();
  const say = useSay();
  const rows = steps.map((step, index) => {
    const name = t('tier', { tier: index + 2 });
    const field = (part: string, label: string, value: string, next: (typed: string) => Step, placeholder = '') => (
      <Item key={part} path={`${path}.${index}.${part}`} label={label}>
        {(id) => (
          <Input
            id={id}
            inputMode="decimal"
            value={value}
            placeholder={placeholder}
            onChange={({ target }) => onChange(steps.with(index, next(target.value.normalize('NFKC'))))}
          />
        )}
      </Item>
    );
    const bandField = (band: Band): ReactNode =>
      field(
        `extraByBand.${band}`,
        t('bandExtra', { band: say(BAND_NAMES[band]) }),
        step.extraByBand?.[band] ?? '',
        (typed) => withBandExtra(step, band, typed),
        step.extra,
      );
    return (
      <fieldset key={name} className={styles.step} aria-label={name}>
        <strong>{name}</strong>
        {field('aboveKwh', t('aboveKwh'), String(step.aboveKwh), (aboveKwh) => ({ ...step, aboveKwh }))}
        {field('extra', t('extra'), step.extra, (extra) => ({ ...step, extra }))}
        {steps.length > 1 && (
          <Button
            type="text"
            aria-label={t('removeStep')}
            icon={<Icon name="delete-bin-line" />}
            onClick={() => onChange(steps.toSpliced(index, 1))}
          />
        )}
        {isByBand && <div className={styles.bands}>{BANDS.map(bandField)}</div>}
      </fieldset>
    );
  });
  return (
    <div>
      {rows}
      {steps.length < MAX_TIER_STEPS && (
        <Button type="dashed" icon={<Icon name="add-line" />} onClick={() => onChange([...steps, BLANK_STEP])}>
          {t('addStep')}
        </Button>
      )}
    </div>
  );
}

function TierTables({ tiers, onChange }: { tiers: Draft; onChange(tiers: Draft): void }): ReactNode {
  const t = useTierText();
  const language = useLanguage();
  const { steps, seasons = [] } = tiers;
  const [wantsBands, setWantsBands] = useState(false);
  const isByBand = wantsBands || [tiers, ...seasons].some((each) => each.steps.some((step) => step.extraByBand));

  function setByBand(isOn: boolean): void {
    setWantsBands(isOn);
    if (isOn) return;
    const plain = (list: Step[]): Step[] => list.map(({ aboveKwh, extra }) => ({ aboveKwh, extra }));
    onChange({
      ...tiers,
      steps: plain(steps),
      seasons: seasons.map((each) => ({ ...each, steps: plain(each.steps) })),
    });
  }

  const monthOptions = MONTHS.map((value) => ({
    value,
    label: new Date(2024, value - 1).toLocaleDateString(language, { month: 'short' }),
  }));
  const seasonCards = seasons.map((season, index) => {
    const name = t('season', { number: index + 1 });
    const edit = (edited: Partial<typeof season>): void =>
      onChange({ ...tiers, seasons: seasons.with(index, { ...season, ...edited }) });
    const remove = (
      <Button
        type="link"
        size="small"
        danger
        onClick={() => onChange({ ...tiers, seasons: seasons.toSpliced(index, 1) })}
      >
        {t('removeSeason')}
      </Button>
    );
    return (
      <Card key={name} size="small" role="group" aria-label={name} title={name} extra={remove}>
        <Item path={`seasons.${index}.months`} label={t('months')}>
          {(id) => (
            <Select
              id={id}
              mode="multiple"
              showSearch={false}
              options={monthOptions}
              value={season.months}
              onChange={(months) => edit({ months: months.toSorted((a, b) => a - b) })}
            />
          )}
        </Item>
        <Steps
          path={`seasons.${index}.steps`}
          steps={season.steps}
          isByBand={isByBand}
          onChange={(list) => edit({ steps: list })}
        />
      </Card>
    );
  });

  return (
    <>
      <Typography.Text type="secondary">{t('help')}</Typography.Text>
      <Checkbox checked={isByBand} onChange={({ target }) => setByBand(target.checked)}>
        {t('byBand')}
      </Checkbox>
      {seasonCards}
      {seasons.length > 0 && <strong>{t('otherMonths')}</strong>}
      <Steps path="steps" steps={steps} isByBand={isByBand} onChange={(list) => onChange({ ...tiers, steps: list })} />
      {seasons.length < MAX_TIER_SEASONS && (
        <div>
          <Button
            type="dashed"
            icon={<Icon name="add-line" />}
            onClick={() => onChange({ ...tiers, seasons: [...seasons, { months: [], steps }] })}
          >
            {t('addSeason')}
          </Button>
        </div>
      )}
    </>
  );
}

/** The control of a form's `tiers` field. */
export function TiersEditor({
  value,
  onChange,
}: {
  value?: Draft | null;
  onChange?(tiers: Draft | null): void;
}): ReactNode {
  const t = useTierText();
  return (
    <Flex vertical gap="middle">
      <Radio.Group
        aria-label={t('tiers')}
        name={useId()}
        options={(['none', 'month', 'year'] as const).map((cycle) => ({ value: cycle, label: t(cycle) }))}
        value={value?.cycle ?? 'none'}
        onChange={({ target: { value: cycle } }) =>
          onChange?.(cycle === 'none' ? null : { steps: [BLANK_STEP], ...value, cycle })
        }
      />
      {value && <TierTables tiers={value} onChange={(tiers) => onChange?.(tiers)} />}
    </Flex>
  );
}
