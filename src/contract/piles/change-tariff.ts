import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { clearable, Id, Switch, text } from '../kernel/fields';
import { says } from '../kernel/text';
import { PileChoice } from './pile-choice';

const TariffChange = z
  .object({
    piles: PileChoice,
    tariffId: Id.optional(),
    /** In place of `tariffId`: each pile takes the tariff of its narrowest region. */
    byRegion: Switch.optional(),
    reason: clearable(text(200)),
    /** With the `digest` of a preview, the change is refused if its effect is no longer that one. */
    shown: text(100).optional(),
  })
  .refine(({ tariffId, byRegion }) => Boolean(tariffId) !== Boolean(byRegion), {
    path: ['tariffId'],
    ...says({ zh: '请选择一个电价方案，或按地区分配', en: 'Choose either one tariff, or to go by region' }),
  });

export const TariffChangeEffect = z.object({
  /** How many piles change their tariff. */
  changed: z.int(),
  /** Those piles by their old and new tariff, the largest group first, each with its first few codes. */
  moves: z.array(
    z.object({ fromName: z.string().nullable(), toName: z.string(), piles: z.int(), codes: z.array(z.string()) }),
  ),
  /** Piles that are left alone: they have the tariff already, are retired, or their region has no tariff. */
  unchanged: z.int(),
  retired: z.int(),
  noRegionalTariff: z.int(),
  /** How many of the changed piles are outside their new tariff's regions. */
  outsideRegions: z.int(),
  /** How many of them were never heard from and have no orders. Their new tariff covers earlier time too. */
  neverUsed: z.int(),
  /** Their orders that wait for a tariff, and are priced by the new one. */
  waitingOrders: z.int(),
  digest: z.string(),
});
export type TariffChangeEffect = z.infer<typeof TariffChangeEffect>;

const shared = { method: 'POST', access: 'write:pile', input: TariffChange, returns: TariffChangeEffect } as const;

export const previewTariffChange = endpoint({
  ...shared,
  path: '/pile/previewTariffChange',
  summary: "Show what changing many piles' tariff would do. Nothing is stored",
});

export const changeTariff = endpoint({
  ...shared,
  path: '/pile/changeTariff',
  summary: "Change many piles' tariff from now on. Orders that have a price keep it",
  heavy: true,
});
