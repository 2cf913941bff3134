import type { Actor } from '../../kernel/actor';
import { maySee } from '../../kernel/actor';
import { findInScope } from '../../kernel/records';
import { fieldRefusal, Refusal, referred } from '../../kernel/refusal';
import { sameText } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { endAlarm } from '../alarms/store';
import { openOrdersOf } from '../orders/find';
import { checkNotErased } from '../owners/erasure/erase';

export function pileWithCode(db: Db, code: string): Promise<Row<'piles'> | undefined> {
  return db.selectFrom('piles').selectAll().where(sameText('code', code)).executeTakeFirst();
}

/** The pile whose code was typed into a field, if the caller may see it. */
export async function namedPile(db: Db, actor: Actor, field: string, code: string): Promise<Row<'piles'>> {
  const pile = await pileWithCode(db, code);
  if (pile && maySee(actor, pile.departmentId)) return pile;
  throw fieldRefusal(field, 'notFound', { zh: '没有这个编号的充电桩', en: 'There is no pile with this code' }, 404);
}

export async function chosenOwner(db: Db, actor: Actor, field: string, id: number): Promise<Row<'owners'>> {
  const owner = referred(field, await findInScope(db, actor, 'owners', id));
  checkNotErased(owner);
  return owner;
}

export function checkInService({ retiredAtMs }: Row<'piles'>): void {
  if (retiredAtMs !== null)
    throw new Refusal(409, 'pileRetired', { zh: '此桩已退役', en: 'This pile has been retired' });
}

/** Alarms are about a device, and end when it goes. */
export async function closeAlarmsOf(tx: Db, pileId: number, by: string): Promise<void> {
  const open = tx.selectFrom('alarms').selectAll().where('pileId', '=', pileId).where('endedAtMs', 'is', null);
  for (const alarm of await open.execute()) await endAlarm(tx, alarm, Date.now(), by);
}

export async function checkNotCharging(db: Db, pileId: number): Promise<void> {
  const [open] = await openOrdersOf(db, pileId);
  if (!open) return;
  throw new Refusal(409, 'charging', {
    zh: `此桩正在充电（订单 ${open.id}），请等充电结束，或先结束该订单`,
    en: `This pile is charging (order ${open.id}). Wait until it has finished, or end that order first`,
  });
}
