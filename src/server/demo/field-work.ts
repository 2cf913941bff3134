import { addDays, dayOf } from '../../calendar/business-time';
import { vinCheckDigit } from '../../contract/kernel/formats';
import { COVERS } from '../../contract/work-orders/work-steps';
import { storeFile } from '../features/files/store';
import { recordAcceptance, recordInstallation, recordSurvey } from '../features/work-orders/building';
import { cancelWorkOrder, dispatchWorkOrder, pauseWorkOrder } from '../features/work-orders/dispatching';
import { openInstallation, openMove, openRepair } from '../features/work-orders/opening';
import { cableFen } from '../features/work-orders/queries';
import { recordRepair } from '../features/work-orders/repairing';
import { findWorkOrder, takeStep } from '../features/work-orders/store';
import { startWarranties } from '../features/work-orders/warranties';
import type { Change } from '../kernel/change';
import type { Row } from '../platform/db/database';
import { diceFor } from './dice';
import type { DemoPile } from './history';
import { sitePhoto } from './site-photo';

/** Acts as someone on a past day, so that the demo's work orders are made by the product's own steps. */
export interface Crew {
  office(daysAgo: number): Change;
  onSite(daysAgo: number, pile: Row<'piles'>): Change;
  /** The one installer that has an account. */
  installer: { id: number; departmentId: number | null };
}

const PASSED = { earthOhm: 1.8, leakagePassed: true, trialPassed: true };

async function send(crew: Crew, daysAgo: number, id: number, pile: Row<'piles'>, daysAllowed = 10): Promise<void> {
  const work = crew.office(daysAgo);
  const departmentId = pile.departmentId ?? 0;
  const assigneeId = departmentId === crew.installer.departmentId ? crew.installer.id : null;
  await dispatchWorkOrder(work, {
    id,
    departmentId,
    assigneeId,
    deadline: addDays(dayOf(work.atMs, work.zone), daysAllowed),
  });
}

async function photograph({ tx }: Change, workOrderId: number, stage: 'survey' | 'install'): Promise<void> {
  const file = await storeFile(tx, null, { name: `work-order-${workOrderId}`, bytes: sitePhoto(stage === 'install') });
  await tx.insertInto('workOrderPhotos').values({ workOrderId, stage, fileId: file.id }).execute();
}

async function visit(crew: Crew, daysAgo: number, id: number, pile: Row<'piles'>): Promise<number> {
  const work = crew.onSite(daysAgo, pile);
  const dice = diceFor(`survey ${id}`);
  const cableM = dice.pick([18, 24, 28, 35, 42, 56]);
  await recordSurvey(work, {
    id,
    cableM,
    supply: dice.pick(['newMeter', 'newMeter', 'propertyMeter', 'homeMeter'] as const),
  });
  await photograph(work, id, 'survey');
  return cableM;
}

function siteOf({ regionCode, address }: Row<'piles'>): {
  regionCode: string;
  address: string;
  parking: 'underground';
  hasConsent: boolean;
} {
  return { regionCode: regionCode ?? '', address: address ?? '', parking: 'underground', hasConsent: true };
}

const gridAccountOf = (id: number): string => `42${diceFor(`grid ${id}`).digits(11)}`;

/** The steps from dispatch to acceptance for a pile that is already where the work order put it. */
async function buildInThePast(crew: Crew, id: number, pile: Row<'piles'>, daysAgo: number): Promise<void> {
  await send(crew, daysAgo + 7, id, pile);
  const cableM = await visit(crew, daysAgo + 5, id, pile);
  const [mounting, passing] = [crew.onSite(daysAgo + 1, pile), crew.onSite(daysAgo, pile)];
  const { tx, actor, zone, atMs: fromMs } = passing;
  const order = await findWorkOrder(tx, actor, id);
  const feeFen = cableFen(order, cableM * 100);
  const values = { pileId: pile.id, laidCm: cableM * 100, feeFen, gridAccount: gridAccountOf(id) };
  await takeStep(mounting, order, 'install', { values, facts: { pileCode: pile.code, cableM, feeFen } });
  await photograph(mounting, id, 'install');
  await takeStep(passing, await findWorkOrder(tx, actor, id), 'accept', { facts: { earthOhm: PASSED.earthOhm } });

  const source = { pileId: pile.id, workOrderId: id, fromMs };
  const { ownerId, regionCode, address } = pile;
  const closingWh = order.kind === 'move' ? 1_842_600 : null;
  await tx
    .insertInto('pileSites')
    .values({ ...source, ownerId, regionCode, address, closingWh })
    .execute();
  await startWarranties(tx, zone, source, order.kind === 'move' ? ['works'] : COVERS);
}

export async function addPastInstallation(crew: Crew, { row, household }: DemoPile): Promise<void> {
  const daysAgo = household.installedDaysAgo;
  const { vin } = household.car;
  const { id } = await openInstallation(crew.office(daysAgo + 8), { ...siteOf(row), ownerId: row.ownerId, vin });
  await buildInThePast(crew, id, row, daysAgo);
}

