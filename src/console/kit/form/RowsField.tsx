import { Button, Form } from 'antd';
import type { ReactElement, ReactNode } from 'react';
import { cloneElement } from 'react';
import { Icon } from '../icons/Icon';
import { Field, useFault } from './EndpointForm';
import styles from './form.module.css';
import { useText } from './text';

interface RowsFieldProps {
  name: string;
  label: string;
  most: number;
  /** The parts of each row. */
  cells: {
    name: string;
    title: string;
    grow?: number;
    input: ReactElement<{ 'aria-label'?: string; placeholder?: string }>;
  }[];
  extra?: ReactNode;
}

/** A list of records inside a form, a row each. */
export function RowsField({ name, label, most, cells, extra }: RowsFieldProps): ReactNode {
  const t = useText();
  const fault = useFault(name);
  return (
    <Form.Item label={label} extra={extra} help={fault} validateStatus={fault && 'error'}>
      <Form.List name={name}>
        {(rows, { add, remove }) => (
          <div className={styles.rows}>
            {rows.map(({ key, name: index }) => (
              <div key={key}>
                {cells.map((cell) => (
                  <Field
                    key={cell.name}
                    name={[index, cell.name]}
                    path={`${name}.${index}.${cell.name}`}
                    style={{ flex: cell.grow ?? 1 }}
                  >
                    {
                      cloneElement(cell.input, {
                        'aria-label': `${cell.title} ${index + 1}`,
                        placeholder: cell.title,
                      }) as ReactElement<object>
                    }
                  </Field>
                ))}
                <Button
                  type="text"
                  aria-label={t('removeRow', { number: index + 1 })}
                  icon={<Icon name="delete-bin-line" />}
                  onClick={() => remove(index)}
                />
              </div>
            ))}
            {rows.length < most && (
              <Button icon={<Icon name="add-line" />} onClick={() => add({})}>
                {t('addRow')}
              </Button>
            )}
          </div>
        )}
      </Form.List>
    </Form.Item>
  );
}
