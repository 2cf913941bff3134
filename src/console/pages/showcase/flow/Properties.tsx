import { Button, Form, Input, Segmented, Typography } from 'antd';
import { type ReactNode, useId } from 'react';
import { MAX_NAME_LENGTH, MAX_NOTE_LENGTH } from '../../../../contract/showcase/workflows';
import type { Box } from './drawing';
import styles from './flow.module.css';
import { useText } from './text';
import type { Sketch } from './use-sketch';

/** Edits the selected node or link. */
export function Properties({ sketch, hasBranches }: { sketch: Sketch; hasBranches: boolean }): ReactNode {
  const t = useText();
  const id = useId();
  const node = sketch.nodes.find(({ selected }) => selected);
  const edge = node ? undefined : sketch.edges.find(({ selected }) => selected);

  function changeNode(changes: Partial<Box['data']>): void {
    const apply = (each: Box): Box => (each.id === node?.id ? { ...each, data: { ...each.data, ...changes } } : each);
    sketch.edit(({ nodes }) => ({ nodes: nodes.map(apply) }), `type ${node?.id}`);
  }

  function labelEdge(label: string): void {
    sketch.edit(({ edges }) => ({ edges: edges.map((each) => (each.id === edge?.id ? { ...each, label } : each)) }));
  }

  function removeSelection(): void {
    const nodes = sketch.nodes.filter(({ selected }) => !selected);
    const isKept = (end: string): boolean => nodes.some((kept) => kept.id === end);
    const edges = sketch.edges.filter(({ selected, source, target }) => !selected && isKept(source) && isKept(target));
    sketch.edit(() => ({ nodes, edges }));
  }

  return (
    <section className={styles.side} aria-label={t('properties')}>
      <h3>{t('properties')}</h3>
      <Form layout="vertical" component="div">
        {node && (
          <>
            <Form.Item label={t('label')} htmlFor={`${id}label`}>
              <Input
                id={`${id}label`}
                maxLength={MAX_NAME_LENGTH}
                value={node.data.label}
                onChange={({ target }) => changeNode({ label: target.value })}
              />
            </Form.Item>
            <Form.Item label={t('note')} htmlFor={`${id}note`}>
              <Input.TextArea
                id={`${id}note`}
                rows={3}
                maxLength={MAX_NOTE_LENGTH}
                value={node.data.properties.note}
                onChange={({ target }) => changeNode({ properties: { ...node.data.properties, note: target.value } })}
              />
            </Form.Item>
          </>
        )}
        {edge && hasBranches && (
          <Form.Item label={t('branch')}>
            <Segmented
              block
              aria-label={t('branch')}
              options={[{ value: '', label: t('plain') }, 'Y', 'N']}
              value={String(edge.label ?? '')}
              onChange={labelEdge}
            />
          </Form.Item>
        )}
      </Form>
      {node || edge ? (
        <Button danger onClick={removeSelection}>
          {t('remove')}
        </Button>
      ) : (
        <Typography.Text type="secondary">{t('chooseOne')}</Typography.Text>
      )}
    </section>
  );
}
