import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/work-orders/payments';
import { customerDueFen } from '../../../contract/work-orders/payments';
import { fenToYuan } from '../../../pricing/money';
import { refuseClients, refuseFirms } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { editedRecord } from '../../kernel/records';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import type { NamedWorkOrder } from './queries';
import { showWorkOrder } from './queries';
import { amend, findWorkOrder } from './store';
import { checkFeeIsAllowed } from './warranties';

async function findForMoney(
  change: Change,
  input: { id: number; version?: number | undefined },
): Promise<NamedWorkOrder> {
  refuseClients(change.actor);
  return found(await editedRecord(input, (id) => findWorkOrder(change.tx, change.actor, id)));
}

export async function recordCustomerPayment(
  change: Change,
  input: Given<typeof api.recordCustomerPayment>,
): Promise<void> {
  const { amountFen, method, note } = input;
  const order = await findForMoney(change, input);
  const dueFen = customerDueFen(showWorkOrder(order));
  if (amountFen > dueFen) {
    const left = fenToYuan(Math.max(0, dueFen));
    throw fieldRefusal(
      'amountFen',
      'overpayment',
      { zh: `客户只需再付 ${left} 元`, en: `The customer owes only ¥${left}` },
      409,
    );
  }
  await amend(change, order, 'payment', {
    values: { paidFen: order.paidFen + amountFen },
    facts: { paidFen: amountFen, method },
    note,
  });
}

export async function recordCustomerRefund(
  change: Change,
  input: Given<typeof api.recordCustomerRefund>,
): Promise<void> {
  const { amountFen, method, note } = input;
  const order = await findForMoney(change, input);
  // On site a firm puts its own slips right. Afterwards the money is the office's matter.
  if (order.stage === 'done') refuseFirms(change.actor);
  if (amountFen > order.paidFen) {
    const paid = fenToYuan(order.paidFen);
    throw fieldRefusal(
      'amountFen',
      'overpayment',
      { zh: `客户只付过 ${paid} 元`, en: `The customer has paid only ¥${paid}` },
      409,
    );
  }
  await amend(change, order, 'payment', {
    values: { paidFen: order.paidFen - amountFen },
    facts: { paidFen: -amountFen, method },
    note,
  });
}

export async function setFee(change: Change, { feeFen, reason, ...input }: Given<typeof api.setFee>): Promise<void> {
  refuseFirms(change.actor);
  const order = await findForMoney(change, input);
  if (order.stage !== 'done')
    throw new Refusal(409, 'stepNotAllowed', {
      zh: '只能更正已完成工单的费用',
      en: "Only a finished work order's fee can be corrected",
    });
  checkFeeIsAllowed(feeFen, order.coveredUntil);
  await amend(change, order, 'fee', { values: { feeFen }, facts: { feeFen }, note: reason });
}