/** The pile was first installed somewhere else, and came to its present site by a move. */
export async function addPastMove(crew: Crew, { row, household }: DemoPile, daysAgo: number): Promise<void> {
  await addPastInstallation(crew, { household, row: { ...row, address: '望湖大道88号晴川雅苑 B1-207 车位' } });
  const work = crew.office(daysAgo + 8);
  const { id } = await openMove(work, { ...siteOf(row), pileCode: row.code, description: '车主搬家，桩随人走' });
  await buildInThePast(crew, id, row, daysAgo);
}

/** It took place before the demo's charges begin, which is why their meter counts from zero. */
export async function addPastSwap(crew: Crew, { row }: DemoPile, daysAgo: number): Promise<void> {
  const report = { pileCode: row.code, cover: 'device', description: '屏幕不亮，刷卡无反应' } as const;
  const { id } = await openRepair(crew.office(daysAgo + 2), report);
  await send(crew, daysAgo + 1.9, id, row, 3);
  const work = crew.onSite(daysAgo, row);
  const meters = { closingWh: 5_210_300, openingWh: 0 };
  const entry = { values: { feeFen: 0 }, facts: meters, note: '主板进水，整机更换' };
  await takeStep(work, await findWorkOrder(work.tx, work.actor, id), 'repair', entry);
  const devices = {
    oldCode: row.code,
    newCode: row.code,
    oldSerialNumber: `SN${diceFor(row.code).digits(10)}`,
    newSerialNumber: row.serialNumber,
  };
  const source = { pileId: row.id, workOrderId: id, fromMs: work.atMs, createdBy: work.actor.name };
  await work.tx
    .insertInto('pileSwaps')
    .values({ ...meters, ...devices, ...source })
    .execute();
}

export async function addRepair(
  crew: Crew,
  { row }: DemoPile,
  description: string,
  daysAgo: number,
  until: 'open' | 'sent' | 'done',
): Promise<void> {
  const { id } = await openRepair(crew.office(daysAgo), { pileCode: row.code, cover: 'device', description });
  if (until !== 'open') await send(crew, daysAgo * 0.95, id, row, 2);
  if (until === 'done') await recordRepair(crew.onSite(daysAgo - 1, row), { id, note: '已更换配件，试充正常' });
}

export async function addOpenMove(crew: Crew, { row }: DemoPile): Promise<void> {
  const site = { ...siteOf(row), address: '星桥路215号南麓新城 B2-118 车位', description: '换了车位，同一小区' };
  const { id } = await openMove(crew.office(3), { ...site, pileCode: row.code });
  await send(crew, 2, id, row);
}

type Reached = 'applied' | 'sent' | 'paused' | 'cancelled' | 'surveyed' | 'mounted' | 'failed';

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
  ['苏明涵', 4, 'sent'],
  ['丁若晨', 2, 'sent'],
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
  const work = crew.office(daysAgo);
  const applicant = { name, phone: `1390000${serial}`, departmentId: row.departmentId, createdAtMs: work.atMs };
  const owner = await work.tx.insertInto('owners').values(applicant).returning('id').executeTakeFirstOrThrow();
  const draft = `LZZDEM0A0S100${serial}`;
  const vin = `${draft.slice(0, 8)}${vinCheckDigit(draft)}${draft.slice(9)}`;
  const site = { ...siteOf(row), address: household.address.replace(/\d+ 车位$/, `${serial.slice(1)} 车位`) };
  const hasConsent = reached !== 'paused' && reached !== 'cancelled';
  const { id } = await openInstallation(work, { ...site, ownerId: owner.id, vin, hasConsent });
  if (reached === 'applied') return;

  await send(crew, daysAgo - 0.9, id, row);
  if (reached === 'paused')
    await pauseWorkOrder(crew.onSite(daysAgo - 3, row), { id, reason: '物业尚未出具同意书，车主正在沟通' });
  if (reached === 'cancelled')
    await cancelWorkOrder(crew.office(daysAgo - 6), { id, reason: '小区电容不足，车主放弃安装' });
  if (reached === 'sent' || !hasConsent) return;

  const cableM = await visit(crew, daysAgo - 3, id, row);
  if (reached === 'surveyed') return;
  const mounting = crew.onSite(daysAgo - 7, row);
  const pile = { pileCode: `${household.city.initials}${serial}`, protocol: 'ocpp1.6', ratedKw: 7 } as const;
  await recordInstallation(mounting, { ...pile, id, cableM: cableM + 1.5, gridAccount: gridAccountOf(id) });
  await photograph(mounting, id, 'install');
  if (reached === 'failed')
    await recordAcceptance(crew.onSite(daysAgo - 9, row), { ...PASSED, id, earthOhm: 6, note: '接地极需要加深' });
}

/** Installations at every stage. Half are for the installer that has an account. */
export async function addApplicants(crew: Crew, piles: DemoPile[]): Promise<void> {
  for (const [index, applicant] of APPLICANTS.entries()) {
    const neighbour = piles[index % 2 ? index : 45 + index * 13];
    if (neighbour) await addApplicant(crew, index, applicant, neighbour);
  }
}
