import * as ledger from '../../../contract/shares/ledger';
import * as api from '../../../contract/shares/shares';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { listBalances, listDebts, listLedgerLines } from './balances';
import { deleteShares, endShare, saveShare } from './edit';
import { listGuestOrders, listSharePayments } from './guest-orders';
import { payBack, recordMoney } from './payments';
import { listShares } from './queries';

export const shareRoutes: Route[] = [
  route(api.listShares, ({ view, input }) => listShares(view, input)),
  route(api.editShare, ({ change, input }) => change((edit) => saveShare(edit, input))),
  route(api.endShare, ({ change, input }) => change((edit) => endShare(edit, input))),
  route(api.deleteShares, ({ change, input }) => change((edit) => deleteShares(edit, input.ids))),
  route(api.listGuestOrders, ({ view, input }) => listGuestOrders(view, input)),
  route(api.listSharePayments, ({ view, input }) => listSharePayments(view, input)),
  route(api.recordPayments, ({ change, input }) => change((edit) => recordMoney(edit, 'payment', input))),
  route(api.recordPayouts, ({ change, input }) => change((edit) => recordMoney(edit, 'payout', input))),
  route(api.recordRefund, ({ change, input: { id, reason, shownFen } }) =>
    change((edit) => recordMoney(edit, 'refund', { ids: [id], note: reason, shownFen })),
  ),
  route(api.recordPayBack, ({ change, input }) => change((edit) => payBack(edit, input))),
  route(ledger.listLedgerLines, ({ view, input }) => listLedgerLines(view, input)),
  route(ledger.listBalances, ({ view, input }) => listBalances(view, input)),
  route(ledger.listDebts, ({ view, input }) => listDebts(view, input)),
];
