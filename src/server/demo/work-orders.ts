import { addDays, DAY_MS, dayOf } from '../../calendar/business-time';
import type { Given } from '../../contract/kernel/endpoint';
import { vinCheckDigit } from '../../contract/kernel/formats';
import type * as api from '../../contract/work-orders/work-order-steps';
import { electriciansOf } from '../features/firms/electricians';
import { saveOwner } from '../features/owners/edit';
import { storeDevices } from '../features/piles/device';
import { hashPileKey } from '../features/piles/keys';
import { setKeyHash } from '../features/piles/store';
import { recordInstallation, recordSurvey } from '../features/work-orders/building';
import { recordContact } from '../features/work-orders/contact';
import { cancelWorkOrder, dispatchWorkOrder, pauseWorkOrder } from '../features/work-orders/dispatching';
import { termsOfWork } from '../features/work-orders/extras';
import { openInstallation, openMove, openRepair } from '../features/work-orders/opening';
import { recordCustomerPayment } from '../features/work-orders/payments';
import { addPhoto } from '../features/work-orders/photos';
import { recordRepair } from '../features/work-orders/repairing';
import { recordAcceptance } from '../features/work-orders/review';
import { findWorkOrder } from '../features/work-orders/store';
import type { Change } from '../kernel/change';
import type { Row } from '../platform/db/database';
import type { DemoPile } from './catch-up';
import { diceFor } from './dice';
import type { RegisteredHousehold } from './records';
import { sitePhoto } from './site-photo';
import type { InstallerAccount } from './staff';
import { actingAs } from './staff';

/** The staff who handle work orders. `office` and `onSite` give a change in their name, as of a past day. */
export interface Crew {
  office(daysAgo: number): Change;
  onSite(daysAgo: number, pile: Row<'piles'>): Change;
  reviewer(daysAgo: number): Change;
  installer: InstallerAccount;
}

export function crewOf(change: Change, installer: InstallerAccount): Crew {
  const instantOf = (daysAgo: number): number => change.atMs - Math.round(daysAgo * DAY_MS);
  return {
    installer,
    office: (daysAgo) => actingAs(change, 'editor', instantOf(daysAgo)),
    reviewer: (daysAgo) => actingAs(change, 'admin', instantOf(daysAgo)),
    onSite: (daysAgo, { departmentId }) =>
      actingAs(change, departmentId === installer.departmentId ? 'installer' : 'editor', instantOf(daysAgo)),
  };
}

const PASSED = { earthOhm: 1.8, leakagePassed: true, trialPassed: true };
/** The demo's charges are stored after its past installations, so none is there to serve as their trial. */
const ON_TRUST = { withoutEvidence: true, note: '已电话向车主核实试充正常' };

async function dispatch(crew: Crew, daysAgo: number, id: number, pile: Row<'piles'>, daysAllowed = 10): Promise<void> {
  const change = crew.office(daysAgo);
  const departmentId = pile.departmentId ?? 0;
  const assigneeId = departmentId === crew.installer.departmentId ? crew.installer.id : null;
  await dispatchWorkOrder(change, {
    id,
    departmentId,
    assigneeId,
    deadline: addDays(dayOf(change.atMs, change.zone), daysAllowed),
  });
}

/** A photo is filed under the stage that its work order is at, so each step takes its photo first. */
function photograph(
  change: Change,
  id: number,
  { isMounted, slot }: { isMounted: boolean; slot?: string | undefined },
): Promise<void> {
  return addPhoto(change, { fields: { id: String(id), ...(slot && { slot }) }, bytes: sitePhoto(isMounted) });
}

/** Returns the length of cable that the site needs, in metres. */
async function survey(crew: Crew, daysAgo: number, id: number, pile: Row<'piles'>): Promise<number> {
  const change = crew.onSite(daysAgo, pile);
  const dice = diceFor(`survey ${id}`);
  const cableM = dice.pick([18, 24, 28, 35, 42, 56]);
  const supply = dice.pick(['newMeter', 'newMeter', 'propertyMeter', 'homeMeter'] as const);
  await recordContact(crew.onSite(daysAgo + dice.pick([1.2, 1.6, 1.9]), pile), { id });
  await photograph(change, id, { isMounted: false });
  const extras = pile.clientId && cableM > 30 ? [{ name: '打墙洞', quantity: 2 }] : [];
  await recordSurvey(change, { id, cableM, supply, extras });
  return cableM;
}

