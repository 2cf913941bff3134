import { sql } from 'kysely';
import { withoutVersion } from '../../../pricing/timeline';
import type { Change } from '../../kernel/change';
import type { Use } from '../../kernel/records';
import { deleteRecord, findRecord } from '../../kernel/records';
import { found, Refusal } from '../../kernel/refusal';
import type { Db } from '../../platform/db/database';
import { storeTimeline } from './store-timeline';
import { timelineOf, versionsOf } from './versions';

const USES: Use[] = [{ table: 'piles', column: 'tariffId', what: { zh: '充电桩', en: 'piles' } }];

async function refuseIfBilled(db: Db, versionIds: number[], name: string): Promise<void> {
  const order = await db
    .selectFrom('orders')
    .select('id')
    .where('tariffVersionId', 'in', versionIds)
    .limit(1)
    .executeTakeFirst();
  if (!order) return;
  throw new Refusal(409, 'inUse', {
    zh: `已有订单按“${name}”计价，不能删除`,
    en: `"${name}" cannot be deleted, because orders were priced by it`,
  });
}

/** A charge that arrives late is priced by the tariff that its pile had at its start. */
async function refuseIfOnceUsed(db: Db, tariffId: number, name: string): Promise<void> {
  const { count } = await db
    .selectFrom('pileTariffs')
    .innerJoin('piles', 'piles.id', 'pileTariffs.pileId')
    .select(sql<number>`count(distinct piles.id)`.as('count'))
    .where('pileTariffs.tariffId', '=', tariffId)
    .where('piles.tariffId', 'is distinct from', tariffId)
    .executeTakeFirstOrThrow();
  if (!count) return;
  throw new Refusal(409, 'inUse', {
    zh: `有 ${count} 台桩用过“${name}”，迟到的充电记录仍要按它计价，不能删除`,
    en: `"${name}" cannot be deleted, because piles once used it (${count}), and their late charges still need it`,
  });
}

export async function deleteTariffs(change: Change, ids: number[]): Promise<void> {
  for (const id of new Set(ids)) {
    const { name } = found(await findRecord(change.tx, 'tariffs', id));
    const versionIds = (await versionsOf(change.tx, id)).map((version) => version.id);
    await refuseIfBilled(change.tx, versionIds, name);
    await refuseIfOnceUsed(change.tx, id, name);
    await deleteRecord(change, 'tariffs', { id, name, subject: name }, USES);
  }
}

/** Withdraws prices that were scheduled and have not begun. Later versions keep only their own changes. */
export async function cancelTariffVersion(change: Change, id: number): Promise<void> {
  const { tx, atMs } = change;
  const version = found(await tx.selectFrom('tariffVersions').selectAll().where('id', '=', id).executeTakeFirst());
  if (version.fromMs <= atMs) {
    throw new Refusal(409, 'versionBegun', {
      zh: '此版本已生效，不能撤回',
      en: 'This version has begun and cannot be withdrawn',
    });
  }
  const tariff = found(await findRecord(tx, 'tariffs', version.tariffId));
  const versions = await versionsOf(tx, tariff.id);
  await storeTimeline(change, tariff, versions, withoutVersion(timelineOf(versions), version.fromMs));
}
