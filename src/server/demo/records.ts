import { createHmac } from 'node:crypto';
import { addDays, DAY_MS, dayOf, instantAt } from '../../calendar/business-time';
import { saveCard } from '../features/owners/cards';
import { saveCar } from '../features/owners/cars';
import { saveOwner } from '../features/owners/edit';
import { storeDevices } from '../features/piles/device';
import { savePile } from '../features/piles/edit';
import { pileWithCode } from '../features/piles/find';
import { storeLastSeen } from '../features/piles/presence';
import type { Change } from '../kernel/change';
import { found } from '../kernel/refusal';
import { clientOf } from './business';
import type { DemoPile } from './catch-up';
import { diceFor } from './dice';
import { pickExamples } from './examples';
import type { Household } from './households';
import { lastWorkingMs } from './households';
import { actingAs } from './staff';
import { addTariffs } from './tariffs';

/** Each demo store has its own secret, so that nobody can know its piles' keys from this code. */
export function pileKeyOf(secret: string, code: string): string {
  return createHmac('sha256', secret).update(code).digest('base64url').slice(0, 20);
}

/** A pile as it was first registered, and the owner who has it today. */
export interface RegisteredHousehold extends DemoPile {
  ownerId: number;
}

const SELLER = { name: '钟文博', phone: '13900009100' };

function installedAtMs({ zone, atMs }: Change, { installedDaysAgo }: Household): number {
  return instantAt(addDays(dayOf(atMs, zone), -installedDaysAgo), 10 * 60, zone);
}

async function addOwnerWithCar(
  change: Change,
  { owner, car, tag }: Household,
  place: { departmentId: number | undefined; clientId: number | undefined },
): Promise<number> {
  const { id: ownerId } = await saveOwner(change, { ...owner, ...place });
  const { id: carId } = await saveCar(change, { ...car, ownerId });
  if (tag) await saveCard(change, { tag, ownerId, carId, label: '随桩卡' });
  return ownerId;
}

/** Adds the tariffs, and each household's owner, car, card and pile as of the day of its installation. */
export async function addHouseholds(
  change: Change,
  households: Household[],
  installerIds: Map<string, number>,
  clientIds: number[],
  secret: string,
): Promise<RegisteredHousehold[]> {
  const tariffIds = await addTariffs(change);
  const onInstallationDay = (household: Household): Change =>
    actingAs(change, 'editor', installedAtMs(change, household));
  const oldestFirst = households.toSorted((a, b) => b.installedDaysAgo - a.installedDaysAgo);

  const placeOf = (household: Household) => ({
    departmentId: installerIds.get(household.installer),
    clientId: clientOf(clientIds, household),
  });
  const ownerIds = new Map<Household, number>();
  for (const household of oldestFirst) {
    ownerIds.set(household, await addOwnerWithCar(onInstallationDay(household), household, placeOf(household)));
  }

  const { moved, sold, newest } = pickExamples(households.map((household) => ({ household })));
  async function firstOwnerId(household: Household): Promise<number | undefined> {
    // A pile that has an installation work order gets its owner at the acceptance.
    if ([moved, ...newest].some((example) => example?.household === household)) return undefined;
    if (household !== sold?.household) return ownerIds.get(household);
    return (await saveOwner(onInstallationDay(household), { ...SELLER, ...placeOf(household) })).id;
  }

  for (const household of oldestFirst) {
    const { code, protocol, ratedW, regionCode, address } = household;
    const then = onInstallationDay(household);
    await savePile(then, {
      code,
      protocol,
      regionCode,
      address,
      ratedKw: ratedW / 1000,
      password: protocol === 'ykc' ? undefined : pileKeyOf(secret, code),
      installedOn: dayOf(then.atMs, then.zone),
      ownerId: await firstOwnerId(household),
      tariffId: tariffIds[household.city.tariff],
      ...placeOf(household),
    });
  }

  const registered: RegisteredHousehold[] = [];
  for (const household of households) {
    const row = found(await pileWithCode(change.tx, household.code));
    registered.push({ household, row, ownerId: found(ownerIds.get(household)) });
  }
  return registered;
}

/** Stores what each pile said of itself when it booted, and when it was last heard. */
export async function addDeviceReports({ tx, atMs }: Change, piles: DemoPile[]): Promise<void> {
  for (const { row, household } of piles) {
    const dice = diceFor(`${row.code} SIM`);
    const iccid = `89860${household.city.code}2025${dice.digits(7)}`;
    const boot = (firmware: string, daysAgo: number) =>
      storeDevices(
        tx,
        [{ pileId: row.id, device: { ...household.nameplate, firmware, iccid } }],
        atMs - daysAgo * DAY_MS,
      );
    await boot('2.4.1', household.installedDaysAgo);
    await boot(household.nameplate.firmware, Math.min(dice.whole(8, 35), household.installedDaysAgo));
  }
  await storeLastSeen(
    tx,
    piles.map(({ row, household }) => [row.id, lastWorkingMs(household, atMs)]),
  );
}