async function mount(change: Change, input: Given<typeof api.recordInstallation>): Promise<void> {
  const { id } = input;
  const order = await findWorkOrder(change.tx, change.actor, id);
  const { photoSlots } = await termsOfWork(change.tx, order);
  for (const slot of photoSlots.length ? photoSlots : [undefined])
    await photograph(change, id, { isMounted: true, slot });
  const [electrician] = await electriciansOf(change.tx, order.firmId);
  const report = {
    electricianId: electrician?.id,
    cableMake: 'YJV 3×6',
    breaker: 'C40 2P',
    earthOhm: 1.8,
    leakagePassed: true,
  };
  await recordInstallation(change, { ...input, ...report, gridAccount: `42${diceFor(`grid ${id}`).digits(11)}` });
}

function siteOf({ regionCode, address }: Row<'piles'>): {
  regionCode: string;
  address: string;
  parking: 'underground';
  hasConsent: boolean;
} {
  return { regionCode: regionCode ?? '', address: address ?? '', parking: 'underground', hasConsent: true };
}

function orderOf({ clientId }: Row<'piles'>, serial: number): { clientId: number | null; orderCode: string | null } {
  return { clientId, orderCode: clientId ? `AZ${clientId}${String(serial).padStart(6, '0')}` : null };
}

/** Takes an installation or a move from dispatch to its acceptance `daysAgo`. */
async function complete(
  crew: Crew,
  id: number,
  pile: Row<'piles'>,
  daysAgo: number,
  closingWh?: number,
): Promise<void> {
  await dispatch(crew, daysAgo + 7, id, pile);
  const cableM = await survey(crew, daysAgo + 5, id, pile);
  const device = { pileCode: pile.code, protocol: pile.protocol, ratedKw: pile.ratedW / 1000 };
  await mount(crew.onSite(daysAgo + 1, pile), { ...device, id, cableM });
  await recordAcceptance(crew.reviewer(daysAgo), { ...PASSED, ...ON_TRUST, id, closingWh });
  const office = crew.office(daysAgo);
  const { feeFen } = await findWorkOrder(office.tx, office.actor, id);
  if (feeFen) await recordCustomerPayment(office, { id, amountFen: feeFen, method: 'wechat' });
}

export async function addPastInstallation(
  crew: Crew,
  { row, household, ownerId }: RegisteredHousehold,
  site = siteOf(row),
): Promise<void> {
  const daysAgo = household.installedDaysAgo;
  const { id } = await openInstallation(crew.office(daysAgo + 8), {
    ...site,
    ...orderOf(row, row.id),
    ownerId,
    vin: household.car.vin,
  });
  await complete(crew, id, row, daysAgo);
}

/** Installs the pile at another address, and later moves it to its household's. */
export async function addPastMove(crew: Crew, pile: RegisteredHousehold, daysAgo: number): Promise<void> {
  const { row } = pile;
  await addPastInstallation(crew, pile, { ...siteOf(row), address: '望湖大道88号晴川雅苑 B1-207 车位' });
  const move = { ...siteOf(row), pileCode: row.code, description: '车主搬家，桩随人走' };
  const { id } = await openMove(crew.office(daysAgo + 8), move);
  await complete(crew, id, row, daysAgo, 1_842_600);
}

/** Replaces the pile's device. `daysAgo` must be before the demo's first charge, because its meters count from zero. */
export async function addPastSwap(
  crew: Crew,
  { row, household }: DemoPile,
  daysAgo: number,
  key: string,
): Promise<void> {
  const change = crew.onSite(daysAgo, row);
  await storeDevices(change.tx, [{ pileId: row.id, device: { serialNumber: `SN${diceFor(row.code).digits(10)}` } }]);
  const report = { pileCode: row.code, cover: 'device', description: '屏幕不亮，刷卡无反应' } as const;
  const { id } = await openRepair(crew.office(daysAgo + 2), report);
  await dispatch(crew, daysAgo + 1.9, id, row, 3);
  const swap = { closingWh: 5_210_300, openingWh: 0, serialNumber: household.nameplate.serialNumber };
  await recordRepair(change, { id, swap, note: '主板进水，整机更换' });
  // A swap makes up a random key, which the simulated pile would not know.
  await setKeyHash(change, row.id, hashPileKey(key));
}

