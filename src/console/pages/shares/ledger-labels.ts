import type { Debt, LedgerCause, LedgerParty, ShareRole } from '../../../contract/shares/ledger';
import type { PaymentKind } from '../../../contract/shares/shares';
import type { Labels } from '../../kit/display/StatusTag';

export const KIND_LABELS: Labels<PaymentKind> = {
  payment: { zh: '邻居付款', en: 'Payment', tone: 'good' },
  payout: { zh: '结算给桩主', en: 'Payout', tone: 'busy' },
  refund: { zh: '退款', en: 'Refund', tone: 'bad' },
};

export const CAUSE_LABELS: Labels<LedgerCause> = {
  bill: { zh: '出账', en: 'Bill', tone: 'idle' },
  adjustment: { zh: '账单调整', en: 'Bill adjusted', tone: 'warning' },
  ...KIND_LABELS,
  direct: { zh: '直接付给桩主', en: 'Paid straight to the host', tone: 'good' },
  reversal: { zh: '冲销', en: 'Reversal', tone: 'warning' },
};

export const ROLE_LABELS: Labels<ShareRole> = {
  guest: { zh: '邻居', en: 'Guest' },
  host: { zh: '桩主', en: "Pile's owner" },
};

export const PARTY_LABELS: Labels<LedgerParty> = {
  ...ROLE_LABELS,
  cash: { zh: '平台现金', en: "Platform's cash" },
  income: { zh: '平台收入', en: "Platform's income" },
};

export const GROUND_LABELS: Labels<Debt['ground']> = {
  billed: { zh: '按当前账单', en: 'As billed', tone: 'idle' },
  unbilled: { zh: '订单待核定', en: 'Order in review', tone: 'warning' },
  refunded: { zh: '订单已退款', en: 'Order refunded', tone: 'warning' },
  partDue: { zh: '桩主代收的平台分成', en: "Platform's part, held by the host", tone: 'busy' },
  reassigned: { zh: '订单已改归他人', en: 'No longer their order', tone: 'warning' },
};
