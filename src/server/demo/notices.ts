import type { Text } from '../../contract/kernel/text';
import { notifyUser } from '../features/accounts/notices/notify';
import type { Change } from '../kernel/change';
import type { DemoPile } from './catch-up';
import { lastWorkingMs } from './households';

const WELCOME: Text = {
  zh: '欢迎试用。演示中的车主、车辆、充电桩和订单均为虚构',
  en: 'Welcome. The owners, cars, piles and orders of this demo are all invented',
};

/** Welcomes these accounts, and tells them of the orders in review and of the faulted piles. */
export async function addNotices({ tx, atMs: nowMs }: Change, piles: DemoPile[], userIds: number[]): Promise<void> {
  const inReview = await tx.selectFrom('orders').select(['id', 'endedAtMs']).where('status', '=', 'review').execute();
  const faulted = piles.filter(({ household: { trouble } }) => trouble && trouble.kind !== 'offline');
  const notices = [
    ...inReview.map(({ id, endedAtMs }) => ({
      text: { zh: `订单 ${id} 的电量存疑，等待核定`, en: `Order ${id} has doubtful energy and awaits review` },
      link: `/charging/orders/${id}`,
      atMs: endedAtMs ?? nowMs,
    })),
    ...faulted.map(({ household, row }) => ({
      text: { zh: `充电桩 ${row.code} 报告故障`, en: `Pile ${row.code} reports a fault` },
      link: `/charging/piles/${row.id}`,
      atMs: lastWorkingMs(household, nowMs),
    })),
  ].sort((a, b) => a.atMs - b.atMs);

  for (const userId of userIds) {
    for (const notice of notices) await notifyUser(tx, userId, 'notice', notice);
    await notifyUser(tx, userId, 'email', { text: WELCOME });
  }
}