export async function addRepair(
  crew: Crew,
  { row }: DemoPile,
  description: string,
  daysAgo: number,
  until: 'open' | 'dispatched' | 'done',
): Promise<void> {
  const { id } = await openRepair(crew.office(daysAgo), { pileCode: row.code, cover: 'device', description });
  if (until !== 'open') await dispatch(crew, daysAgo * 0.95, id, row, 2);
  if (until === 'done') await recordRepair(crew.onSite(daysAgo - 1, row), { id, note: '已更换配件，试充正常' });
}

export async function addOpenMove(crew: Crew, { row }: DemoPile): Promise<void> {
  const site = { ...siteOf(row), address: '星桥路215号南麓新城 B2-118 车位', description: '换了车位，同一小区' };
  const { id } = await openMove(crew.office(3), { ...site, pileCode: row.code });
  await dispatch(crew, 2, id, row);
}

type Reached = 'applied' | 'dispatched' | 'paused' | 'cancelled' | 'surveyed' | 'mounted' | 'failed';

/** Who has applied, how many days ago, and how far it has got. Ten days are allowed from dispatch. */
const APPLICANTS: [name: string, daysAgo: number, reached: Reached][] = [
  ['方思远', 21, 'cancelled'],
  ['蒋雨桐', 15, 'surveyed'],
  ['石嘉航', 13, 'paused'],
  ['孟晓宁', 11, 'failed'],
  ['叶子安', 10, 'mounted'],
  ['任清悦', 9, 'mounted'],
  ['程一博', 7, 'surveyed'],
  ['魏欣然', 5, 'surveyed'],
  ['苏明涵', 4, 'dispatched'],
  ['丁若晨', 2, 'dispatched'],
  ['沈志远', 1, 'applied'],
  ['卢安琳', 0.2, 'applied'],
];

async function addApplicant(
  crew: Crew,
  index: number,
  [name, daysAgo, reached]: (typeof APPLICANTS)[number],
  { row, household }: DemoPile,
): Promise<void> {
  const serial = String(9001 + index);
  const change = crew.office(daysAgo);
  const owner = await saveOwner(change, {
    name,
    phone: `1390000${serial}`,
    departmentId: row.departmentId,
    clientId: row.clientId,
  });
  const draft = `LZZDEM0A0S100${serial}`;
  const vin = `${draft.slice(0, 8)}${vinCheckDigit(draft)}${draft.slice(9)}`;
  const site = { ...siteOf(row), address: household.address.replace(/\d+ 车位$/, `${serial.slice(1)} 车位`) };
  const hasConsent = reached !== 'paused' && reached !== 'cancelled';
  const { id } = await openInstallation(change, {
    ...site,
    ...orderOf(row, Number(serial)),
    ownerId: owner.id,
    vin,
    hasConsent,
  });
  if (reached === 'applied') return;

  await dispatch(crew, daysAgo - 0.9, id, row);
  if (reached === 'paused')
    await pauseWorkOrder(crew.onSite(daysAgo - 3, row), { id, reason: '物业尚未出具同意书，车主正在沟通' });
  if (reached === 'cancelled')
    await cancelWorkOrder(crew.office(daysAgo - 6), { id, reason: '小区电容不足，车主放弃安装' });
  if (reached === 'dispatched' || !hasConsent) return;

  const cableM = await survey(crew, daysAgo - 3, id, row);
  const appointmentAt = `${addDays(dayOf(crew.office(0).atMs, change.zone), index % 2 ? 0 : 1)}T14:00`;
  if (reached === 'surveyed') return recordContact(crew.onSite(0.5, row), { id, appointmentAt });

  const pile = { pileCode: `${household.city.initials}${serial}`, protocol: 'ocpp1.6', ratedKw: 7 } as const;
  await mount(crew.onSite(daysAgo - 7, row), { ...pile, id, cableM: cableM + 1.5 });
  if (reached === 'failed')
    await recordAcceptance(crew.reviewer(daysAgo - 9), { ...PASSED, id, earthOhm: 6, note: '接地极需要加深' });
}

/** Installations at every stage. Half are for the installer that has an account. */
export async function addApplicants(crew: Crew, piles: DemoPile[]): Promise<void> {
  for (const [index, applicant] of APPLICANTS.entries()) {
    const neighbour = piles[index % 2 ? index : 45 + index * 13];
    if (neighbour) await addApplicant(crew, index, applicant, neighbour);
  }
}
