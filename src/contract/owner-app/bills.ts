import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { ById, clearable, Id, Month, Nothing, Saved } from '../kernel/fields';
import { Plate, Vin } from '../kernel/formats';
import { PageQuery, pageOf } from '../kernel/paging';
import { Order, OrderDetail } from '../orders/orders';
import { Statement } from '../statements/statements';

const MyOrder = Order.pick({
  id: true,
  status: true,
  pileCode: true,
  startedAt: true,
  endedAt: true,
  energyWh: true,
  amountFen: true,
}).extend({
  /** `host`: a guest pays it. `guest`: the reader does, on another's pile. `family`: the pile's owner does. */
  role: z.enum(['own', 'host', 'guest', 'family']),
  /** The other party. */
  personName: z.string().nullable(),
});
export type MyOrder = z.infer<typeof MyOrder>;

export const orders = endpoint({
  method: 'GET',
  path: '/me/orders',
  summary: "The charges on one's piles while they were one's own, and one's charges elsewhere. Newest first",
  access: 'owner',
  input: PageQuery,
  returns: pageOf(MyOrder),
});

export const order = endpoint({
  method: 'GET',
  path: '/me/order',
  summary: "One charge, with all that explains its bill. The meter's readings and the split are for the pile's owner",
  access: 'owner',
  input: ById,
  returns: MyOrder.extend(
    OrderDetail.pick({
      startMethod: true,
      stopReason: true,
      electricityFen: true,
      serviceFen: true,
      surchargeFen: true,
      ownerFen: true,
      platformFen: true,
      meterStartWh: true,
      meterStopWh: true,
      flagNotes: true,
      estimated: true,
      lines: true,
      spans: true,
      curve: true,
    }).shape,
  ).extend({
    tariffName: z.string().nullable(),
    carId: z.int().nullable(),
    /** Staff ended, settled or corrected it. */
    wasDecided: z.boolean(),
    isRefunded: z.boolean(),
    /** What it would have cost in the cheapest hours for which the car was plugged in, if that is less. */
    cheapestFen: z.int().nullable(),
  }),
});

export const statement = endpoint({
  method: 'GET',
  path: '/me/statement',
  summary: "One's statement for a month, or that of one car",
  access: 'owner',
  input: z.object({ month: Month, carId: Id.optional() }),
  returns: Statement.extend({
    /** What its energy in the valley cost less than at the cheapest other hour of the same day. */
    valleySavedFen: z.int(),
    /** Its charges that name no car, and so are in no car's statement. */
    carlessIds: z.array(z.int()),
  }),
});

export const setCar = endpoint({
  method: 'POST',
  path: '/me/setCar',
  summary: 'Say which car some charges were for',
  access: 'owner',
  input: z.object({ orderIds: z.array(Id).min(1).max(1000), carId: Id.nullable() }),
  returns: Nothing,
});

export const addCar = endpoint({
  method: 'POST',
  path: '/me/addCar',
  summary: 'Add a car by its plate',
  access: 'owner',
  input: z.object({ plate: Plate, vin: clearable(Vin) }),
  returns: Saved,
});
