import { Checkbox } from 'antd';
import { type ReactNode, useState } from 'react';
import { Field, useFault } from './EndpointForm';

/**
 * A tick by which the user goes on despite a warning. It is sent as false, which asks the server to check, and appears
 * once the server has answered with its warning at this field.
 */
export function OverrideField({ name, children }: { name: string | string[]; children: string }): ReactNode {
  const isWarned = useFault([name].flat().join('.')) !== undefined;
  const [isShown, setShown] = useState(false);
  if (isWarned && !isShown) setShown(true);
  return (
    <Field name={name} valuePropName="checked" initialValue={false} hidden={!isShown}>
      <Checkbox>{children}</Checkbox>
    </Field>
  );
}
