import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { PageQuery, pageOf } from '../kernel/paging';
import { PileFilter } from './pile-choice';

export const PILE_GROUPINGS = ['model', 'firmware', 'client', 'firm', 'city', 'offline'] as const;
export type PileGrouping = (typeof PILE_GROUPINGS)[number];

export const PileGroup = z.object({
  /** Its place in the list. */
  id: z.int(),
  /** In the caller's language. */
  name: z.string(),
  piles: z.int(),
  online: z.int(),
  faulted: z.int(),
  /** Added to the filters that were given, these list the group's piles. */
  filter: z.record(z.string(), z.string()),
});
export type PileGroup = z.infer<typeof PileGroup>;

export const listPileGroups = endpoint({
  method: 'GET',
  path: '/pile/getGroups',
  summary: 'Count the piles that match, by model, firmware, client, firm, city or days offline',
  access: 'read:pile',
  input: PageQuery.extend({ ...PileFilter.shape, by: z.enum(PILE_GROUPINGS).default('model') }),
  returns: pageOf(PileGroup),
});
