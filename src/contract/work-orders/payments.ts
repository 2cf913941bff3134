import { z } from 'zod';
import { Fen } from '../clients/terms';
import { endpoint } from '../kernel/endpoint';
import { Edit, Id, Nothing, numeric, Reason, requiredText } from '../kernel/fields';
import { Note, POST } from './work-order-steps';
import type { WorkOrder } from './work-orders';
import { PAYMENT_METHODS } from './work-steps';

const Payment = Edit.extend({
  id: Id,
  amountFen: numeric(z.int().min(1).max(100_000_000)),
  method: z.enum(PAYMENT_METHODS),
});

export const recordCustomerPayment = endpoint({
  ...POST,
  path: '/workOrder/pay',
  summary: "Record the customer's payment, up to the fee or, before there is one, the quote",
  input: Payment.extend({ note: Note }),
  returns: Nothing,
});

export const recordCustomerRefund = endpoint({
  ...POST,
  path: '/workOrder/refund',
  summary: 'Record money given back to the customer, or take back a payment that was recorded by mistake',
  input: Payment.extend({ note: requiredText(1000) }),
  returns: Nothing,
});

export const setFee = endpoint({
  ...POST,
  access: 'review:workOrder',
  path: '/workOrder/setFee',
  summary: "Correct or waive the customer's fee for finished work",
  input: Edit.extend({ id: Id, feeFen: Fen, reason: Reason }),
  returns: Nothing,
});

/** What the customer has yet to pay, or if negative is owed. Until the work is handed in, the quote stands for the fee. */
export function customerDueFen({ stage, feeFen, quoteFen, paidFen }: WorkOrder): number {
  return (stage === 'cancelled' ? 0 : (feeFen ?? quoteFen ?? 0)) - paidFen;
}
