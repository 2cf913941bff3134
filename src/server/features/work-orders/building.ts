import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/work-orders/work-order-steps';
import { type AcceptanceCheck, COVERS, failedChecks } from '../../../contract/work-orders/work-steps';
import { centimetres, extraCableFen } from '../../../pricing/cable';
import { maySee } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { fieldRefusal, Refusal, required } from '../../kernel/refusal';
import type { Row } from '../../platform/db/database';
import { subtreeOf } from '../accounts/rights';
import { checkInService, pileWithCode } from '../piles/find';
import { returnToStock } from '../piles/handover';
import { keyFor } from '../piles/keys';
import { installPile, movePile } from '../piles/sites';
import { addPile, updatePile } from '../piles/store';
import { checkCodeFits } from '../piles/swap';
import { cableFen } from './queries';
import { workRules } from './rules';
import { pileOfWorkOrder, readyFor, takeStep } from './store';
import { startWarranties } from './warranties';

type WorkOrder = Row<'workOrders'>;
type Pile = Row<'piles'>;
type Installation = Given<typeof api.recordInstallation>;

export async function recordSurvey(
  change: Change,
  input: Given<typeof api.recordSurvey>,
): Promise<{ quoteFen: number }> {
  const { id, supply, cableM, note } = input;
  const order = await readyFor(change, id, 'survey');
  const { packageM, fenPerMetre } = await workRules(change.tx);
  const [surveyedCm, packageCm] = [centimetres(cableM), centimetres(packageM)];
  const quoteFen = extraCableFen(surveyedCm, packageCm, fenPerMetre);
  const values = { supply, surveyedCm, packageCm, fenPerMetre };
  await takeStep(change, order, 'survey', { values, facts: { cableM, quoteFen }, note });
  return { quoteFen };
}

/** A pile that is being installed needs its key at once, for the trial charge. It gets its owner at acceptance. */
async function register(
  change: Change,
  { departmentId, regionCode }: WorkOrder,
  code: string,
  { protocol = 'ocpp1.6', ratedKw = 7 }: Installation,
): Promise<{ pile: Pile; password?: string | undefined }> {
  checkCodeFits('pileCode', code, protocol);
  const { password, keyHash } = keyFor(protocol);
  const ratedW = Math.round(ratedKw * 1000);
  return {
    pile: await addPile(change, { code, protocol, keyHash, departmentId, regionCode, ratedW }),
    password,
  };
}

/** The installer has the device in hand, so what they enter replaces what a registered pile had. */
async function describeDevice(change: Change, pile: Pile, input: Installation): ReturnType<typeof register> {
  const { protocol = pile.protocol, ratedKw } = input;
  const ratedW = ratedKw === undefined ? pile.ratedW : Math.round(ratedKw * 1000);
  if (protocol === pile.protocol && ratedW === pile.ratedW) return { pile };
  if (protocol !== pile.protocol) checkCodeFits('pileCode', pile.code, protocol);
  const madeUp = pile.keyHash ? undefined : keyFor(protocol);
  return {
    pile: await updatePile(change, pile, { protocol, ratedW, keyHash: madeUp?.keyHash }),
    password: madeUp?.password,
  };
}

/** When the pile that a work order now has was first recorded as mounted. */
async function mountedAtMs({ tx, atMs }: Change, order: WorkOrder, pile: Pile): Promise<number> {
  const events = tx.selectFrom('workOrderEvents').select(['atMs', 'facts']).where('workOrderId', '=', order.id);
  const mountings = await events.where('kind', '=', 'install').orderBy('id').execute();
  const first = mountings.find(({ facts }) => JSON.parse(facts).pileCode === pile.code);
  return (first ?? mountings.at(-1))?.atMs ?? atMs;
}

/** An installer may mount the operator's own unused piles, which have no department or one above theirs. */
async function isInStockFor({ tx, actor }: Change, order: WorkOrder, { departmentId }: Pile): Promise<boolean> {
  if (departmentId === null || maySee(actor, departmentId)) return true;
  return (await subtreeOf(tx, departmentId)).includes(order.departmentId ?? 0);
}

