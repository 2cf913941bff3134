import type { CSSProperties, ReactNode } from 'react';
import type { Text } from '../../../contract/kernel/text';
import { useSay } from '../text';
import styles from './display.module.css';

const TONES = {
  good: 'var(--ant-color-success)',
  busy: 'var(--ant-blue-6)',
  warning: 'var(--ant-color-warning)',
  bad: 'var(--ant-color-error)',
  idle: 'var(--ant-color-text-tertiary)',
};

/** The words for one value of an enum. With a tone it is a status, shown as colour plus words. */
export interface Label extends Text {
  tone?: keyof typeof TONES;
}

export type Labels<Value extends string = string> = Record<Value, Label>;

export function ColourTag({ colour, children }: { colour: string; children: ReactNode }): ReactNode {
  return (
    <span className={styles.status} style={{ '--tone': colour } as CSSProperties}>
      {children}
    </span>
  );
}

export function StatusTag({ label }: { label: Label }): ReactNode {
  const words = useSay()(label);
  return label.tone ? <ColourTag colour={TONES[label.tone]}>{words}</ColourTag> : words;
}
