import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { ById, Instant } from '../kernel/fields';
import { Warranty } from '../work-orders/warranties';

export const TIMELINE_KINDS = ['workOrder', 'owner', 'swap', 'site', 'alarm', 'warranty', 'share', 'retired'] as const;

export const TimelineEntry = z.object({
  key: z.string(),
  kind: z.enum(TIMELINE_KINDS),
  at: Instant,
  /** In the caller's language. */
  title: z.string(),
  details: z.array(z.string()),
  by: z.string().nullable(),
  /** A route of the console. */
  link: z.string().nullable(),
  /** For a change of owner or a retirement: how it can be corrected. */
  handover: z.object({ id: z.int(), mayRedate: z.boolean(), mayUndo: z.boolean() }).nullable(),
});

export type TimelineEntry = z.infer<typeof TimelineEntry>;

export const getPileTimeline = endpoint({
  method: 'GET',
  path: '/pileTimeline/getDetail',
  summary: "A pile's whole life, newest first, as far as the caller may read it, and its warranties",
  access: 'read:pile',
  input: ById,
  returns: z.object({
    list: z.array(TimelineEntry),
    warranties: z.array(Warranty),
    /** Alarms are too many to list them all: this many older ones are left out. */
    olderAlarms: z.int(),
    /** The last reading of the present device. */
    meterWh: z.int().nullable(),
  }),
  dependsOn: ['pile', 'workOrder', 'alarm', 'share', 'owner'],
});
