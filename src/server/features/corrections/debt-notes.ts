import { sql } from 'kysely';
import type { Text } from '../../../contract/kernel/text';
import { fenToYuan } from '../../../pricing/money';
import type { Db } from '../../platform/db/database';

/** By person: what they owe the platform over one pile's orders, less what it owes them. */
type Debts = Map<number, { name: string; netFen: number }>;

export async function debtsOn(db: Db, pileId: number): Promise<Debts> {
  const rows = await db
    .selectFrom('orders')
    .innerJoin('ledgerLines', 'ledgerLines.orderId', 'orders.id')
    .innerJoin('owners', 'owners.id', 'ledgerLines.personId')
    .select(['owners.id', 'owners.name', sql<number>`sum("debitFen")`.as('netFen')])
    .where('orders.pileId', '=', pileId)
    .groupBy(['owners.id', 'owners.name'])
    .orderBy('owners.id')
    .execute();
  return new Map(rows.map((row) => [row.id, row]));
}

function standingOf(netFen: number): Text {
  const yuan = fenToYuan(Math.abs(netFen));
  if (!netFen) return { zh: '已结清', en: 'settled' };
  return netFen > 0
    ? { zh: `欠平台 ${yuan} 元`, en: `owes ¥${yuan}` }
    : { zh: `平台应付 ${yuan} 元`, en: `is owed ¥${yuan}` };
}

/** A note for each person whose standing changes. Ledger lines are never removed, so `after` has everyone. */
export function notesOnDebts(before: Debts, after: Debts): Text[] {
  return [...after].flatMap(([id, { name, netFen }]) => {
    const wasFen = before.get(id)?.netFen ?? 0;
    if (wasFen === netFen) return [];
    const [was, is] = [standingOf(wasFen), standingOf(netFen)];
    return {
      zh: `${name} 在此桩的共享往来：${was.zh} → ${is.zh}`,
      en: `${name}, over this pile's sharing: ${was.en} → ${is.en}`,
    };
  });
}
