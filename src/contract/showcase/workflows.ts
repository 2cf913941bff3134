import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { Deletion, Edit, Nothing, requiredText, Saved, text } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import { says } from '../kernel/text';

export const NODE_TYPES = ['start', 'rect', 'user', 'push', 'download', 'end'] as const;
export type NodeType = (typeof NODE_TYPES)[number];

export const MAX_NAME_LENGTH = 60;
export const MAX_NOTE_LENGTH = 200;

const Coordinate = z.number().min(-1e6).max(1e6);
const Point = z.object({ x: Coordinate, y: Coordinate });
export type Point = z.infer<typeof Point>;

const Key = requiredText(64);
const Caption = Point.extend({ value: text(MAX_NAME_LENGTH) });

/** `x` and `y` are its centre. */
const GraphNode = Point.extend({
  id: Key,
  type: z.enum(NODE_TYPES),
  baseType: z.literal('node').default('node'),
  properties: z
    .record(Key, text(MAX_NOTE_LENGTH))
    .refine((all) => Object.keys(all).length <= 20, says({ zh: '不能超过 20 项', en: 'Must have at most 20 items' }))
    .default({}),
  text: Caption.optional(),
});

const GraphEdge = z.object({
  id: Key,
  type: z.literal('polyline'),
  sourceNodeId: Key,
  targetNodeId: Key,
  startPoint: Point,
  endPoint: Point,
  pointsList: z.array(Point).max(20),
  text: Caption.optional(),
});

const Graph = z.object({ nodes: z.array(GraphNode).max(500), edges: z.array(GraphEdge).max(1000) });
export type Graph = z.infer<typeof Graph>;

const Workflow = Graph.extend({ id: z.int(), version: z.int(), name: z.string() });
export type Workflow = z.infer<typeof Workflow>;

export const listWorkflows = endpoint({
  method: 'GET',
  path: '/workflow/getList',
  summary: 'List the sample workflows, each with its graph',
  access: 'Admin',
  input: PageQuery.extend({ name: text(MAX_NAME_LENGTH).optional() }),
  returns: pageOf(Workflow),
});

export const editWorkflow = endpoint({
  method: 'POST',
  path: '/workflow/doEdit',
  summary: 'Add or change a sample workflow',
  access: 'Admin',
  input: Edit.extend({ name: requiredText(MAX_NAME_LENGTH).optional(), ...Graph.shape }),
  returns: Saved.extend({ version: z.int() }),
});

export const deleteWorkflows = endpoint({
  method: 'POST',
  path: '/workflow/doDelete',
  summary: 'Delete sample workflows',
  access: 'Admin',
  input: Deletion,
  returns: Nothing,
});
