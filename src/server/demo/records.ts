import { createHmac } from 'node:crypto';
import { addDays, dayOf, HOUR_MS, instantAt } from '../../calendar/business-time';
import { hashPileKey } from '../features/piles/keys';
import type { Db } from '../platform/db/database';
import type { Household } from './households';
import { CENTRES } from './places';
import { addTariffs } from './tariffs';

/** Each demo store has its own secret, so that nobody can know its piles' keys from this code. */
export function pileKeyOf(secret: string, code: string): string {
  return createHmac('sha256', secret).update(code).digest('base64url').slice(0, 20);
}

export function lastWorkingMs({ trouble }: Household, nowMs: number): number {
  return nowMs - Math.round((trouble?.hoursAgo ?? 0) * HOUR_MS);
}

/** Returns the id of the head office, and of each installer by name. */
async function addDepartments(tx: Db, createdAtMs: number): Promise<[number, Map<string, number>]> {
  async function add(name: string, parentId: number | null, position: number): Promise<number> {
    const insert = tx.insertInto('departments').values({ name, parentId, position, createdAtMs });
    return (await insert.returning('id').executeTakeFirstOrThrow()).id;
  }
  const headOfficeId = await add('总部', null, 0);
  const installerIds = new Map<string, number>();
  for (const [position, [centre, installers]] of Object.entries(CENTRES).entries()) {
    const centreId = await add(centre, headOfficeId, position);
    for (const [place, name] of Object.keys(installers).entries())
      installerIds.set(name, await add(name, centreId, place));
  }
  return [headOfficeId, installerIds];
}

async function addAccounts(tx: Db, departmentId: number, createdAtMs: number): Promise<void> {
  await tx.insertInto('roles').values({ name: 'Test', permissions: '["read:system"]', createdAtMs }).execute();
  const roles = await tx.selectFrom('roles').select(['id', 'name']).execute();
  const { passwordHash } = await tx
    .updateTable('users')
    .set({ departmentId, email: 'admin@example.com' })
    .where('username', '=', 'admin')
    .returning('passwordHash')
    .executeTakeFirstOrThrow();

  for (const [username, held] of Object.entries({ editor: ['Editor'], test: ['Admin', 'Editor'] })) {
    const { id: userId } = await tx
      .insertInto('users')
      .values({ username, passwordHash, email: `${username}@example.com`, departmentId, createdAtMs })
      .returning('id')
      .executeTakeFirstOrThrow();
    const rows = roles.filter(({ name }) => held.includes(name)).map(({ id }) => ({ userId, roleId: id }));
    await tx.insertInto('userRoles').values(rows).execute();
  }
}

/** Adds everything that people would have typed in: departments, accounts, tariffs, owners, cars, cards and piles. */
export async function addRecords(
  tx: Db,
  zone: string,
  households: Household[],
  secret: string,
  nowMs: number,
): Promise<void> {
  const today = dayOf(nowMs, zone);
  const [headOfficeId, installerIds] = await addDepartments(tx, nowMs);
  await addAccounts(tx, headOfficeId, nowMs);
  const tariffIds = await addTariffs(tx, zone, today);

  for (const household of households.toSorted((a, b) => b.installedDaysAgo - a.installedDaysAgo)) {
    const { code, ratedW, regionCode, address, tag } = household;
    const installedOn = addDays(today, -household.installedDaysAgo);
    const createdAtMs = instantAt(installedOn, 10 * 60, zone);
    const departmentId = installerIds.get(household.installer) ?? null;
    const tariffId = tariffIds[household.city.tariff];

    const { id: ownerId } = await tx
      .insertInto('owners')
      .values({ ...household.owner, departmentId, createdAtMs })
      .returning('id')
      .executeTakeFirstOrThrow();
    const { id: carId } = await tx
      .insertInto('cars')
      .values({ ...household.car, ownerId, createdAtMs })
      .returning('id')
      .executeTakeFirstOrThrow();
    if (tag) await tx.insertInto('cards').values({ tag, ownerId, carId, label: '随桩卡', createdAtMs }).execute();

    const { id: pileId } = await tx
      .insertInto('piles')
      .values({
        code,
        ratedW,
        regionCode,
        address,
        installedOn,
        ownerId,
        tariffId,
        departmentId,
        createdAtMs,
        ...household.nameplate,
        protocol: household.protocol,
        keyHash: household.protocol === 'ykc' ? null : hashPileKey(pileKeyOf(secret, code)),
        lastSeenAtMs: lastWorkingMs(household, nowMs),
      })
      .returning('id')
      .executeTakeFirstOrThrow();
    await tx.insertInto('ownerships').values({ pileId, ownerId, fromMs: createdAtMs }).execute();
    await tx.insertInto('pileTariffs').values({ pileId, tariffId, fromMs: createdAtMs }).execute();
  }
}
