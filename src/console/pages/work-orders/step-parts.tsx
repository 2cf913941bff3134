import { Input } from 'antd';
import type { ReactNode } from 'react';
import type { WorkOrderDetail } from '../../../contract/work-orders/work-orders';
import { Field } from '../../kit/form/EndpointForm';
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
