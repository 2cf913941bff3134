import * as z from 'zod';
import { BANDS } from '../../pricing/tariff';
import { endpoint } from '../kernel/endpoint';
import { Day, folded } from '../kernel/fields';
import { PlaceFilter } from '../kernel/paging';
import { says } from '../kernel/text';
import { REGIONS } from '../regions/areas';

export const MAX_DASHBOARD_DAYS = 1096;

export function daysFrom(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / 86_400_000 + 1;
}

const Total = z.object({ orders: z.int(), energyWh: z.int(), amountFen: z.int() });

const ProvinceCode = folded(6).refine(
  (code) => /^\d\d0000$/.test(code),
  says({ zh: '须为省级代码，如 420000', en: 'Must be the code of a province, such as 420000' }),
);

export const getDashboard = endpoint({
  method: 'GET',
  path: '/dashboard/get',
  summary: 'Finished orders, added up by the day on which they started',
  access: 'read:order',
  input: z
    .object({
      from: Day,
      to: Day,
      region: z.enum(REGIONS).optional(),
      regionCode: ProvinceCode.optional(),
      ...PlaceFilter.shape,
    })
    .refine(({ from, to }) => from <= to && daysFrom(from, to) <= MAX_DASHBOARD_DAYS, {
      path: ['to'],
      ...says({ zh: '结束日期须在开始日期之后的三年内', en: 'The period must end within three years after it begins' }),
    }),
  returns: z.object({
    /** `surchargeFen` is the part of `amountFen` that tiers added. Each band's amount includes its part of it. */
    total: Total.extend({ surchargeFen: z.int() }),
    /** The same number of days just before. */
    previous: Total,
    /** Every day of the period. */
    days: z.array(Total.extend({ day: z.string() })),
    bands: z.array(z.object({ band: z.enum(BANDS), energyWh: z.int(), amountFen: z.int() })),
    /** The energy delivered in each of the 24 hours of the clock. */
    hourWh: z.array(z.int()),
    /** By energy, highest first. `code` is null for piles with no region. */
    provinces: z.array(Total.extend({ code: z.string().nullable() })),
    /** Fault alarms raised in the period, in all regions. Null when the caller may not read alarms. */
    faultsByModel: z.array(z.object({ model: z.string().nullable(), faults: z.int() })).nullable(),
  }),
  dependsOn: ['order', 'alarm'],
});
