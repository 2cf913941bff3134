import { DatePicker, Segmented, Select } from 'antd';
import dayjs from 'dayjs';
import type { ReactNode } from 'react';
import { listAreas, REGION_NAMES, REGIONS } from '../../../../contract/regions/areas';
import { MAX_DASHBOARD_DAYS } from '../../../../contract/reports/dashboard';
import { useApi } from '../../../kit/api/hooks';
import { usePlaceFilters } from '../../../kit/list/party-columns';
import { DAY_FORMAT } from '../../../kit/pickers/DayPicker';
import { useSay } from '../../../kit/text';
import { type Choice, lastDays, lengthOf } from './choice';
import styles from './dashboard.module.css';
import { useText } from './text';

const USUAL_LENGTHS = [7, 30, 90, 180];

/** The provinces as options, named in the console's language. */
export function useProvinces(): { value: string; label: string }[] {
  const say = useSay();
  const provinces = useApi(listAreas, undefined, { constant: true }).data?.list ?? [];
  return provinces.map(({ code, name, nameEn }) => ({ value: code, label: say({ zh: name, en: nameEn }) }));
}

export function ChoiceBar({ choice, choose }: { choice: Choice; choose(changes: Partial<Choice>): void }): ReactNode {
  const t = useText();
  const say = useSay();
  const provinces = useProvinces();
  const placeFilters = usePlaceFilters();

  function choosePlace(value: string | undefined): void {
    const region = REGIONS.find((each) => each === value);
    choose({ region, regionCode: region ? undefined : value });
  }

  return (
    <div className={styles.choices}>
      <Segmented
        aria-label={t('period')}
        options={USUAL_LENGTHS.map((days) => ({ value: days, label: t('days', { days }) }))}
        value={choice.to === lastDays(1).to ? lengthOf(choice) : 0}
        onChange={(days) => choose(lastDays(days))}
      />
      <DatePicker.RangePicker
        aria-label={t('period')}
        allowClear={false}
        classNames={{ popup: { root: styles.calendar } }}
        value={[dayjs(choice.from), dayjs(choice.to)]}
        disabledDate={(date, { from }) => !!from && Math.abs(date.diff(from, 'day')) >= MAX_DASHBOARD_DAYS}
        onChange={(days) => choose({ from: days?.[0]?.format(DAY_FORMAT), to: days?.[1]?.format(DAY_FORMAT) })}
      />
      <Select
        aria-label={t('region')}
        placeholder={t('everywhere')}
        allowClear
        showSearch={{ optionFilterProp: 'label' }}
        value={choice.region ?? choice.regionCode}
        onChange={choosePlace}
        options={[
          {
            label: t('regions'),
            options: REGIONS.map((region) => ({ value: region, label: say(REGION_NAMES[region]) })),
          },
          { label: t('provinces'), options: provinces },
        ]}
      />
      {placeFilters.map(
        ({ name, title, Control }) =>
          Control && (
            <Control
              key={name}
              aria-label={title}
              placeholder={title}
              value={Reflect.get(choice, name)}
              onChange={(value) => choose({ [name]: value })}
            />
          ),
      )}
    </div>
  );
}
