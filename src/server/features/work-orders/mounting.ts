import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/work-orders/work-order-steps';
import { maySee } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { fieldRefusal, required } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { subtreeOf } from '../accounts/rights';
import { pileWithCode } from '../piles/find';
import { returnToStock } from '../piles/handover';
import { keyFor } from '../piles/keys';
import { addPile, updatePile } from '../piles/store';
import { checkCodeFits } from '../piles/swap';
import { deviceLabelled } from '../stock/store';
import { deviceFor, installDevice, putDeviceBack } from '../stock/take';
import { amend, pileOfWorkOrder, readyFor } from './store';

type WorkOrder = Row<'workOrders'>;
type Pile = Row<'piles'>;
type Installation = Partial<Given<typeof api.bindPile>> & { serialNumber?: string | null };

/** A pile that is being installed needs its key at once, for the trial charge. It gets its owner at acceptance. */
async function register(
  change: Change,
  { departmentId, clientId, regionCode }: WorkOrder,
  code: string,
  { protocol = 'ocpp1.6', ratedKw = 7, serialNumber }: Installation,
): Promise<{ pile: Pile; password?: string | undefined }> {
  checkCodeFits('pileCode', code, protocol);
  const { password, keyHash } = keyFor(protocol);
  const ratedW = Math.round(ratedKw * 1000);
  return {
    pile: await addPile(change, { code, protocol, keyHash, departmentId, clientId, regionCode, ratedW, serialNumber }),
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
export async function mountedAtMs(db: Db, order: WorkOrder, pile: Pile): Promise<number> {
  const events = db.selectFrom('workOrderEvents').select(['atMs', 'facts']).where('workOrderId', '=', order.id);
  const mountings = await events.where('kind', 'in', ['bind', 'install']).orderBy('id').execute();
  const first = mountings.find(({ facts }) => JSON.parse(facts).pileCode === pile.code);
  return (first ?? mountings.at(-1))?.atMs ?? Date.now();
}

/** An installer may mount the operator's own unused piles, which have no department or one above theirs. */
async function isInStockFor({ tx, actor }: Change, order: WorkOrder, { departmentId }: Pile): Promise<boolean> {
  if (departmentId === null || maySee(actor, departmentId)) return true;
  const below = await subtreeOf(tx, departmentId);
  return [order.departmentId, order.managingDepartmentId].some((id) => id !== null && below.includes(id));
}

export async function pileToInstall(
  change: Change,
  order: WorkOrder,
  input: Installation,
): ReturnType<typeof register> {
  if (order.kind === 'move') return { pile: await pileOfWorkOrder(change.tx, order) };
  if (order.pileId !== null && !input.pileCode)
    return describeDevice(change, await pileOfWorkOrder(change.tx, order), input);
  if (!input.pileCode) throw required('pileCode');
  const code = (await deviceLabelled(change.tx, input.pileCode))?.code ?? input.pileCode;
  const known = await pileWithCode(change.tx, code);
  if (known?.id === order.pileId) return describeDevice(change, known, input);

  const device = await deviceFor(change.tx, 'pileCode', code, order);
  const described = device ? { ...input, ...describedBy(device, input) } : input;
  if (known) await checkUnused(change, order, known, !!device);
  const mounted = await (known ? describeDevice(change, known, described) : register(change, order, code, described));
  if (order.pileId !== null) await takeDown(change, order.id, order.pileId);
  if (device) await installDevice(change, device, mounted.pile.id, order);
  if (!known || order.clientId === null) return mounted;
  return { ...mounted, pile: await updatePile(change, mounted.pile, { clientId: order.clientId }) };
}

/** What the stock says of a device holds, unless the installer says otherwise. */
export function describedBy(
  device: Row<'devices'>,
  { protocol, ratedKw }: Pick<Installation, 'protocol' | 'ratedKw'>,
): Pick<Installation, 'protocol' | 'ratedKw' | 'serialNumber'> {
  return {
    protocol: protocol ?? device.protocol,
    ratedKw: ratedKw ?? device.ratedW / 1000,
    serialNumber: device.serialNumber,
  };
}

/** `isIssued` says that the stock has already allowed this device. */
async function checkUnused(change: Change, order: WorkOrder, pile: Pile, isIssued: boolean): Promise<void> {
  const installations = change.tx.selectFrom('workOrders').select('id').where('pileId', '=', pile.id);
  const other = await installations.where('kind', '=', 'install').where('stage', '!=', 'cancelled').executeTakeFirst();
  if (
    other ||
    pile.ownerId !== null ||
    pile.retiredAtMs !== null ||
    (!isIssued && (pile.clientId ?? order.clientId) !== order.clientId)
  ) {
    const text = {
      zh: '此桩编号已被使用，不能再用于这次安装',
      en: 'This code is already in use, and cannot go on this installation',
    };
    throw fieldRefusal('pileCode', 'codeTaken', text, 409);
  }
  if (!isIssued && !(await isInStockFor(change, order, pile))) {
    const text = {
      zh: '此桩是其他部门的库存。请管理员先把它调到你的部门',
      en: "This pile is in another department's stock. Ask an administrator to move it to yours",
    };
    throw fieldRefusal('pileCode', 'codeTaken', text, 409);
  }
}

/** For a pile that is not going to stay on its installation. */
export async function takeDown(change: Change, workOrderId: number, pileId: number): Promise<void> {
  await returnToStock(change, pileId);
  await putDeviceBack(change, pileId, workOrderId);
}

/** The photo of the trial charge is part of handing in, so the pile needs its key before that. */
export async function bindPile(
  change: Change,
  input: Given<typeof api.bindPile>,
): Promise<{ password: string | undefined }> {
  const order = await readyFor(change, input.id, 'install');
  const { pile, password } = await pileToInstall(change, order, input);
  await amend(change, order, 'bind', {
    values: { pileId: pile.id },
    facts: { pileCode: pile.code, madeKey: password ? true : undefined },
  });
  return { password };
}
