import { minuteText } from '../../../calendar/business-time';
import type { Text } from '../../../contract/kernel/text';
import { findRecord } from '../../kernel/records';
import type { Db } from '../../platform/db/database';
import type { RecordedHandover } from '../piles/mend-handover';

/** What hangs on a pile's owner, besides its orders' figures. */
interface Setup {
  shares: { id: number; guestName: string }[];
  hasSchedule: boolean;
  openWork: { id: number; ownerId: number | null }[];
  /** By guest's order. */
  hostIds: Map<number, number | null>;
}

function sharesOf(db: Db, pileId: number) {
  return db
    .selectFrom('shares')
    .innerJoin('owners', 'owners.id', 'guestId')
    .select(['shares.id', 'name as guestName'])
    .where('pileId', '=', pileId)
    .orderBy('shares.id');
}

export async function setupOf(db: Db, pileId: number): Promise<Setup> {
  const schedule = db
    .selectFrom('schedules')
    .select('pileId')
    .where('pileId', '=', pileId)
    .where('status', '!=', 'removing');
  const work = db.selectFrom('workOrders').select(['id', 'ownerId']).where('pileId', '=', pileId);
  const orders = db.selectFrom('orders').select(['id', 'ownerId']).where('pileId', '=', pileId);
  const guestOrders = await orders.where('shareId', 'is not', null).execute();
  return {
    shares: await sharesOf(db, pileId).where('endedAtMs', 'is', null).execute(),
    hasSchedule: !!(await schedule.executeTakeFirst()),
    openWork: await work.where('endedAtMs', 'is', null).orderBy('id').execute(),
    hostIds: new Map(guestOrders.map(({ id, ownerId }) => [id, ownerId])),
  };
}

function guestsOf(shares: Setup['shares']): Text {
  const names = [...new Set(shares.map(({ guestName }) => guestName))];
  return { zh: names.join('、'), en: names.join(', ') };
}

export function notesOnChanges(before: Setup, after: Setup): Text[] {
  const notes: Text[] = [];
  const rehosted = [...after.hostIds].filter(
    ([id, hostId]) => before.hostIds.has(id) && before.hostIds.get(id) !== hostId,
  ).length;
  if (rehosted) {
    notes.push({
      zh: `有 ${rehosted} 笔邻居订单仍由邻居付款，车主所得改归当时持有此桩的车主`,
      en: `Guests still pay for their orders (${rehosted}). The owner's part goes to whoever held the pile at the time`,
    });
  }
  const ended = guestsOf(before.shares.filter(({ id }) => !after.shares.some((share) => share.id === id)));
  if (ended.en) notes.push({ zh: `对 ${ended.zh} 的共享随之结束`, en: `Sharing with ${ended.en} ends` });
  if (before.hasSchedule && !after.hasSchedule)
    notes.push({ zh: '充电计划随之清除', en: 'The charging schedule is cleared' });
  for (const { id, ownerId } of before.openWork) {
    const now = after.openWork.find((order) => order.id === id);
    if (!now) notes.push({ zh: `移桩工单 ${id} 随之取消`, en: `The move, work order ${id}, is cancelled` });
    else if (now.ownerId !== ownerId) {
      notes.push({
        zh: `维修工单 ${id} 的车主和联系人随桩更改`,
        en: `The repair, work order ${id}, changes its owner and contact with the pile`,
      });
    }
  }
  return notes;
}

/** The seller's shares that have ended since the handover's date, and before `untilMs`. */
async function notesOnEndedShares(db: Db, { pile, held, earlier }: RecordedHandover, untilMs: number): Promise<Text[]> {
  const sellers = sharesOf(db, pile.id).where('ownerId', '=', earlier.at(-1)?.ownerId ?? 0);
  const { zh, en } = guestsOf(
    await sellers.where('endedAtMs', '>=', held.fromMs).where('endedAtMs', '<', untilMs).execute(),
  );
  if (!en) return [];
  return [{ zh: `对 ${zh} 的共享已经结束，不会恢复`, en: `Sharing with ${en} has ended, and does not come back` }];
}

export function notesOnRedating(db: Db, handover: RecordedHandover, fromMs: number): Promise<Text[]> {
  return notesOnEndedShares(db, handover, fromMs);
}

export async function notesOnUndoing(db: Db, handover: RecordedHandover): Promise<Text[]> {
  const before = handover.earlier.at(-1);
  if (before?.isRetirement) return [{ zh: '此桩恢复为已退役', en: 'The pile is retired again' }];
  const owner = before?.ownerId ? await findRecord(db, 'owners', before.ownerId) : undefined;
  if (!owner) return [{ zh: '此桩将没有车主', en: 'The pile is left with no owner' }];
  return [
    {
      zh: `此桩回到 ${owner.name} 名下，其充电卡恢复可用`,
      en: `The pile goes back to ${owner.name}, whose cards work again`,
    },
    ...(await notesOnEndedShares(db, handover, Number.MAX_SAFE_INTEGER)),
    {
      zh: '当时清除的充电计划、取消的移桩工单和关闭的告警（如有）不会恢复',
      en: 'Any schedule that was cleared then, move that was cancelled or alarm that was closed does not come back',
    },
  ];
}

/** Repeats the time as it was understood, so that one which did not get through is noticed. */
export function noteOnTime(effectiveAt: string | null | undefined, zone: string): Text {
  if (!effectiveAt) return { zh: '生效时间：现在', en: 'Takes effect: now' };
  const time = minuteText(Date.parse(effectiveAt), zone);
  return { zh: `生效时间：${time}`, en: `Takes effect: ${time}` };
}
