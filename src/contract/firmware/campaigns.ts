import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { ById, clearable, Id, Instant, Nothing, numeric, Saved, Switch, text } from '../kernel/fields';
import { RegionCode } from '../kernel/formats';
import { PageQuery, pageOf } from '../kernel/paging';
import { says } from '../kernel/text';
import { PILE_STATUSES } from '../piles/piles';
import { Clock } from '../tariffs/rates';

/** `halted` stopped by itself. It and `paused` can be resumed. */
export const CAMPAIGN_STATUSES = ['running', 'paused', 'halted', 'finished', 'cancelled'] as const;
export type CampaignStatus = (typeof CAMPAIGN_STATUSES)[number];

/** `lost` did not come back. `skipped` no longer needs the image, or is no longer of its model. */
export const CAMPAIGN_PILE_STATES = ['waiting', 'sent', 'updated', 'failed', 'lost', 'skipped'] as const;
export type CampaignPileState = (typeof CAMPAIGN_PILE_STATES)[number];

const whole = (least: number, most: number) => numeric(z.int().min(least).max(most));

/** Within the image's model. */
const Reach = z.object({
  imageId: Id,
  /** Only piles that run this version now. */
  firmware: clearable(text(255)),
  regionCode: clearable(RegionCode),
  clientId: clearable(Id),
});

export const USUAL_PACE = {
  waves: [1, 10, 100],
  windowFrom: '01:00',
  windowTo: '05:00',
  maxFailedPercent: 10,
  returnMinutes: 30,
  restMinutes: 720,
  atOnce: 50,
};

const Pace = z.object({
  /** The per cent of all piles that have been sent the image by the end of each wave. */
  waves: z
    .array(numeric(z.number().positive().max(100)))
    .min(1)
    .max(10)
    .refine(
      (waves) => waves.at(-1) === 100 && waves.every((percent, index) => percent > (waves[index - 1] ?? 0)),
      says({ zh: '须逐批增大，且最后一批是 100', en: 'Must rise from wave to wave, and end with 100' }),
    )
    .default(USUAL_PACE.waves),
  /** The hours in which it sends. Equal ends mean all day. */
  windowFrom: Clock.default(USUAL_PACE.windowFrom),
  windowTo: Clock.default(USUAL_PACE.windowTo),
  /** It halts when more than this part of the last 100 piles failed or were lost. */
  maxFailedPercent: whole(0, 50).default(USUAL_PACE.maxFailedPercent),
  /** How long a pile has to come back with the new version. */
  returnMinutes: whole(5, 1440).default(USUAL_PACE.returnMinutes),
  /** The wait after each wave, in which trouble can show. */
  restMinutes: whole(0, 10_080).default(USUAL_PACE.restMinutes),
  atOnce: whole(1, 500).default(USUAL_PACE.atOnce),
});

/** The counts cover the piles that the caller may see. */
export const Campaign = z.object({
  id: z.int(),
  model: z.string(),
  firmware: z.string(),
  status: z.enum(CAMPAIGN_STATUSES),
  /** Only someone who sees all its piles may pause, resume or cancel it. */
  isSeenWhole: z.boolean(),
  /** What it is doing or waiting for, in the caller's language. */
  standing: z.string(),
  /** From 1. */
  wave: z.int(),
  /** How many piles have been sent the image by the end of each wave. */
  waveEnds: z.array(z.int()),
  windowFrom: z.string(),
  windowTo: z.string(),
  maxFailedPercent: z.int(),
  returnMinutes: z.int(),
  restMinutes: z.int(),
  atOnce: z.int(),
  total: z.int(),
  counts: z.record(z.enum(CAMPAIGN_PILE_STATES), z.int()),
  createdBy: z.string(),
  createdAt: Instant,
});
export type Campaign = z.infer<typeof Campaign>;

export const previewCampaign = endpoint({
  method: 'GET',
  path: '/campaign/preview',
  summary: 'Which piles a campaign would be for. Nothing is stored',
  access: 'manage:firmware',
  input: Reach,
  returns: z.object({
    piles: z.int(),
    /** Those that are left out: they run the version, are in another campaign, or cannot fetch this image. */
    upToDate: z.int(),
    inAnother: z.int(),
    cannotFetch: z.int(),
    /** Where OCPP piles would fetch the image. */
    baseUrl: z.string(),
    loopbackOnly: z.boolean(),
  }),
});

export const startCampaign = endpoint({
  method: 'POST',
  path: '/campaign/start',
  summary: "Send an image to its model's piles in waves, within set hours, and only to idle piles",
  access: 'manage:firmware',
  input: Reach.extend(Pace.shape),
  returns: Saved,
});

function control(step: string, summary: string) {
  return endpoint({
    method: 'POST',
    path: `/campaign/${step}`,
    summary,
    access: 'manage:firmware',
    input: ById,
    returns: Nothing,
  });
}

export const pauseCampaign = control('pause', 'Send to no more piles until it is resumed');
export const cancelCampaign = control('cancel', 'End a campaign for good. Piles keep what they have installed');

export const resumeCampaign = endpoint({
  ...control('resume', 'Go on with a paused or halted campaign. Earlier failures no longer count towards a halt'),
  input: ById.extend({
    /** Sends the image again to the piles that failed or were lost. */
    retry: Switch.optional(),
  }),
});

export const listCampaigns = endpoint({
  method: 'GET',
  path: '/campaign/getList',
  summary: 'List firmware campaigns, newest first',
  access: 'read:pile',
  input: PageQuery.extend({ status: z.enum(CAMPAIGN_STATUSES).optional() }),
  returns: pageOf(Campaign),
});

export const getCampaign = endpoint({
  method: 'GET',
  path: '/campaign/getDetail',
  summary: 'One firmware campaign',
  access: 'read:pile',
  input: ById,
  returns: Campaign,
});

export const listCampaignPiles = endpoint({
  method: 'GET',
  path: '/campaignPile/getList',
  summary: "A campaign's piles, the latest to be sent the image first",
  access: 'read:pile',
  input: PageQuery.extend({
    campaignId: Id,
    state: z.enum(CAMPAIGN_PILE_STATES).optional(),
    pileCode: text(48).optional(),
  }),
  returns: pageOf(
    z.object({
      /** The pile's id. */
      id: z.int(),
      pileCode: z.string(),
      status: z.enum(PILE_STATUSES),
      state: z.enum(CAMPAIGN_PILE_STATES),
      wave: z.int().nullable(),
      firmwareBefore: z.string().nullable(),
      firmwareNow: z.string().nullable(),
      problem: z.string().nullable(),
      sentAt: Instant.nullable(),
    }),
  ),
  dependsOn: ['campaign', 'pile'],
});

/** How many piles have been sent the image by the end of each wave. A wave that would add no pile is left out. */
export function waveEndsOf(waves: number[], piles: number): number[] {
  return [...new Set(waves.map((percent) => Math.ceil((piles * percent) / 100)))];
}
