import { dayOf, instantAt } from '../../../calendar/business-time';
import type { Given } from '../../../contract/kernel/endpoint';
import type {
  recordAcceptance,
  recordInstallation,
  recordSurvey,
} from '../../../contract/work-orders/work-order-steps';
import { type AcceptanceCheck, COVERS, failedChecks } from '../../../contract/work-orders/work-steps';
import { centimetres, extraCableFen } from '../../../pricing/cable';
import { maySee } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { effectiveNow } from '../../kernel/dated';
import { saveRecord } from '../../kernel/records';
import { fieldRefusal, Refusal } from '../../kernel/refusal';
import type { Row } from '../../platform/db/database';
import { followPileEdit } from '../piles/assignments';
import { checkInService, checkNotCharging, pileWithCode } from '../piles/find';
import { lastMeterWh } from '../piles/handover';
import { checkCodeFits, keyFor } from '../piles/swap';
import { resendSchedule } from '../power/schedules';
import { endShares } from '../shares/terms';
import { cableFen } from './queries';
import { workRules } from './rules';
import { pileOf, readyFor, takeStep } from './store';
import { startWarranties } from './warranties';

type WorkOrder = Row<'workOrders'>;
type Pile = Row<'piles'>;
type Installation = Given<typeof recordInstallation>;

export async function survey(work: Change, input: Given<typeof recordSurvey>): Promise<{ quoteFen: number }> {
  const { id, supply, cableM, note } = input;
  const order = await readyFor(work, id, 'survey');
  const { packageM, fenPerMetre } = await workRules(work.tx);
  const [surveyedCm, packageCm] = [centimetres(cableM), centimetres(packageM)];
  const quoteFen = extraCableFen(surveyedCm, packageCm, fenPerMetre);
  const values = { supply, surveyedCm, packageCm, fenPerMetre };
  await takeStep(work, order, 'survey', { values, facts: { cableM, quoteFen }, note });
  return { quoteFen };
}

/** A pile that is being installed needs its key at once, for the trial charge. It gets its owner at acceptance. */
async function register(
  work: Change,
  order: WorkOrder,
  code: string,
  input: Installation,
): Promise<{ pile: Pile; password?: string | undefined }> {
  const { protocol, ratedKw } = input;
  checkCodeFits('pileCode', code, protocol);
  const { password, keyHash } = keyFor(protocol);
  const tariff = await work.tx.selectFrom('tariffs').select('id').where('isDefault', '=', 1).executeTakeFirst();
  const { departmentId, regionCode } = order;
  const values = {
    code,
    protocol,
    keyHash,
    departmentId,
    regionCode,
    ratedW: Math.round(ratedKw * 1000),
    tariffId: tariff?.id,
  };
  const pile = await saveRecord(work, 'piles', { before: undefined, subject: code }, values);
  await followPileEdit(work.tx, undefined, pile);
  return { pile, password };
}

async function pileToInstall(work: Change, order: WorkOrder, input: Installation): ReturnType<typeof register> {
  if (order.kind === 'move' || (order.pileId !== null && !input.pileCode))
    return { pile: await pileOf(work.tx, order) };
  if (!input.pileCode) throw fieldRefusal('pileCode', 'required', { zh: '不能为空', en: 'Cannot be empty' });
  const pile = await pileWithCode(work.tx, input.pileCode);
  if (!pile) return register(work, order, input.pileCode, input);
  if (pile.id === order.pileId) return { pile };

  const installations = work.tx.selectFrom('workOrders').select('id').where('pileId', '=', pile.id);
  const other = await installations.where('kind', '=', 'install').where('stage', '!=', 'cancelled').executeTakeFirst();
  if (other || pile.ownerId !== null || pile.retiredAtMs !== null || !maySee(work.actor, pile.departmentId)) {
    const text = {
      zh: '此桩编号已被使用，不能再用于这次安装',
      en: 'This code is already in use, and cannot go on this installation',
    };
    throw fieldRefusal('pileCode', 'codeTaken', text, 409);
  }
  return { pile };
}

