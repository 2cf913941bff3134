import type { CSSProperties, ReactNode } from 'react';
import { MINUTES_PER_DAY, minuteOf } from '../../../calendar/time-of-day';
import { BAND_NAMES } from '../../../contract/tariffs/band-names';
import { coverageFaults, type Period, stretchesOf } from '../../../pricing/tariff';
import { BAND_COLOURS } from '../../kit/charging/bands';
import { useSay } from '../../kit/text';
import styles from './tariffs.module.css';
import { useText } from './text';

const HOUR_MARKS = [0, 3, 6, 9, 12, 15, 18, 21, 24];

function across(fromMinute: number, toMinute: number): CSSProperties {
  const percent = (minutes: number): string => `${(100 * minutes) / MINUTES_PER_DAY}%`;
  return { left: percent(fromMinute), width: percent(toMinute - fromMinute) };
}

/** A day's periods as coloured stretches, with any gap or overlap hatched. */
export function DayStrip({ periods, compact }: { periods: Period[]; compact?: boolean }): ReactNode {
  const t = useText();
  const say = useSay();
  const describe = ({ band, from, to, price }: Period): string => `${say(BAND_NAMES[band])} ${from}-${to} ${price}`;
  return (
    <div
      role="img"
      aria-label={t('strip', { periods: periods.map(describe).join('; ') })}
      className={compact ? styles.compact : undefined}
    >
      <div className={styles.strip}>
        {stretchesOf(periods).map(({ fromMinute, toMinute, period }) => (
          <div
            key={`${periods.indexOf(period)} ${fromMinute}`}
            title={describe(period)}
            style={{ ...across(fromMinute, toMinute), background: BAND_COLOURS[period.band] }}
          >
            <span>{say(BAND_NAMES[period.band])}</span>
            {!compact && <span>{period.price}</span>}
          </div>
        ))}
        {coverageFaults(periods).map(({ kind, from, to }) => (
          <div
            key={from}
            className={styles[kind]}
            title={`${from}-${to} ${t(kind)}`}
            style={across(minuteOf(from), minuteOf(to))}
          >
            <span>{t(kind)}</span>
          </div>
        ))}
      </div>
      {!compact && (
        <div className={styles.hours}>
          {HOUR_MARKS.map((hour) => (
            <span key={hour}>{hour}</span>
          ))}
        </div>
      )}
    </div>
  );
}
