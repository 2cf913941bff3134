import { type Edge, getSmoothStepPath, type Node, Position } from '@xyflow/react';
import type { Graph, NodeType, Point } from '../../../../contract/showcase/workflows';

const BOX_SIZE = { width: 148, height: 44 };
const GAP_PX = 24;

/** A node, placed by its centre. */
export type Box = Node<{ kind: string; label: string; properties: Record<string, string> }, 'box'>;

/** What is on a canvas, in React Flow's terms. An edge's handles are named for the sides that they are on. */
export interface Drawing {
  nodes: Box[];
  edges: Edge[];
}

export function boxAt({ x, y }: Point, id: string, data: Box['data']): Box {
  return { id, type: 'box', position: { x, y }, ...BOX_SIZE, data };
}

/** Whether nodes with these centres would overlap, or leave no room for their handles. */
export function crowds(a: Point, b: Point): boolean {
  return Math.abs(a.x - b.x) < BOX_SIZE.width + GAP_PX && Math.abs(a.y - b.y) < BOX_SIZE.height + GAP_PX;
}

/** Why two nodes may not be linked, or undefined if they may. */
export function linkFault(
  edges: Edge[],
  { source, target }: Pick<Edge, 'source' | 'target'>,
): 'selfLink' | 'duplicateLink' | undefined {
  if (source === target) return 'selfLink';
  const joinsThem = (edge: Edge): boolean =>
    [source, target].every((end) => end === edge.source || end === edge.target);
  return edges.some(joinsThem) ? 'duplicateLink' : undefined;
}

function rimOf({ x, y }: Point, side: Position): Point {
  const [across, down] = { left: [-1, 0], right: [1, 0], top: [0, -1], bottom: [0, 1] }[side] as [number, number];
  return { x: x + (across * BOX_SIZE.width) / 2, y: y + (down * BOX_SIZE.height) / 2 };
}

function sideOf(centre: Point, rim: Point): Position {
  const [across, down] = [(rim.x - centre.x) / BOX_SIZE.width, (rim.y - centre.y) / BOX_SIZE.height];
  if (Math.abs(across) > Math.abs(down)) return across < 0 ? Position.Left : Position.Right;
  return down < 0 ? Position.Top : Position.Bottom;
}

/** The points of an SVG path, each once. */
function pointsOf(path: string): Point[] {
  const pairs = new Set(Array.from(path.matchAll(/(-?[\d.]+)[ ,](-?[\d.]+)/g), ([, x, y]) => `${x} ${y}`));
  return [...pairs].map((pair) => {
    const [x = 0, y = 0] = pair.split(' ').map(Number);
    return { x, y };
  });
}

function centreOf(nodes: Box[], id: string): Point {
  return nodes.find((node) => node.id === id)?.position ?? { x: 0, y: 0 };
}

function toGraphEdge(nodes: Box[], edge: Edge): Graph['edges'][number] {
  const [sourcePosition, targetPosition] = [edge.sourceHandle as Position, edge.targetHandle as Position];
  const startPoint = rimOf(centreOf(nodes, edge.source), sourcePosition);
  const endPoint = rimOf(centreOf(nodes, edge.target), targetPosition);
  const [path, x, y] = getSmoothStepPath({
    ...{ sourceX: startPoint.x, sourceY: startPoint.y, sourcePosition },
    ...{ targetX: endPoint.x, targetY: endPoint.y, targetPosition },
    borderRadius: 0,
  });
  return {
    id: edge.id,
    type: 'polyline',
    sourceNodeId: edge.source,
    targetNodeId: edge.target,
    startPoint,
    endPoint,
    pointsList: pointsOf(path),
    text: edge.label ? { x, y, value: String(edge.label) } : undefined,
  };
}

/** A workflow's drawing in the form that the API stores. */
export function toGraph({ nodes, edges }: Drawing): Graph {
  return {
    nodes: nodes.map(({ id, position, data }) => ({
      id,
      type: data.kind as NodeType,
      ...position,
      properties: data.properties,
      baseType: 'node',
      text: data.label ? { ...position, value: data.label } : undefined,
    })),
    edges: edges.map((edge) => toGraphEdge(nodes, edge)),
  };
}

export function fromGraph(graph: Graph): Drawing {
  const nodes = graph.nodes.map((node) =>
    boxAt(node, node.id, { kind: node.type, label: node.text?.value ?? '', properties: node.properties }),
  );
  const edges = graph.edges.map((edge) => ({
    id: edge.id,
    source: edge.sourceNodeId,
    target: edge.targetNodeId,
    sourceHandle: sideOf(centreOf(nodes, edge.sourceNodeId), edge.startPoint),
    targetHandle: sideOf(centreOf(nodes, edge.targetNodeId), edge.endPoint),
    label: edge.text?.value,
  }));
  return { nodes, edges };
}