export async function install(work: Change, input: Installation): Promise<{ password: string | undefined }> {
  const { id, cableM, gridAccount, note } = input;
  const order = await readyFor(work, id, 'install');
  if (order.supply === 'newMeter' && !gridAccount && !order.gridAccount) {
    throw fieldRefusal('gridAccount', 'required', {
      zh: '新装电表须填写电网户号',
      en: 'A new meter needs its grid account',
    });
  }
  const { pile, password } = await pileToInstall(work, order, input);
  const laidCm = centimetres(cableM);
  const feeFen = cableFen(order, laidCm);
  const values = { pileId: pile.id, gridAccount, laidCm, feeFen };
  await takeStep(work, order, 'install', { values, facts: { pileCode: pile.code, cableM, feeFen }, note });
  return { password };
}

/** Gives a pile the work order's site, and keeps that as a dated record. */
async function place(
  work: Change,
  order: WorkOrder,
  before: Pile,
  more: Partial<Pile>,
  closingWh: number | null,
): Promise<void> {
  const { tx, actor, atMs } = work;
  const { ownerId, regionCode, address } = order;
  const { code, protocol, ratedW } = before;
  const values = { code, protocol, ratedW, regionCode, address, ...more };
  await followPileEdit(tx, before, await saveRecord(work, 'piles', { before, subject: code }, values), actor.name);
  const site = { ownerId, regionCode, address, closingWh };
  await tx
    .insertInto('pileSites')
    .values({ ...site, pileId: before.id, workOrderId: order.id, fromMs: atMs })
    .execute();
}

async function bind(work: Change, order: WorkOrder, pile: Pile): Promise<void> {
  const { ownerId, departmentId } = order;
  await place(work, order, pile, { ownerId, departmentId, installedOn: dayOf(work.atMs, work.zone) }, null);
}

async function move(work: Change, order: WorkOrder, pile: Pile, closingWh: number | undefined): Promise<void> {
  const { tx, zone } = work;
  const { id: pileId, ownerId, regionCode, address, installedOn } = pile;
  await checkNotCharging(tx, pileId);
  // A pile that was not installed through a work order has no record yet of the site that it leaves.
  if (!(await tx.selectFrom('pileSites').select('id').where('pileId', '=', pileId).executeTakeFirst())) {
    const fromMs = installedOn ? instantAt(installedOn, 0, zone) : pile.createdAtMs;
    await tx.insertInto('pileSites').values({ pileId, ownerId, regionCode, address, fromMs }).execute();
  }
  await place(work, order, pile, {}, closingWh ?? (await lastMeterWh(tx, pileId)));
  // Its guests were neighbours of the old site.
  await endShares(tx, pileId, effectiveNow());
  await resendSchedule(tx, pileId);
}

export async function accept(
  work: Change,
  input: Given<typeof recordAcceptance>,
): Promise<{ failed: AcceptanceCheck[]; pileId: number }> {
  const { id, earthOhm, closingWh, note } = input;
  const failed = failedChecks(input);
  const step = failed.length ? 'reject' : 'accept';
  const order = await readyFor(work, id, step);
  const pile = await pileOf(work.tx, order);
  await takeStep(work, order, step, { facts: { earthOhm, failed }, note });
  if (failed.length) return { failed, pileId: pile.id };

  checkInService(pile);
  if (pile.ownerId !== null && pile.ownerId !== order.ownerId) {
    throw new Refusal(409, 'pileOfAnotherOwner', {
      zh: '此桩现在属于另一位车主',
      en: 'This pile now belongs to another owner',
    });
  }
  await (order.kind === 'move' ? move(work, order, pile, closingWh) : bind(work, order, pile));
  const source = { pileId: pile.id, workOrderId: id, fromMs: work.atMs };
  await startWarranties(work.tx, work.zone, source, order.kind === 'move' ? ['works'] : COVERS);
  return { failed, pileId: pile.id };
}
