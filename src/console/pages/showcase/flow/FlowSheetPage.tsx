import type { ReactNode } from 'react';
import { useUnsavedInput } from '../../../kit/tab';
import { Specimen } from '../parts/Specimen';
import { boxAt, type Drawing } from './drawing';
import { FlowEditor } from './FlowEditor';
import { useText } from './text';
import { useSketch } from './use-sketch';

const EQUIPMENT = ['grid', 'meter', 'breaker', 'pile', 'car'] as const;

/** A supply that is wired as far as the breaker. */
function halfWired(): Drawing {
  const place = (kind: (typeof EQUIPMENT)[number], x: number, y: number): Drawing['nodes'][number] =>
    boxAt({ x, y }, kind, { kind, label: useText.now(kind), properties: {} });
  return {
    nodes: [place('grid', 0, 0), place('meter', 220, 0), place('breaker', 440, 0), place('pile', 440, 160)],
    edges: [
      { id: 'supply', source: 'grid', sourceHandle: 'right', target: 'meter', targetHandle: 'left' },
      { id: 'metered', source: 'meter', sourceHandle: 'right', target: 'breaker', targetHandle: 'left' },
    ],
  };
}

export default function FlowSheetPage(): ReactNode {
  const t = useText();
  const sketch = useSketch(halfWired);
  useUnsavedInput(!!sketch.undo);
  return (
    <Specimen title={t('flowSheet')} hint={t('sheetHint')}>
      <FlowEditor sketch={sketch} kinds={EQUIPMENT} />
    </Specimen>
  );
}
