import { useSearchParams } from 'react-router';
import { type FirmSheet, listFirmSheets } from '../../../contract/firm-pay/sheets';
import { Month } from '../../../contract/kernel/fields';
import { useCan } from '../../kit/Can';
import type { Labels } from '../../kit/display/StatusTag';
import { day, yuan } from '../../kit/format';
import type { Column } from '../../kit/list/columns';
import { useSession } from '../../kit/session';
import { useText } from './text';

export const AMOUNTS = ['baseFen', 'extrasFen', 'bonusFen', 'penaltyFen', 'totalFen'] as const;

export const SHEET_LABELS: Labels<FirmSheet['state']> = {
  open: { zh: '未冻结', en: 'Open', tone: 'busy' },
  frozen: { zh: '已冻结，待付款', en: 'Frozen, to pay', tone: 'warning' },
  paid: { zh: '已付款', en: 'Paid', tone: 'good' },
};

/** A sheet covers every department, so an account that is limited to one sees none, unless it is the firm's. */
export function useSeesSheets(): boolean {
  const isWhole = useSession(({ departmentIds, firmId }) => departmentIds === null || firmId !== null);
  return useCan()(listFirmSheets) && isWhole;
}

export function useAmountColumns(): Column<Pick<FirmSheet, (typeof AMOUNTS)[number]>>[] {
  const t = useText();
  return AMOUNTS.map((field) => ({ field, title: t(field), format: yuan }));
}

/** The month in the address, or else this one. */
export function useMonth(): [string, (month: string | undefined) => void] {
  const [params, setParams] = useSearchParams();
  const choose = (month: string | undefined): void =>
    setParams({ ...Object.fromEntries(params), ...(month && { month }) }, { replace: true });
  return [Month.safeParse(params.get('month')).data ?? day(Date.now()).slice(0, 7), choose];
}
