import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import type { Text } from '../kernel/text';

export const REGIONS = ['north', 'northeast', 'east', 'central', 'south', 'southwest', 'northwest'] as const;
export type Region = (typeof REGIONS)[number];

const District = z.object({ name: z.string(), code: z.string() });

export const Province = District.extend({
  nameEn: z.string(),
  region: z.enum(REGIONS),
  provinceLevelCity: z.boolean(),
  autonomousRegion: z.boolean(),
  children: z.array(District.extend({ children: z.array(District) })),
});
export type Province = z.infer<typeof Province>;

export const listAreas = endpoint({
  method: 'GET',
  path: '/area/getList',
  summary: 'Provinces, with their cities and districts',
  returns: z.object({ list: z.array(Province), total: z.int() }),
});

export const REGION_NAMES: Record<Region, Text> = {
  north: { zh: '华北', en: 'North' },
  northeast: { zh: '东北', en: 'Northeast' },
  east: { zh: '华东', en: 'East' },
  central: { zh: '华中', en: 'Central' },
  south: { zh: '华南', en: 'South' },
  southwest: { zh: '西南', en: 'Southwest' },
  northwest: { zh: '西北', en: 'Northwest' },
};
