import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { ById, Instant, Switch } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import { Cause } from './alarms';

/** What the piles of an incident have in common. With `fleet`, nothing but that they are ours. */
export const INCIDENT_BASES = ['city', 'model', 'firmware', 'simRange', 'fleet'] as const;
export type IncidentBasis = (typeof INCIDENT_BASES)[number];

/** Piles that failed together. The counts cover those that the caller may see. */
export const Incident = z.object({
  id: z.int(),
  cause: Cause,
  basis: z.enum(INCIDENT_BASES),
  /** What they have in common and what is wrong, in the caller's language. */
  title: z.string(),
  /** Where to look first. */
  advice: z.string(),
  piles: z.int(),
  /** How many of their alarms have not ended. */
  openAlarms: z.int(),
  open: z.boolean(),
  startedAt: Instant,
  /** It ends with its last alarm, or once nine in ten have ended and no other has for five minutes. */
  endedAt: Instant.nullable(),
});
export type Incident = z.infer<typeof Incident>;

export const listIncidents = endpoint({
  method: 'GET',
  path: '/incident/getList',
  summary: 'List incidents, newest first',
  access: 'read:alarm',
  input: PageQuery.extend({ open: Switch.optional() }),
  returns: pageOf(Incident),
  dependsOn: ['alarm'],
});

export const getIncident = endpoint({
  method: 'GET',
  path: '/incident/getDetail',
  summary: 'One incident. /alarm/getList takes its `incidentId`',
  access: 'read:alarm',
  input: ById,
  returns: Incident,
  dependsOn: ['alarm'],
});
