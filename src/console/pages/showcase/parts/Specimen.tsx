import { Card } from 'antd';
import { type ReactNode, useId, useState } from 'react';
import styles from './parts.module.css';
import { useText } from './text';

interface SpecimenProps {
  title: string;
  hint?: string;
  /** Beside the title. */
  extra?: ReactNode;
  children: ReactNode;
}

/** The card in which a showcase page shows one thing. */
export function Specimen({ title, hint, extra, children }: SpecimenProps): ReactNode {
  return (
    <Card role="region" aria-label={title} title={title} extra={extra}>
      {hint && <p className={styles.hint}>{hint}</p>}
      <div className={styles.stack}>{children}</div>
    </Card>
  );
}

/** Controls side by side, wrapping where there is no room. */
export function Row({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.row}>{children}</div>;
}

/** A control with its label before it, outside a form. */
export function Setting({ label, children }: { label: string; children(id: string): ReactNode }): ReactNode {
  const id = useId();
  return (
    <span className={styles.setting}>
      <label htmlFor={id}>{label}</label>
      {children(id)}
    </span>
  );
}

/** Says what a control now holds, or what it last did. */
export function Readout({ label, children }: { label?: string; children: ReactNode }): ReactNode {
  const t = useText();
  return (
    <p className={styles.readout}>
      <span>{label ?? t('value')}</span>
      <output>{children || t('none')}</output>
    </p>
  );
}

interface TrialProps<Value> extends Omit<SpecimenProps, 'children' | 'extra'> {
  initial: Value;
  /** The value in words, where `String` will not do. */
  show?(value: Value): string;
  children(control: { value: Value; onChange(value: Value): void; 'aria-label': string }): ReactNode;
}

/** A specimen of one input, with its value read out below. */
export function Trial<Value>({ initial, show, children, ...card }: TrialProps<Value>): ReactNode {
  const [value, setValue] = useState(initial);
  return (
    <Specimen {...card}>
      <Row>{children({ value, onChange: (next) => setValue(next), 'aria-label': card.title })}</Row>
      <Readout>{show ? show(value) : String(value ?? '')}</Readout>
    </Specimen>
  );
}
