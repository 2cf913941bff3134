import * as api from '../../../contract/shares/shares';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { deleteShares, endShare, saveShare } from './edit';
import { listGuestOrders, listSharePayments } from './guest-orders';
import { recordMoney } from './payments';
import { listShares } from './queries';

export const shareRoutes: Route[] = [
  route(api.listShares, ({ view, input }) => listShares(view, input)),
  route(api.editShare, ({ change, input }) => change((edit) => saveShare(edit, input))),
  route(api.endShare, ({ change, input }) => change((edit) => endShare(edit, input.id))),
  route(api.deleteShares, ({ change, input }) => change((edit) => deleteShares(edit, input.ids))),
  route(api.listGuestOrders, ({ view, input }) => listGuestOrders(view, input)),
  route(api.listSharePayments, ({ view, input }) => listSharePayments(view, input)),
  route(api.recordPayments, ({ change, input }) =>
    change((edit) => recordMoney(edit, 'payment', input.ids, input.note)),
  ),
  route(api.recordPayouts, ({ change, input }) => change((edit) => recordMoney(edit, 'payout', input.ids, input.note))),
  route(api.recordRefund, ({ change, input }) =>
    change((edit) => recordMoney(edit, 'refund', [input.id], input.reason)),
  ),
];
