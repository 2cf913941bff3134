import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { ById, clearable, Id, Instant, Month, Nothing, numeric, Reason, text } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import { WORK_ORDER_KINDS } from '../work-orders/work-steps';

export const SHEET_STATES = ['open', 'frozen', 'paid'] as const;

const Amounts = z.object({
  baseFen: z.int(),
  extrasFen: z.int(),
  bonusFen: z.int(),
  penaltyFen: z.int(),
  totalFen: z.int(),
});

export const FirmSheet = Amounts.extend({
  /** The firm's. */
  id: z.int(),
  firmName: z.string(),
  month: z.string(),
  state: z.enum(SHEET_STATES),
  workOrders: z.int(),
  frozenAt: Instant.nullable(),
  frozenBy: z.string().nullable(),
  paidAt: Instant.nullable(),
  paidBy: z.string().nullable(),
  paidNote: z.string().nullable(),
});
export type FirmSheet = z.infer<typeof FirmSheet>;

/** A work order, or a bonus or penalty that was added by hand. */
export const SheetLine = Amounts.extend({
  /** Negative for a work order on a sheet that is not frozen. */
  id: z.int(),
  workOrderId: z.int().nullable(),
  kind: z.enum([...WORK_ORDER_KINDS, 'adjustment']),
  clientName: z.string().nullable(),
  orderCode: z.string().nullable(),
  endedAt: Instant.nullable(),
  lateMs: z.int().nullable(),
  returns: z.int().nullable(),
  reason: z.string().nullable(),
});
export type SheetLine = z.infer<typeof SheetLine>;

const OfSheet = z.object({ firmId: Id, month: Month });
const READ = { method: 'GET', access: 'read:firmPay' } as const;
const WRITE = { method: 'POST', access: 'write:firmPay', returns: Nothing } as const;

export const listFirmSheets = endpoint({
  ...READ,
  path: '/firmSheet/getList',
  summary: "Each firm's sheet for a month, by default this one",
  input: PageQuery.extend({ month: Month.optional(), firmId: Id.optional(), state: z.enum(SHEET_STATES).optional() }),
  returns: pageOf(FirmSheet).extend({ totalFen: z.int() }),
  dependsOn: ['firm', 'workOrder'],
});

export const listSheetLines = endpoint({
  ...READ,
  path: '/firmSheetLine/getList',
  summary: "The lines of a firm's sheet",
  input: PageQuery.extend(OfSheet.shape),
  returns: pageOf(SheetLine),
  dependsOn: ['firmSheet', 'firm', 'workOrder'],
});

export const adjustSheet = endpoint({
  ...WRITE,
  path: '/firmSheet/adjust',
  summary: 'Add a bonus or a penalty to a sheet that is not frozen',
  input: OfSheet.extend({
    kind: z.enum(['bonus', 'penalty']),
    amountFen: numeric(z.int().min(1).max(100_000_000)),
    reason: Reason,
  }),
});

export const removeAdjustment = endpoint({
  ...WRITE,
  path: '/firmSheet/removeAdjustment',
  summary: 'Take a bonus or a penalty off a sheet that is not frozen',
  input: ById,
});

export const freezeSheet = endpoint({
  ...WRITE,
  path: '/firmSheet/freeze',
  summary: "Fix a sheet's amounts. Work that is passed later goes on the next month's",
  input: OfSheet.extend({
    /** The total that was shown. It is refused if that no longer holds. */
    totalFen: numeric(z.int()).optional(),
  }),
});

export const reopenSheet = endpoint({
  ...WRITE,
  path: '/firmSheet/reopen',
  summary: "Unfreeze a sheet that is not paid. It is worked out anew, at today's rates",
  input: OfSheet.extend({ reason: Reason }),
});

export const markSheetPaid = endpoint({
  ...WRITE,
  path: '/firmSheet/markPaid',
  summary: 'Record that a frozen sheet was paid',
  input: OfSheet.extend({ note: clearable(text(200)) }),
});

export const markSheetUnpaid = endpoint({
  ...WRITE,
  path: '/firmSheet/markUnpaid',
  summary: 'Take back the mark of a payment',
  input: OfSheet.extend({ reason: Reason }),
});
