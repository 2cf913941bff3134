import { Input } from 'antd';
import type { ReactNode } from 'react';
import { instantAt } from '../../../../calendar/business-time';
import { Field, FieldRow } from '../../../kit/form/EndpointForm';
import type { Values } from '../../../kit/form/values';
import { day } from '../../../kit/format';
import { DayPicker } from '../../../kit/pickers/DayPicker';
import { useSession } from '../../../kit/session';
import { useText } from './text';

const CLOCK = /^([01]?\d|2[0-3]):([0-5]\d)$/;

/** Joins the day and the time, as business time. A time that cannot be read is sent as it is, and so refused. */
export function withInstant({ effectiveOn, effectiveTime, ...values }: Values): Values {
  const time = String(effectiveTime ?? '')
    .normalize('NFKC')
    .trim();
  if (!effectiveOn && !time) return values;
  const [, hour, minute] = CLOCK.exec(time || '0:00') ?? [];
  if (!hour) return { ...values, effectiveAt: time };
  const atMs = instantAt(
    String(effectiveOn || day(Date.now())),
    Number(hour) * 60 + Number(minute),
    useSession.getState().timeZone,
  );
  return { ...values, effectiveAt: new Date(atMs).toISOString() };
}

/** When a transfer or retirement takes effect. Its form needs `withInstant` as `toInput`. */
export function EffectiveAtField({ placeholder }: { placeholder?: string }): ReactNode {
  const t = useText();
  return (
    <FieldRow>
      <Field name="effectiveOn" label={t('effectiveOn')}>
        <DayPicker placeholder={placeholder} />
      </Field>
      <Field name="effectiveTime" path="effectiveAt" label={t('effectiveTime')} extra={t('effectiveTimeHelp')}>
        <Input />
      </Field>
    </FieldRow>
  );
}
