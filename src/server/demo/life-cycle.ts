import { DAY_MS, MINUTE_MS } from '../../calendar/business-time';
import type { Permission } from '../../contract/kernel/access';
import { openOrdersOf } from '../features/piles/charging';
import { retirePile, transferPile } from '../features/piles/transfer';
import { SYSTEM } from '../kernel/actor';
import type { Change } from '../kernel/change';
import { isoOf } from '../kernel/lists';
import type { Db } from '../platform/db/database';
import {
  addApplicants,
  addOpenMove,
  addPastInstallation,
  addPastMove,
  addPastSwap,
  addRepair,
  type Crew,
} from './field-work';
import type { DemoPile } from './history';
import { addShares, closeMonths } from './neighbours';

const INSTALLER_RIGHTS: Permission[] = [
  'read:workOrder',
  'write:workOrder',
  'manage:siteContact',
  'read:pile',
  'manage:pileKey',
];

async function addInstaller(tx: Db, departmentId: number | null, createdAtMs: number): Promise<Crew['installer']> {
  const role = await tx
    .insertInto('roles')
    .values({ name: 'Installer', permissions: JSON.stringify(INSTALLER_RIGHTS), limitedToDepartment: 1, createdAtMs })
    .returning('id')
    .executeTakeFirstOrThrow();
  const passwordHash = tx.selectFrom('users').select('passwordHash').where('username', '=', 'admin');
  const user = await tx
    .insertInto('users')
    .values({ username: 'installer', email: 'installer@example.com', passwordHash, departmentId, createdAtMs })
    .returning(['id', 'departmentId'])
    .executeTakeFirstOrThrow();
  await tx.insertInto('userRoles').values({ userId: user.id, roleId: role.id }).execute();
  return user;
}

function crewOf(change: Change, nowMs: number, installer: Crew['installer']): Crew {
  function as(username: string, daysAgo: number): Change {
    return change.as({ actor: { ...SYSTEM, name: username }, atMs: nowMs - Math.round(daysAgo * DAY_MS) });
  }
  return {
    installer,
    office: (daysAgo) => as('editor', daysAgo),
    onSite: (daysAgo, { departmentId }) =>
      as(departmentId === installer.departmentId ? 'installer' : 'editor', daysAgo),
  };
}

/** Gives a pile an earlier owner, who sold it between two charges some weeks ago. */
async function addTransfer(change: Change, { row }: DemoPile): Promise<void> {
  const { tx, atMs } = change;
  const last = await tx
    .selectFrom('orders')
    .select('endedAtMs')
    .where('pileId', '=', row.id)
    .where('endedAtMs', '<', atMs)
    .orderBy('startedAtMs', 'desc')
    .executeTakeFirst();
  if (!row.ownerId || !last?.endedAtMs || (await openOrdersOf(tx, row.id)).length) return;
  const { id: ownerId } = await tx
    .insertInto('owners')
    .values({ name: '钟文博', phone: '13900009100', departmentId: row.departmentId, createdAtMs: row.createdAtMs })
    .returning('id')
    .executeTakeFirstOrThrow();
  await tx.updateTable('ownerships').set({ ownerId }).where('pileId', '=', row.id).execute();
  await tx.updateTable('orders').set({ ownerId, payerId: ownerId }).where('pileId', '=', row.id).execute();
  await tx.updateTable('piles').set({ ownerId }).where('id', '=', row.id).execute();
  const sale = { effectiveAt: isoOf(last.endedAtMs + MINUTE_MS), reason: '随车位一并出售' };
  await transferPile(change.as({ atMs: Date.now() }), { ...sale, code: row.code, toOwnerId: row.ownerId });
}

/** Adds work orders at every stage, a transfer, a swap, a move, a retirement, shares and closed months. */
export async function addLifeCycles(change: Change, piles: DemoPile[], nowMs: number): Promise<void> {
  const { tx } = change;
  const crew = crewOf(change, nowMs, await addInstaller(tx, piles[0]?.row.departmentId ?? null, nowMs));
  const sound = piles.filter(({ household }) => !household.trouble);
  const [veteran, second, third, fourth] = sound.filter(
    ({ household }) => household.installedDaysAgo > 300 && !household.tag,
  );
  const [faulted, alsoFaulted] = piles.filter(
    ({ household }) => household.trouble && household.trouble.kind !== 'offline',
  );
  const [abandoned, silent] = piles.filter(({ household }) => household.trouble?.kind === 'offline').reverse();

  if (veteran) {
    await addPastMove(crew, veteran, 260);
    await addPastSwap(crew, veteran, 200);
  }
  if (second) await addTransfer(crew.office(45), second);
  const newest = sound.filter(({ household }) => household.installedDaysAgo < 45);
  for (const pile of newest.sort((a, b) => a.row.createdAtMs - b.row.createdAtMs))
    await addPastInstallation(crew, pile);
  if (third) await addRepair(crew, third, '枪头卡扣松动', 12, 'done');
  await addApplicants(crew, piles);
  if (fourth) await addOpenMove(crew, fourth);
  if (silent) await addRepair(crew, silent, '长时间离线，车主反映指示灯不亮', 4, 'sent');
  if (faulted) await addRepair(crew, faulted, '桩报故障，无法启动充电', 0.04, 'sent');
  if (alsoFaulted) await addRepair(crew, alsoFaulted, '车主反映充电中途停止', 0.02, 'open');
  if (abandoned) await retirePile(crew.office(0), { code: abandoned.row.code, reason: '车库改造，拆除报废' });
  await closeMonths(crew.office(0), await addShares(crew.office(0), piles));
}
