import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import { addMonths, monthOf, monthStartMs } from '../../../calendar/months';
import type * as api from '../../../contract/firm-pay/sheets';
import type { RateCard } from '../../../contract/firms/firms';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import { netFenOf, payFor } from '../../../pricing/firm-pay';
import type { Actor } from '../../kernel/actor';
import { refuseLimited } from '../../kernel/actor';
import type { Page } from '../../kernel/lists';
import { isoOf, pageFrom } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { allOf, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import type { NamedFirm } from '../firms/queries';
import { findFirm, visibleFirms } from '../firms/queries';

type Reader = Pick<View, 'db' | 'zone'>;

/** A sheet holds the work of every department, so it is for those who see them all, and for the firm itself. */
export function demandSheets(actor: Actor): void {
  if (actor.firmId !== null) return;
  refuseLimited(actor, {
    zh: '结算单涵盖所有部门的工单，仅限本部门的账号不能查看',
    en: "A firm's sheet covers every department, so an account that is limited to one cannot open it",
  });
}

export function frozenSheet(db: Db, firmId: number, month: string): Promise<Row<'firmSheets'> | undefined> {
  return db
    .selectFrom('firmSheets')
    .selectAll()
    .where('firmId', '=', firmId)
    .where('month', '=', month)
    .executeTakeFirst();
}

export function stateOf(frozen: Row<'firmSheets'> | undefined): api.FirmSheet['state'] {
  return frozen?.paidAtMs ? 'paid' : frozen ? 'frozen' : 'open';
}

const ABOUT_WORK = [
  'workOrders.kind',
  'orderCode',
  'endedAtMs',
  'lateMs',
  'returns',
  'clients.name as clientName',
] as const;

/** The finished work that is on no sheet yet and belongs on this one: its month's, and what frozen months before it missed. */
async function openLines({ db, zone }: Reader, firm: Row<'firms'>, month: string): Promise<api.SheetLine[]> {
  let first = month;
  while (await frozenSheet(db, firm.id, addMonths(first, -1))) first = addMonths(first, -1);
  const work = await db
    .selectFrom('workOrders')
    .leftJoin('clients', 'clients.id', 'workOrders.clientId')
    .select(['workOrders.id', 'feeFen', ...ABOUT_WORK])
    .where('firmId', '=', firm.id)
    .where('stage', '=', 'done')
    .where('endedAtMs', '>=', monthStartMs(first, zone))
    .where('endedAtMs', '<', monthStartMs(addMonths(month, 1), zone))
    .where(sql<SqlBool>`not exists (select 1 from "firmSheetLines" where "workOrderId" = "workOrders".id)`)
    .orderBy('endedAtMs')
    .orderBy('workOrders.id')
    .execute();
  const rates: RateCard = JSON.parse(firm.rateCard);
  return work.map((order) => {
    const pay = payFor(order, rates);
    return {
      ...order,
      ...pay,
      id: -order.id,
      workOrderId: order.id,
      totalFen: netFenOf(pay),
      endedAt: isoOf(order.endedAtMs),
      reason: null,
    };
  });
}

export async function linesOf(
  reader: Reader,
  firm: Row<'firms'>,
  month: string,
  state: api.FirmSheet['state'],
): Promise<api.SheetLine[]> {
  const stored = await reader.db
    .selectFrom('firmSheetLines')
    .leftJoin('workOrders', 'workOrders.id', 'firmSheetLines.workOrderId')
    .leftJoin('clients', 'clients.id', 'workOrders.clientId')
    .selectAll('firmSheetLines')
    .select(ABOUT_WORK)
    .where('firmSheetLines.firmId', '=', firm.id)
    .where('month', '=', month)
    .orderBy(sql`"workOrderId" is null`)
    .orderBy('firmSheetLines.id')
    .execute();
  const open = state === 'open' ? await openLines(reader, firm, month) : [];
  const shown = stored.map(
    (line): api.SheetLine => ({
      ...line,
      kind: line.kind ?? 'adjustment',
      totalFen: netFenOf(line),
      endedAt: isoOf(line.endedAtMs),
    }),
  );
  return [...open, ...shown];
}

export function sumOf<Name extends string>(lines: Record<Name, number>[], name: Name): number {
  return lines.reduce((sum, line) => sum + line[name], 0);
}

async function sheetOf(reader: Reader, firm: NamedFirm, month: string): Promise<api.FirmSheet> {
  const frozen = await frozenSheet(reader.db, firm.id, month);
  const state = stateOf(frozen);
  const lines = await linesOf(reader, firm, month, state);
  const { frozenAtMs = null, frozenBy = null, paidAtMs = null, paidBy = null, paidNote = null } = frozen ?? {};
  return {
    ...{ id: firm.id, firmName: firm.name, month, frozenBy, paidBy, paidNote },
    state,
    workOrders: lines.filter(({ workOrderId }) => workOrderId !== null).length,
    baseFen: sumOf(lines, 'baseFen'),
    extrasFen: sumOf(lines, 'extrasFen'),
    bonusFen: sumOf(lines, 'bonusFen'),
    penaltyFen: sumOf(lines, 'penaltyFen'),
    totalFen: sumOf(lines, 'totalFen'),
    frozenAt: isoOf(frozenAtMs),
    paidAt: isoOf(paidAtMs),
  };
}

export async function listFirmSheets(
  view: View,
  input: Given<typeof api.listFirmSheets>,
): Promise<OutputOf<typeof api.listFirmSheets>> {
  demandSheets(view.actor);
  const month = input.month ?? monthOf(Date.now(), view.zone);
  const firms = visibleFirms(view.db, view.actor)
    .where(allOf(equals('firms.id', input.firmId)))
    .orderBy('firms.id');
  const all: api.FirmSheet[] = [];
  for (const firm of await firms.execute()) all.push(await sheetOf(view, firm, month));
  const sheets = all.filter(({ state }) => state === (input.state ?? state));
  return { ...pageFrom(sheets, input), totalFen: sumOf(sheets, 'totalFen') };
}

export async function listSheetLines(
  view: View,
  input: Given<typeof api.listSheetLines>,
): Promise<Page<api.SheetLine>> {
  demandSheets(view.actor);
  const firm = found(await findFirm(view.db, view.actor, input.firmId));
  const state = stateOf(await frozenSheet(view.db, firm.id, input.month));
  return pageFrom(await linesOf(view, firm, input.month, state), input);
}
