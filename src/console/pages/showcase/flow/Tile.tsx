import { Handle, type NodeProps, Position } from '@xyflow/react';
import type { CSSProperties, ReactNode } from 'react';
import { Icon } from '../../../kit/icons/Icon';
import type { Box } from './drawing';
import styles from './flow.module.css';
import { KINDS, type Kind } from './kinds';
import { useText } from './text';

export const DRAGGED_KIND = 'application/x-node-kind';

function lookOf(kind: Kind, label: string): object {
  return {
    className: styles.box,
    style: { '--colour': KINDS[kind].colour } as CSSProperties,
    'data-kind': kind,
    children: (
      <>
        <Icon name={KINDS[kind].icon} size={16} style={{ color: KINDS[kind].colour }} />
        <span>{label}</span>
      </>
    ),
  };
}

/** A node on the canvas. A link may start or end on any side. */
export function NodeTile({ data }: NodeProps<Box>): ReactNode {
  return (
    <>
      <div {...lookOf(data.kind as Kind, data.label)} title={data.properties.note || data.label} />
      {Object.values(Position).map((side) => (
        <Handle key={side} id={side} type="source" position={side} />
      ))}
    </>
  );
}

/** A click adds a node too, since touch screens and keyboards cannot drag one. */
export function Palette({ kinds, onAdd }: { kinds: readonly Kind[]; onAdd(kind: Kind): void }): ReactNode {
  const t = useText();
  return (
    <section className={`${styles.side} ${styles.palette}`} aria-label={t('palette')}>
      <h3>{t('palette')}</h3>
      {kinds.map((kind) => (
        <button
          key={kind}
          {...lookOf(kind, t(kind))}
          type="button"
          draggable
          onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED_KIND, kind)}
          onClick={() => onAdd(kind)}
        />
      ))}
    </section>
  );
}
