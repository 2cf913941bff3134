import { DatePicker } from 'antd';
import type { Dayjs } from 'dayjs';
import type { ReactNode } from 'react';
import { instantAt } from '../../../../calendar/business-time';
import { Field } from '../../../kit/form/EndpointForm';
import type { Values } from '../../../kit/form/values';
import { DAY_FORMAT, DAY_FORMATS } from '../../../kit/pickers/DayPicker';
import { useSession } from '../../../kit/session';
import { useText } from './text';

/** A day that is typed alone means its midnight. */
const FORMATS = [' HH:mm', ' H:mm', ''].flatMap((time) => DAY_FORMATS.map((day) => day + time));

/** The time is picked as business time, whatever the browser's zone. */
export function withInstant({ effectiveAt, ...values }: Values): Values {
  const picked = effectiveAt as Dayjs | null | undefined;
  if (!picked) return values;
  const minute = picked.hour() * 60 + picked.minute();
  const atMs = instantAt(picked.format(DAY_FORMAT), minute, useSession.getState().timeZone);
  return { ...values, effectiveAt: new Date(atMs).toISOString() };
}

/** When a transfer or retirement takes effect. Its form needs `withInstant` as `toInput`. */
export function EffectiveAtField({ placeholder }: { placeholder?: string }): ReactNode {
  return (
    <Field name="effectiveAt" label={useText()('effectiveAt')}>
      <DatePicker showTime showNow={false} needConfirm={false} format={FORMATS} placeholder={placeholder} />
    </Field>
  );
}
