import { addDays, DAY_MS, dayOf, HOUR_MS, MINUTE_MS } from '../../calendar/business-time';
import { USUAL_PACE } from '../../contract/firmware/campaigns';
import { addToIncident, incidentOf, notifyOfIncident } from '../features/alarms/incidents/store';
import { startCampaign } from '../features/firmware/campaigns';
import { addImage } from '../features/firmware/images';
import { storeRefusedStarts } from '../features/orders/refused-starts';
import { saveCard } from '../features/owners/cards';
import { pileOf } from '../features/piles/find';
import { updatePile } from '../features/piles/store';
import { countOnline, storeOnlineSample } from '../features/reports/online-samples';
import { saveCall } from '../features/service-desk/calls';
import type { Change } from '../kernel/change';
import { unaudited } from '../kernel/change';
import type { DemoPile } from './catch-up';
import { entriesBetween } from './diary';
import { diceFor } from './dice';
import { OUTAGE } from './households';
import { actingAs } from './staff';

const BROKEN_MODEL = 'QY-AC7';

async function addIncident(change: Change, piles: DemoPile[]): Promise<void> {
  const pileIds = piles.filter(({ household }) => household.city.code === OUTAGE.cityCode).map(({ row }) => row.id);
  const then = change.as({ atMs: change.atMs - OUTAGE.hoursAgo * HOUR_MS + 3 * MINUTE_MS });
  const shared = { cause: 'offline', basis: 'city', shared: `${OUTAGE.cityCode}00` } as const;
  const { incident } = await incidentOf(change.tx, shared, change.atMs - OUTAGE.hoursAgo * HOUR_MS);
  await addToIncident(then, incident, pileIds);
  await notifyOfIncident(then, incident);
}

/** An owner who reported her card lost, found it again, and now rings because it is refused. */
async function addRefusedCard(change: Change, piles: DemoPile[]): Promise<void> {
  const { tx, zone, atMs } = change;
  for (const { row, household } of piles) {
    const { tag, trouble, car, habit } = household;
    const isBusy = entriesBetween(household, zone, atMs - DAY_MS, atMs + DAY_MS).length > 0;
    if (!tag || trouble || isBusy || habit !== 'evening' || !row.ownerId) continue;
    const { id } = await tx.selectFrom('cards').select('id').where('tag', '=', tag).executeTakeFirstOrThrow();
    const [ownerId, earlier] = [row.ownerId, actingAs(change, 'editor', atMs - 20 * HOUR_MS)];
    await saveCard(earlier, { id, tag, ownerId, blocked: true });
    await saveCall(earlier, { ownerId, topic: 'other', summary: '充电卡找不到了，要求先停用' });
    await storeRefusedStarts(tx, zone, [{ pileId: row.id, tag, atMs: atMs - 25 * MINUTE_MS }]);
    await saveCall(actingAs(change, 'editor', atMs - 20 * MINUTE_MS), {
      ownerId,
      topic: 'notCharging',
      summary: `车牌 ${car.plate}，卡找到了，但刷卡没反应`,
      followUpOn: dayOf(atMs, zone),
    });
    return;
  }
}

async function addDueDates(change: Change, piles: DemoPile[]): Promise<void> {
  const today = dayOf(change.atMs, change.zone);
  for (const { row, household } of piles) {
    const after = (days: number): string => addDays(today, days - household.installedDaysAgo);
    const meterExpiresOn = after(diceFor(`${row.code} meter`).whole(400, 1095));
    await updatePile(unaudited(change), await pileOf(change.tx, row.id), { simExpiresOn: after(550), meterExpiresOn });
  }
}

async function addOnlineHistory(change: Change): Promise<void> {
  const places = await countOnline(change.tx);
  for (let daysAgo = 29; daysAgo > 0; daysAgo--) {
    const dice = diceFor(`online ${daysAgo}`);
    const counts = places.map((place) => ({ ...place, online: place.piles - Number(dice.chance(place.piles * 0.05)) }));
    await storeOnlineSample(change.as({ atMs: change.atMs - daysAgo * DAY_MS }), counts);
  }
}

/** The simulated piles cannot install a file of this name, so the campaign halts by itself once they connect. */
async function addCampaign(change: Change, baseUrl: string): Promise<void> {
  const admin = actingAs(change, 'admin');
  const fileOf = (name: string) => ({ name, bytes: Buffer.alloc(180_000, 'An image for simulated piles only. ') });
  await addImage(admin, { model: 'Nest 7', firmware: '2.5.0' }, fileOf('nest7-2.5.0.bin'));
  const image = await addImage(admin, { model: BROKEN_MODEL, firmware: '2.6.0' }, fileOf('qy-ac7-2.6.0-broken.bin'));
  const pace = { ...USUAL_PACE, waves: [10, 50, 100], windowFrom: '00:00', windowTo: '00:00' };
  await startCampaign(admin, { ...pace, imageId: image.id }, baseUrl);
}

export async function addFleetCare(change: Change, piles: DemoPile[], baseUrl: string): Promise<void> {
  await addIncident(change, piles);
  await addRefusedCard(change, piles);
  await addDueDates(change, piles);
  await addOnlineHistory(change);
  await addCampaign(change, baseUrl);
}
