import { DAY_MS, MINUTE_MS } from '../../calendar/business-time';
import type { FinishedCharge } from '../features/orders/intake/finished-charges';
import { retirePile, transferPile } from '../features/piles/transfer';
import type { Change } from '../kernel/change';
import type { DemoPile } from './catch-up';
import { pickExamples } from './examples';
import type { RegisteredHousehold } from './records';
import { pileKeyOf } from './records';
import { actingAs } from './staff';
import type { Crew } from './work-orders';
import { addApplicants, addOpenMove, addPastInstallation, addPastMove, addPastSwap, addRepair } from './work-orders';

const SOLD_DAYS_AGO = 45;

/** The installations, a move and a swap of device. They come before the charges of their piles. */
export async function addPastWork(crew: Crew, piles: RegisteredHousehold[], secret: string): Promise<void> {
  const { moved, newest } = pickExamples(piles);
  if (moved) {
    await addPastMove(crew, moved, 260);
    await addPastSwap(crew, moved, 200, pileKeyOf(secret, moved.row.code));
  }
  for (const pile of newest) await addPastInstallation(crew, pile);
}

/** Transfers one pile from its first owner to its household, between two of the charges that are about to be stored. */
export async function addTransfer(change: Change, piles: DemoPile[], charges: FinishedCharge[]): Promise<void> {
  const { sold } = pickExamples(piles);
  if (!sold) return;
  const { row, household } = sold;
  const roughlyMs = change.atMs - SOLD_DAYS_AGO * DAY_MS;
  const last = charges.findLast(({ pile, stop }) => pile.id === row.id && stop.atMs < roughlyMs)?.stop;
  const buyer = change.tx.selectFrom('owners').select('id').where('phone', '=', household.owner.phone);
  await transferPile(actingAs(change, 'editor', last ? last.atMs + MINUTE_MS : roughlyMs), {
    code: row.code,
    toOwnerId: (await buyer.executeTakeFirstOrThrow()).id,
    closingWh: last && last.milliWh / 1000,
    reason: '随车位一并出售',
  });
}

/** The work orders of the last three weeks, at every stage, and a retirement. */
export async function addRecentWork(crew: Crew, piles: DemoPile[]): Promise<void> {
  const { repaired, moving, offline, faulted, alsoFaulted, retired } = pickExamples(piles);
  if (repaired) await addRepair(crew, repaired, '枪头卡扣松动', 12, 'done');
  await addApplicants(crew, piles);
  if (moving) await addOpenMove(crew, moving);
  if (offline) await addRepair(crew, offline, '长时间离线，车主反映指示灯不亮', 4, 'dispatched');
  if (faulted) await addRepair(crew, faulted, '桩报故障，无法启动充电', 0.04, 'dispatched');
  if (alsoFaulted) await addRepair(crew, alsoFaulted, '车主反映充电中途停止', 0.02, 'open');
  if (retired) await retirePile(crew.office(0), { code: retired.row.code, reason: '车库改造，拆除报废' });
}
