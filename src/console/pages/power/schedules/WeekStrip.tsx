import { Fragment, type ReactNode } from 'react';
import { MINUTES_PER_DAY } from '../../../../calendar/time-of-day';
import type { Window } from '../../../../calendar/windows';
import { EVERY_DAY, weekStretches } from '../../../../calendar/windows';
import { weekdayName } from '../../../../contract/commands/hour-words';
import { useLanguage } from '../../../kit/text';
import styles from './schedules.module.css';
import { useText } from './text';
import { useScheduleWords } from './wording';

const percent = (minutes: number): string => `${(100 * minutes) / MINUTES_PER_DAY}%`;

/** The hours in which a pile may charge: a bar for each day, or one when they are all alike. */
export function WeekStrip({ windows }: { windows: Window[] }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const hours = useScheduleWords().hours(windows);
  const isDaily = windows.every(({ weekdays }) => new Set(weekdays).size === EVERY_DAY.length);
  const stretches = [...new Map(weekStretches(windows).map((stretch) => [stretch.join(), stretch]))];
  return (
    <div className={styles.week} role="img" aria-label={t('openHours', { hours })}>
      {(isDaily ? [1] : EVERY_DAY).map((weekday) => (
        <Fragment key={weekday}>
          <div>{isDaily ? t('everyDay') : weekdayName(weekday, language)}</div>
          <div className={styles.day}>
            {/* Each day's bar draws the whole week's stretches, shifted to that day, and clips the rest. */}
            {stretches.map(([key, [from, to]]) => (
              <span
                key={key}
                style={{ left: percent(from - (weekday - 1) * MINUTES_PER_DAY), width: percent(to - from) }}
              />
            ))}
          </div>
        </Fragment>
      ))}
      <div className={styles.hours}>
        {[0, 6, 12, 18, 24].map((hour) => (
          <div key={hour}>{hour}</div>
        ))}
      </div>
    </div>
  );
}
