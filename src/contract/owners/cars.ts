import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { clearable, Deletion, Edit, Id, Instant, Nothing, Saved, Switch, text } from '../kernel/fields';
import { hasCheckDigit, Plate, Vin } from '../kernel/formats';
import { listQuery, pageOf } from '../kernel/paging';
import { says } from '../kernel/text';

export const Car = z.object({
  id: z.int(),
  version: z.int(),
  ownerId: z.int(),
  ownerName: z.string(),
  /** Empty for a car that a sheet gave by its plate alone. */
  vin: z.string(),
  plate: z.string().nullable(),
  model: z.string().nullable(),
  skipVinCheck: z.boolean(),
  createdAt: Instant,
});
export type Car = z.infer<typeof Car>;

export const listCars = endpoint({
  method: 'GET',
  path: '/car/getList',
  summary: 'List cars',
  access: 'read:owner',
  input: listQuery(['vin', 'plate', 'createdAt']).extend({
    ownerId: Id.optional(),
    /** Part of a VIN or a plate. */
    keyword: text(30).optional(),
  }),
  returns: pageOf(Car),
  dependsOn: ['owner'],
});

export const editCar = endpoint({
  method: 'POST',
  path: '/car/doEdit',
  summary: 'Add or change a car',
  access: 'write:owner',
  input: Edit.extend({
    ownerId: Id,
    vin: Vin,
    plate: clearable(Plate),
    model: clearable(text(50)),
    /** Some imported cars have a VIN whose check digit does not add up. */
    skipVinCheck: Switch.optional(),
  }).refine(({ vin, skipVinCheck }) => skipVinCheck || hasCheckDigit(vin), {
    path: ['vin'],
    ...says({
      zh: '校验位（第 9 位）不符，请核对车架号；进口车可选择跳过校验',
      en: 'The check digit (character 9) does not match. Check the VIN, or skip the check for an imported car',
    }),
  }),
  returns: Saved,
});

export const deleteCars = endpoint({
  method: 'POST',
  path: '/car/doDelete',
  summary: 'Delete cars that have no card or order',
  access: 'delete:owner',
  input: Deletion,
  returns: Nothing,
});
