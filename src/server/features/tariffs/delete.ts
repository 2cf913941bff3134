import type { Change } from '../../kernel/change';
import type { Use } from '../../kernel/records';
import { deleteRecord, findRecord } from '../../kernel/records';
import { found, Refusal } from '../../kernel/refusal';
import type { Db } from '../../platform/db/database';
import { versionsOf } from './versions';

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

export async function deleteTariffs(change: Change, ids: number[]): Promise<void> {
  for (const id of new Set(ids)) {
    const { name } = found(await findRecord(change.tx, 'tariffs', id));
    const versionIds = (await versionsOf(change.tx, id)).map((version) => version.id);
    await refuseIfBilled(change.tx, versionIds, name);
    await deleteRecord(change, 'tariffs', { id, name, subject: name }, USES);
  }
}

/** Withdraws prices that were scheduled and have not begun. */
export async function cancelTariffVersion({ tx, audit, atMs }: Change, id: number): Promise<void> {
  const version = found(await tx.selectFrom('tariffVersions').selectAll().where('id', '=', id).executeTakeFirst());
  if (version.fromMs <= atMs) {
    throw new Refusal(409, 'versionBegun', {
      zh: '此版本已生效，不能撤回',
      en: 'This version has begun and cannot be withdrawn',
    });
  }
  const { name } = found(await findRecord(tx, 'tariffs', version.tariffId));
  // A pile whose clock runs ahead can start a charge under a version that has not begun for us.
  await refuseIfBilled(tx, [version.id], name);
  await tx.deleteFrom('tariffVersions').where('id', '=', version.id).execute();
  audit({ subject: name, detail: { changes: { rates: { from: JSON.parse(version.rates), to: null } } } });
}
