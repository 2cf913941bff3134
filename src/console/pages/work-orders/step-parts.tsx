import { Input, Radio } from 'antd';
import type { ReactNode } from 'react';
import type { EventFacts, WorkOrderDetail } from '../../../contract/work-orders/work-orders';
import type { AcceptanceCheck } from '../../../contract/work-orders/work-steps';
import { MAX_EARTH_OHM } from '../../../contract/work-orders/work-steps';
import { Field } from '../../kit/form/EndpointForm';
import { NumberInput } from '../../kit/pickers/NumberInput';
import { useSay } from '../../kit/text';
import { CHECK_LABELS } from './labels';
import { useText } from './text';

export interface StepProps {
  order: WorkOrderDetail;
}

export function NoteField({ name = 'note', label }: { name?: string; label?: string }): ReactNode {
  const t = useText();
  return (
    <Field name={name} label={label ?? t('note')}>
      <Input.TextArea autoSize={{ minRows: 2, maxRows: 6 }} />
    </Field>
  );
}

/** What the installer said when they last handed the work in. */
export function lastReport({ events }: WorkOrderDetail): EventFacts {
  return events.findLast(({ kind }) => kind === 'install')?.facts ?? {};
}

export function EarthField(): ReactNode {
  const t = useText();
  return (
    <Field name="earthOhm" label={t('earthOhm')} extra={t('earthHelp', { most: MAX_EARTH_OHM })}>
      <NumberInput />
    </Field>
  );
}

export function VerdictField({ name, check }: { name: string; check: AcceptanceCheck }): ReactNode {
  const t = useText();
  const label = useSay()(CHECK_LABELS[check]);
  return (
    <Field name={name} label={label}>
      <Radio.Group
        aria-label={label}
        options={[true, false].map((value) => ({ value, label: t(value ? 'passed' : 'failed') }))}
      />
    </Field>
  );
}
