import type { Insertable } from 'kysely';
import type { Language, Text } from '../../../contract/kernel/text';
import type { Graph, NodeType, Point } from '../../../contract/showcase/workflows';
import type { Tables } from '../../platform/db/database';

const STEPS = {
  apply: { type: 'start', x: 0, y: 0, zh: '车主报装', en: 'Owner applies' },
  survey: { type: 'user', x: 220, y: 0, zh: '现场勘查', en: 'Site survey' },
  install: { type: 'rect', x: 440, y: 0, zh: '安装验收', en: 'Install and test' },
  configure: { type: 'download', x: 440, y: 140, zh: '下载配置', en: 'Fetch settings' },
  decline: { type: 'push', x: 220, y: 280, zh: '通知车主', en: 'Tell the owner' },
  close: { type: 'end', x: 440, y: 280, zh: '归档', en: 'Filed' },
} satisfies Record<string, Point & Text & { type: NodeType }>;

const LINKS: [from: keyof typeof STEPS, to: keyof typeof STEPS, label?: string][] = [
  ['apply', 'survey'],
  ['survey', 'install', 'Y'],
  ['survey', 'decline', 'N'],
  ['install', 'configure'],
  ['configure', 'close'],
  ['decline', 'close'],
];

/** Where a straight line to a neighbour leaves a node, which the editor draws 148 by 44. */
function rimTowards(from: Point, to: Point): Point {
  return { x: from.x + 74 * Math.sign(to.x - from.x), y: from.y + 22 * Math.sign(to.y - from.y) };
}

function graphIn(language: Language): Graph {
  return {
    nodes: Object.entries(STEPS).map(([id, { type, x, y, ...name }]) => {
      return { id, type, x, y, baseType: 'node', properties: {}, text: { x, y, value: name[language] } };
    }),
    edges: LINKS.map(([sourceNodeId, targetNodeId, value]) => {
      const [from, to] = [STEPS[sourceNodeId], STEPS[targetNodeId]];
      const [startPoint, endPoint] = [rimTowards(from, to), rimTowards(to, from)];
      return {
        id: `${sourceNodeId}-${targetNodeId}`,
        type: 'polyline',
        ...{ sourceNodeId, targetNodeId, startPoint, endPoint, pointsList: [startPoint, endPoint] },
        text: value ? { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, value } : undefined,
      };
    }),
  };
}

export function sampleWorkflow(createdAtMs: number): Insertable<Tables['sampleWorkflows']> {
  const [graph, graphEn] = [JSON.stringify(graphIn('zh')), JSON.stringify(graphIn('en'))];
  return { name: '家充桩报装流程', nameEn: 'Installing a home pile', graph, graphEn, createdAtMs };
}
