import { HOUR_MS } from '../../../calendar/business-time';
import { notices } from '../../../contract/owner-app/account';
import { orders } from '../../../contract/owner-app/bills';
import { work } from '../../../contract/owner-app/service';
import { sharing } from '../../../contract/owner-app/sharing';
import { ownerIdOf } from '../../kernel/actor';
import { countAttempt, refuseIfThrottled } from '../../kernel/attempts';
import type { Change } from '../../kernel/change';
import { isoOf } from '../../kernel/lists';
import { masked } from '../../kernel/masking';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { findOwner } from '../owners/queries';
import { listMyOrders } from './bills';
import { listOwnerNotices } from './notices';
import { listMyWork } from './service';
import { devicesOf } from './sessions';
import { getMySharing } from './sharing';

const MOST_AN_HOUR = 5;
const ALL = Number.MAX_SAFE_INTEGER;

export async function countDownload({ tx, actor }: Change): Promise<void> {
  refuseIfThrottled(
    await countAttempt(tx, [{ key: `data-downloads:${ownerIdOf(actor)}`, most: MOST_AN_HOUR, periodMs: HOUR_MS }]),
  );
}

/** Whole, with no mask. Of other people it holds only the names that the app shows. */
export async function myData(view: View): Promise<Buffer> {
  const { db, actor } = view;
  const ownerId = ownerIdOf(actor);
  const { name, phone, note, createdAtMs } = found(await findOwner(db, actor, ownerId));
  const everything = { pageNo: 1, pageSize: 100_000 };
  const calls = await db
    .selectFrom('calls')
    .select(['topic', 'summary', 'outcome', 'createdAtMs'])
    .where('ownerId', '=', ownerId)
    .execute();
  const data = {
    madeAt: isoOf(Date.now()),
    owner: { name, phone, note, createdAt: isoOf(createdAtMs) },
    cars: await db.selectFrom('cars').select(['vin', 'plate', 'model']).where('ownerId', '=', ownerId).execute(),
    cards: await db.selectFrom('cards').select(['tag', 'label', 'validUntil']).where('ownerId', '=', ownerId).execute(),
    piles: await db
      .selectFrom('piles')
      .select(['code', 'name', 'regionCode', 'address', 'installedOn'])
      .where(mayRead.piles(actor))
      .execute(),
    orders: orders.returns.parse(await listMyOrders(view, everything)).list,
    sharing: masked(sharing.returns.parse(await getMySharing(view))),
    work: work.returns.parse(await listMyWork(view, ALL)).list,
    sites: await db
      .selectFrom('workOrders')
      .select(['id', 'contactName', 'phone', 'address', 'gridAccount'])
      .where(mayRead.workOrders(actor))
      .execute(),
    calls: calls.map(({ createdAtMs: atMs, ...call }) => ({ ...call, at: isoOf(atMs) })),
    notices: notices.returns.parse(await listOwnerNotices(view, everything)).list,
    devices: await devicesOf(db, ownerId),
  };
  return Buffer.from(JSON.stringify(data, null, 2));
}