async function pileToInstall(change: Change, order: WorkOrder, input: Installation): ReturnType<typeof register> {
  if (order.kind === 'move') return { pile: await pileOfWorkOrder(change.tx, order) };
  if (order.pileId !== null && !input.pileCode)
    return describeDevice(change, await pileOfWorkOrder(change.tx, order), input);
  if (!input.pileCode) throw required('pileCode');
  const pile = await pileWithCode(change.tx, input.pileCode);
  if (!pile) return register(change, order, input.pileCode, input);
  if (pile.id === order.pileId) return describeDevice(change, pile, input);

  const installations = change.tx.selectFrom('workOrders').select('id').where('pileId', '=', pile.id);
  const other = await installations.where('kind', '=', 'install').where('stage', '!=', 'cancelled').executeTakeFirst();
  if (other || pile.ownerId !== null || pile.retiredAtMs !== null) {
    const text = {
      zh: '此桩编号已被使用，不能再用于这次安装',
      en: 'This code is already in use, and cannot go on this installation',
    };
    throw fieldRefusal('pileCode', 'codeTaken', text, 409);
  }
  if (!(await isInStockFor(change, order, pile))) {
    const text = {
      zh: '此桩是其他部门的库存。请管理员先把它调到你的部门',
      en: "This pile is in another department's stock. Ask an administrator to move it to yours",
    };
    throw fieldRefusal('pileCode', 'codeTaken', text, 409);
  }
  return describeDevice(change, pile, input);
}

export async function recordInstallation(
  change: Change,
  input: Installation,
): Promise<{ password: string | undefined }> {
  const { id, cableM, gridAccount, note } = input;
  const order = await readyFor(change, id, 'install');
  if (order.supply === 'newMeter' && !gridAccount && !order.gridAccount) {
    throw fieldRefusal('gridAccount', 'required', {
      zh: '新装电表须填写电网户号',
      en: 'A new meter needs its grid account',
    });
  }
  const { pile, password } = await pileToInstall(change, order, input);
  if (order.pileId !== null && order.pileId !== pile.id) await returnToStock(change, order.pileId);
  const laidCm = centimetres(cableM);
  const feeFen = cableFen(order, laidCm);
  const values = { pileId: pile.id, gridAccount, laidCm, feeFen };
  await takeStep(change, order, 'install', {
    values,
    facts: { pileCode: pile.code, cableM, feeFen, madeKey: password ? true : undefined },
    note,
  });
  return { password };
}

export async function recordAcceptance(
  change: Change,
  input: Given<typeof api.recordAcceptance>,
): Promise<{ failed: AcceptanceCheck[] }> {
  const { id, earthOhm, note } = input;
  const failed = failedChecks(input);
  const step = failed.length ? 'reject' : 'accept';
  const order = await readyFor(change, id, step);
  const pile = await pileOfWorkOrder(change.tx, order);
  await takeStep(change, order, step, { facts: { earthOhm, failed }, note });
  if (failed.length) return { failed };

  checkInService(pile);
  if (pile.ownerId !== null && pile.ownerId !== order.ownerId) {
    throw new Refusal(409, 'pileOfAnotherOwner', {
      zh: '此桩现在属于另一位车主',
      en: 'This pile now belongs to another owner',
    });
  }
  const { ownerId, regionCode, address, departmentId } = order;
  const site = { workOrderId: id, ownerId, regionCode, address };
  await (order.kind === 'move'
    ? movePile(change, pile, site, input)
    : installPile(change, pile, site, { departmentId, mountedAtMs: await mountedAtMs(change, order, pile) }));
  const source = { pileId: pile.id, workOrderId: id, fromMs: change.atMs };
  await startWarranties(change.tx, change.zone, source, order.kind === 'move' ? ['works'] : COVERS);
  return { failed };
}
