import type { Expression, SqlBool } from 'kysely';
import { addMonths, monthOf } from '../../../calendar/months';
import type * as api from '../../../contract/firm-pay/sheets';
import type { Given } from '../../../contract/kernel/endpoint';
import { netFenOf } from '../../../pricing/firm-pay';
import { refuseFirms } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import { inChunks } from '../../platform/db/chunks';
import { allOf, equals, hasValue } from '../../platform/db/conditions';
import type { NamedFirm } from '../firms/queries';
import { findFirm } from '../firms/queries';
import { demandSheets, frozenSheet, linesOf, stateOf, sumOf } from './sheets';

type OfSheet = { firmId: number; month: string };

const REFUSALS = {
  open: () => new Refusal(409, 'sheetNotFrozen', { zh: '此结算单还没有冻结', en: 'This sheet is not frozen' }),
  frozen: () =>
    new Refusal(409, 'sheetFrozen', { zh: '此结算单已冻结，尚未付款', en: 'This sheet is frozen, and not paid' }),
  paid: () => new Refusal(409, 'sheetPaid', { zh: '此结算单已付款', en: 'This sheet has been paid' }),
};

/** The firm of a sheet that is in this state. It adds the change's line to the system log. */
async function firmOfSheet(
  change: Change,
  { firmId, month }: OfSheet,
  wanted: api.FirmSheet['state'],
  detail: object,
): Promise<NamedFirm> {
  const { tx, actor, zone, atMs } = change;
  refuseFirms(actor);
  demandSheets(actor);
  const firm = found(await findFirm(tx, actor, firmId));
  if (month > addMonths(monthOf(atMs, zone), 1))
    throw fieldRefusal('month', 'monthNotBegun', { zh: '最晚只能到下个月', en: 'Cannot be later than next month' });
  const state = stateOf(await frozenSheet(tx, firmId, month));
  if (state !== wanted) throw REFUSALS[state]();
  change.audit({ subject: firm.name, detail: { month, ...detail } });
  return firm;
}

const isSheet = ({ firmId, month }: OfSheet): Expression<SqlBool> =>
  allOf(equals('firmId', firmId), equals('month', month));

export async function adjustSheet(
  change: Change,
  { kind, amountFen, reason, ...sheet }: Given<typeof api.adjustSheet>,
): Promise<void> {
  await firmOfSheet(change, sheet, 'open', { amountFen: kind === 'bonus' ? amountFen : -amountFen, reason });
  const amount = kind === 'bonus' ? { bonusFen: amountFen } : { penaltyFen: amountFen };
  await change.tx
    .insertInto('firmSheetLines')
    .values({ ...sheet, ...amount, reason, createdBy: change.actor.name })
    .execute();
}

export async function removeAdjustment(change: Change, id: number): Promise<void> {
  const isIt = allOf(equals('id', id), hasValue('workOrderId', false));
  const line = found(await change.tx.deleteFrom('firmSheetLines').where(isIt).returningAll().executeTakeFirst());
  await firmOfSheet(change, line, 'open', { amountFen: netFenOf(line), reason: line.reason });
}

export async function freezeSheet(
  change: Change,
  { totalFen, ...sheet }: Given<typeof api.freezeSheet>,
): Promise<void> {
  const { tx, actor, zone, atMs } = change;
  const firm = await firmOfSheet(change, sheet, 'open', { totalFen });
  if (sheet.month > monthOf(atMs, zone))
    throw fieldRefusal('month', 'monthNotBegun', { zh: '这个月还没有开始', en: 'This month has not begun' }, 409);
  const lines = await linesOf({ db: tx, zone }, firm, sheet.month, 'open');
  if (totalFen !== undefined && totalFen !== sumOf(lines, 'totalFen'))
    throw new Refusal(409, 'figuresChanged', {
      zh: '金额刚刚有变化，请重新核对',
      en: 'The amounts have just changed. Check them again',
    });
  const rows = lines
    .filter(({ workOrderId }) => workOrderId !== null)
    .map(({ workOrderId, baseFen, extrasFen, bonusFen, penaltyFen }) => ({
      ...sheet,
      workOrderId,
      baseFen,
      extrasFen,
      bonusFen,
      penaltyFen,
      createdBy: actor.name,
    }));
  for (const chunk of inChunks(rows)) await tx.insertInto('firmSheetLines').values(chunk).execute();
  await tx
    .insertInto('firmSheets')
    .values({ ...sheet, frozenAtMs: atMs, frozenBy: actor.name })
    .execute();
}

export async function reopenSheet(change: Change, { reason, ...sheet }: Given<typeof api.reopenSheet>): Promise<void> {
  await firmOfSheet(change, sheet, 'frozen', { reason });
  await change.tx.deleteFrom('firmSheetLines').where(isSheet(sheet)).where('workOrderId', 'is not', null).execute();
  await change.tx.deleteFrom('firmSheets').where(isSheet(sheet)).execute();
}

export async function markSheetPaid(
  change: Change,
  { note, ...sheet }: Given<typeof api.markSheetPaid>,
): Promise<void> {
  await firmOfSheet(change, sheet, 'frozen', { note });
  const paid = { paidAtMs: change.atMs, paidBy: change.actor.name, paidNote: note };
  await change.tx.updateTable('firmSheets').set(paid).where(isSheet(sheet)).execute();
}

export async function markSheetUnpaid(
  change: Change,
  { reason, ...sheet }: Given<typeof api.markSheetUnpaid>,
): Promise<void> {
  await firmOfSheet(change, sheet, 'paid', { reason });
  await change.tx
    .updateTable('firmSheets')
    .set({ paidAtMs: null, paidBy: null, paidNote: null })
    .where(isSheet(sheet))
    .execute();
}
