import '@xyflow/react/dist/style.css';
import {
  Background,
  type Connection,
  ConnectionLineType,
  ConnectionMode,
  MarkerType,
  Panel,
  ReactFlow,
  type ReactFlowProps,
  ReactFlowProvider,
  useReactFlow,
  type Viewport,
} from '@xyflow/react';
import { Button, Space, Typography } from 'antd';
import { type DragEvent, type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import type { Point } from '../../../../contract/showcase/workflows';
import { useIsDark } from '../../../kit/appearance';
import { message } from '../../../kit/feedback';
import { Icon } from '../../../kit/icons/Icon';
import { type Box, boxAt, crowds, linkFault } from './drawing';
import styles from './flow.module.css';
import type { Kind } from './kinds';
import { Properties } from './Properties';
import { DRAGGED_KIND, NodeTile, Palette } from './Tile';
import { useText } from './text';
import type { Sketch } from './use-sketch';

const GRID_PX = 10;

const SETTINGS: ReactFlowProps<Box> = {
  nodeTypes: { box: NodeTile },
  nodeOrigin: [0.5, 0.5],
  defaultEdgeOptions: {
    type: 'step',
    markerEnd: { type: MarkerType.ArrowClosed },
    labelBgPadding: [6, 2],
    labelBgBorderRadius: 4,
  },
  connectionMode: ConnectionMode.Loose,
  connectionLineType: ConnectionLineType.Step,
  snapToGrid: true,
  snapGrid: [GRID_PX, GRID_PX],
  minZoom: 0.25,
  fitViewOptions: { maxZoom: 1 },
  deleteKeyCode: ['Delete', 'Backspace'],
};

/** `crypto.randomUUID` is missing where the console is served over plain HTTP. */
function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}

function Tools({ sketch }: { sketch: Sketch }): ReactNode {
  const t = useText();
  const flow = useReactFlow();
  const tools = [
    ['undo', 'arrow-go-back-line', sketch.undo],
    ['redo', 'arrow-go-forward-line', sketch.redo],
    ['zoomIn', 'zoom-in-line', () => flow.zoomIn()],
    ['zoomOut', 'zoom-out-line', () => flow.zoomOut()],
    ['fit', 'focus-3-line', () => flow.fitView(SETTINGS.fitViewOptions)],
  ] as const;
  return (
    <Space.Compact>
      {tools.map(([name, icon, run]) => (
        <Button
          key={name}
          icon={<Icon name={icon} />}
          title={t(name)}
          aria-label={t(name)}
          disabled={!run}
          onClick={run}
        />
      ))}
    </Space.Compact>
  );
}

interface FlowEditorProps {
  sketch: Sketch;
  kinds: readonly Kind[];
  /** Whether a link can be labelled Y or N. */
  hasBranches?: boolean;
}

function Board({ sketch, kinds, hasBranches = false }: FlowEditorProps): ReactNode {
  const t = useText();
  const flow = useReactFlow();
  const canvas = useRef<HTMLDivElement>(null);
  // Held here because React Flow forgets its own whenever the tab is hidden.
  const [viewport, setViewport] = useState<Viewport>();

  function add(kind: Kind, onScreen: Point): void {
    const place = flow.screenToFlowPosition(onScreen, { snapToGrid: true, snapGrid: SETTINGS.snapGrid });
    while (sketch.nodes.some(({ position }) => crowds(position, place))) place.y += GRID_PX;
    const box = { ...boxAt(place, newId(), { kind, label: t(kind), properties: {} }), selected: true };
    sketch.edit(({ nodes }) => ({ nodes: [...nodes.map((node) => ({ ...node, selected: false })), box] }));
  }

  function addNearCorner(kind: Kind): void {
    const { left = 0, top = 0 } = canvas.current?.getBoundingClientRect() ?? {};
    add(kind, { x: left + 100, y: top + 90 });
  }

  function drop(event: DragEvent): void {
    event.preventDefault();
    const kind = kinds.find((known) => known === event.dataTransfer.getData(DRAGGED_KIND));
    if (kind) add(kind, { x: event.clientX, y: event.clientY });
  }

  function connect(connection: Connection): void {
    const fault = linkFault(sketch.edges, connection);
    if (fault) message.warning({ content: t(fault), key: fault });
    else sketch.edit(({ edges }) => ({ edges: [...edges, { ...connection, id: newId() }] }));
  }

  function undoByKey(event: KeyboardEvent): void {
    if (event.key.toLowerCase() !== 'z' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    (event.shiftKey ? sketch.redo : sketch.undo)?.();
  }

  return (
    <div className={styles.editor}>
      <Palette kinds={kinds} onAdd={addNearCorner} />
      <div ref={canvas} className={styles.canvas}>
        <ReactFlow<Box>
          {...SETTINGS}
          tabIndex={-1}
          forceColorMode={useIsDark() ? 'dark' : 'light'}
          nodes={sketch.nodes}
          edges={sketch.edges}
          fitView={!viewport && !sketch.undo && sketch.nodes.length > 0}
          viewport={viewport}
          onViewportChange={setViewport}
          // A drag, or a deletion of a node with its links, arrives as several changes and is undone as one.
          onNodesChange={(changes) => sketch.edit(({ nodes }) => ({ nodes: changes.applyTo(nodes) }), 'canvas')}
          onEdgesChange={(changes) => sketch.edit(({ edges }) => ({ edges: changes.applyTo(edges) }), 'canvas')}
          onNodeDragStop={sketch.endRun}
          onDelete={sketch.endRun}
          onConnect={connect}
          onDragOver={(event) => event.preventDefault()}
          onDrop={drop}
          onKeyDown={undoByKey}
        >
          <Background />
          <Panel position="top-left">
            <Tools sketch={sketch} />
          </Panel>
          <Panel position="bottom-left">
            <Typography.Text type="secondary">
              {t('tally', { nodes: sketch.nodes.length, edges: sketch.edges.length })}
            </Typography.Text>
          </Panel>
        </ReactFlow>
      </div>
      <Properties sketch={sketch} hasBranches={hasBranches} />
    </div>
  );
}

/** A palette, a canvas with undo and zoom, and the selection's properties. */
export function FlowEditor(props: FlowEditorProps): ReactNode {
  return (
    <ReactFlowProvider>
      <Board {...props} />
    </ReactFlowProvider>
  );
}
