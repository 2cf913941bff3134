import type { Given } from '../../../contract/kernel/endpoint';
import { PileCode } from '../../../contract/kernel/formats';
import type * as api from '../../../contract/stock/stock';
import { refuseFirms } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { deleteRecord } from '../../kernel/records';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import type { Row } from '../../platform/db/database';
import { clientFor } from '../clients/client-for';
import { chosenFirm } from '../firms/queries';
import { visibleDevices } from './queries';
import { addDevice, checkLabels, deviceLabelled, recordMove, updateDevice } from './store';

type Shown = Row<'devices'> & { retiredAtMs: number | null };

async function findDevice({ tx, actor }: Change, id: number): Promise<Shown | undefined> {
  return visibleDevices(tx, actor).where('devices.id', '=', id).executeTakeFirst();
}

/** The devices with these codes or serial numbers, each once. */
async function namedDevices(change: Change, labels: string[]): Promise<Shown[]> {
  const devices = new Map<number, Shown>();
  for (const label of labels) {
    const device = await findDevice(change, (await deviceLabelled(change.tx, label))?.id ?? 0);
    if (!device)
      throw fieldRefusal('codes', 'notFound', { zh: `库存中没有 ${label}`, en: `${label} is not in stock` }, 404);
    devices.set(device.id, device);
  }
  return [...devices.values()];
}

function refuseInstalled(field: string, { code, state }: Row<'devices'>): void {
  if (state === 'installed')
    throw fieldRefusal(field, 'inUse', { zh: `${code} 已经安装`, en: `${code} is installed` }, 409);
}

function auditCodes({ audit }: Change, codes: string[], detail: object): void {
  audit({
    subject: codes.length === 1 ? codes[0] : undefined,
    detail: { ...detail, count: codes.length, codes: codes.slice(0, 20) },
  });
}

export async function receiveDevices(
  change: Change,
  { codes, ratedKw, ...input }: Given<typeof api.receiveDevices>,
): Promise<{ added: number }> {
  const { tx, actor } = change;
  refuseFirms(actor);
  const clientId = await clientFor(tx, actor, input.clientId);
  if (input.firmId) await chosenFirm(tx, actor, input.firmId);
  const folded = codes.map((code) => code.toLowerCase());
  // A label that was scanned twice is still one device.
  const distinct = codes.filter((code, at) => folded.indexOf(code.toLowerCase()) === at);
  for (const code of distinct) {
    if (!PileCode.safeParse(code).success)
      throw fieldRefusal('codes', 'invalidInput', {
        zh: `“${code}”不能用作桩编号`,
        en: `"${code}" cannot be a pile's code`,
      });
    await checkLabels(tx, 'codes', { code, protocol: input.protocol });
    await addDevice(change, { ...input, code, clientId, ratedW: Math.round(ratedKw * 1000), state: 'inStock' });
  }
  auditCodes(change, distinct, { firmId: input.firmId, clientId });
  return { added: distinct.length };
}

export async function saveDevice(
  change: Change,
  { id, version, ratedKw, ...input }: Given<typeof api.editDevice>,
): Promise<Row<'devices'>> {
  const { tx, actor } = change;
  refuseFirms(actor);
  const before = found(await findDevice(change, id));
  refuseInstalled('code', before);
  await checkLabels(tx, 'code', { ...input, id });
  const clientId = await clientFor(tx, actor, input.clientId, before);
  return updateDevice(change, before, { ...input, clientId, ratedW: Math.round(ratedKw * 1000) }, version);
}

export async function moveDevices(
  change: Change,
  { codes, firmId = null, note }: Given<typeof api.moveDevices>,
): Promise<void> {
  if (firmId) {
    refuseFirms(change.actor);
    await chosenFirm(change.tx, change.actor, firmId);
  }
  const devices = await namedDevices(change, codes);
  for (const device of devices) {
    refuseInstalled('codes', device);
    if (firmId && device.state !== 'inStock') {
      const text = {
        zh: `${device.code} 有故障或已报废，不能领用`,
        en: `${device.code} is faulty or scrapped, so it cannot be issued`,
      };
      throw fieldRefusal('codes', 'deviceNotInStock', text, 409);
    }
    if (device.firmId !== firmId)
      await recordMove(change, device, firmId ? 'issue' : 'return', { values: { firmId }, note });
  }
  auditCodes(
    change,
    devices.map(({ code }) => code),
    { firmId },
  );
}

export async function setDeviceState(
  change: Change,
  { codes, state, note }: Given<typeof api.setDeviceState>,
): Promise<void> {
  // A firm may report a fault. Writing a device off, or passing it as good again, is the operator's decision.
  if (state !== 'faulty') refuseFirms(change.actor);
  const devices = await namedDevices(change, codes);
  for (const device of devices) {
    if (device.retiredAtMs === null) refuseInstalled('codes', device);
    if (device.state !== state) await recordMove(change, device, state, { values: { state, pileId: null }, note });
  }
  auditCodes(
    change,
    devices.map(({ code }) => code),
    { state },
  );
}

export async function deleteDevices(change: Change, ids: number[]): Promise<void> {
  refuseFirms(change.actor);
  for (const id of new Set(ids)) {
    const { code } = found(await findDevice(change, id));
    const moves = change.tx.selectFrom('deviceMoves').select('id').where('deviceId', '=', id);
    if (await moves.where('kind', 'in', ['install', 'remove']).executeTakeFirst())
      throw new Refusal(409, 'inUse', {
        zh: `${code} 安装过，不能删除，可以报废`,
        en: `${code} has been installed. Scrap it instead`,
      });
    await deleteRecord(change, 'devices', { id, name: code, subject: code });
  }
}
