import { afterAll, expect, test, vi } from 'vitest';
import { MINUTE_MS } from '../../../calendar/business-time';
import { editDepartment } from '../../../contract/accounts/departments';
import { listNotices } from '../../../contract/accounts/notices';
import { editRole } from '../../../contract/accounts/roles';
import { startBulkJob } from '../../../contract/commands/bulk';
import { listCommands } from '../../../contract/commands/commands';
import { listFileTransfers } from '../../../contract/commands/maintenance';
import {
  cancelCampaign,
  getCampaign,
  listCampaignPiles,
  previewCampaign,
  resumeCampaign,
  startCampaign,
} from '../../../contract/firmware/campaigns';
import { deleteImages, getVersionHistory, uploadImage } from '../../../contract/firmware/images';
import { swapPile } from '../../../contract/piles/pile-life';
import { getPile } from '../../../contract/piles/piles';
import { passTime } from '../../testing/test-clock';
import { outcomeOf } from '../../testing/test-commands';
import { addPile, dial } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const BYTES = Buffer.from('the new firmware');
const PROMPT = { windowFrom: '00:00', windowTo: '00:00', restMinutes: 0 };
const soon = (check) => vi.waitFor(check, { timeout: 20_000, interval: 50 });
const campaign = (id) => server.call(getCampaign, { id });
const addressGiven = ({ link }) => link.received.find(({ action }) => action === 'UpdateFirmware')?.payload.location;

async function connect(pile, firmwareVersion = '1.0', status = 'Available') {
  const link = await dial(server, pile);
  await link.call('BootNotification', { chargePointVendor: 'V', chargePointModel: pile.model, firmwareVersion });
  await link.call('StatusNotification', { connectorId: 1, status, errorCode: 'NoError' });
  return Object.assign(pile, { link });
}

async function fleetOf(model, count, fields) {
  const piles = [];
  for (let n = 0; n < count; n++) piles.push(await connect({ ...(await addPile(server, fields)), model }));
  return piles;
}

async function upload(model, firmware = '2.0') {
  const form = new FormData();
  form.set('model', model);
  form.set('firmware', firmware);
  form.set('file', new Blob([BYTES]), '新 fw.bin');
  return server.call(uploadImage, form);
}

test('waves go to idle piles of the model only, by addresses that expire, and carry on after a restart', async () => {
  const [piles, [other]] = [await fleetOf('Alpha', 4), await fleetOf('Other', 1)];
  const [busy, first, second, current] = piles;
  await busy.link.start(new Date().toISOString(), 0);
  await connect(current, 'v2.0');
  const { id: imageId } = await upload('Alpha');
  expect(await server.call(previewCampaign, { imageId })).toMatchObject({ piles: 3, upToDate: 1, inAnother: 0 });
  const { id } = await server.call(startCampaign, { ...PROMPT, imageId, waves: [1, 100] });
  expect(await server.call(previewCampaign, { imageId })).toMatchObject({ piles: 0, inAnother: 3 });
  expect((await server.send(deleteImages, { ids: [imageId] })).code).toBe(409);

  const tried = await soon(() => [first, second].find(addressGiven) ?? expect.unreachable());
  const [address, untried] = [addressGiven(tried), tried === first ? second : first];
  expect(Buffer.from(await (await fetch(address)).arrayBuffer())).toEqual(BYTES);
  expect(JSON.stringify([await server.call(listFileTransfers), await server.call(listCommands)])).not.toContain(
    address.split('/').at(-2),
  );
  expect(piles.concat(other).filter(addressGiven)).toEqual([tried]);

  await server.restart();
  await connect(untried);
  await connect(tried, '2.0');
  await soon(() => expect(addressGiven(untried)).toBeDefined());
  expect((await fetch(server.url + new URL(address).pathname)).status).toBe(404);
  await connect(untried, '2.0');
  await soon(async () =>
    expect(await campaign(id)).toMatchObject({ wave: 2, counts: { updated: 2, waiting: 1, sent: 0 } }),
  );

  await server.call(swapPile, { code: busy.code, openingWh: 0 });
  await soon(async () => expect(await campaign(id)).toMatchObject({ status: 'finished', counts: { skipped: 1 } }));
  const { versions } = await server.call(getVersionHistory, { model: 'Alpha' });
  expect(versions.map(({ firmware, piles }) => [firmware, ...piles.slice(-2)]).sort()).toMatchObject([
    ['2.0', expect.any(Number), 2],
    ['v2.0', expect.any(Number), 1],
  ]);
  await server.call(deleteImages, { ids: [imageId] });
  expect(await server.app.db.selectFrom('files').select('id').execute()).toEqual([]);
});

test('a failure halts it with a notice; resuming can retry, and only for those who see all of it', async () => {
  const { id: departmentId } = await server.call(editDepartment, { name: 'Branch' });
  await server.call(editRole, {
    role: 'Local',
    btnRolesCheckedList: ['read:pile', 'manage:firmware'],
    limitedToDepartment: true,
  });
  const local = await server.addUser(['Local'], departmentId);
  const piles = [...(await fleetOf('Beta', 2)), ...(await fleetOf('Beta', 1, { departmentId }))];
  const { id } = await server.call(startCampaign, { ...PROMPT, imageId: (await upload('Beta')).id, waves: [10, 100] });
  const tried = await soon(() => piles.find(addressGiven) ?? expect.unreachable());
  await tried.link.call('FirmwareStatusNotification', { status: 'InstallationFailed' });
  await soon(async () =>
    expect(await campaign(id)).toMatchObject({ status: 'halted', counts: { failed: 1, waiting: 2 } }),
  );
  expect((await server.call(listNotices)).list[0].notice).toContain('has halted');
  expect((await server.call(listCampaignPiles, { campaignId: id, state: 'failed' })).list).toMatchObject([
    { problem: 'The installation failed' },
  ]);
  expect([(await local.call(getCampaign, { id })).total, (await local.send(resumeCampaign, { id })).code]).toEqual([
    1, 403,
  ]);

  expect([(await local.call(getCampaign, { id })).isSeenWhole, (await campaign(id)).isSeenWhole]).toEqual([
    false,
    true,
  ]);

  await server.call(resumeCampaign, { id, retry: true });
  await soon(async () =>
    expect(await campaign(id)).toMatchObject({ status: 'running', wave: 1, counts: { failed: 0, sent: 1 } }),
  );
  await server.call(cancelCampaign, { id });
  expect((await server.send(resumeCampaign, { id })).code).toBe(409);
});

test('a pile that does not come back halts it too', async () => {
  const piles = await fleetOf('Gamma', 2);
  const { id } = await server.call(startCampaign, { ...PROMPT, imageId: (await upload('Gamma')).id, returnMinutes: 5 });
  const tried = await soon(() => piles.find(addressGiven) ?? expect.unreachable());
  await soon(async () =>
    expect((await server.call(listCommands, { pileId: tried.id })).list[0].status).toBe('accepted'),
  );
  tried.link.socket.close();
  await soon(async () => expect((await server.call(getPile, { id: tried.id })).online).toBe(false));
  passTime(6 * MINUTE_MS);
  await soon(async () =>
    expect(await campaign(id)).toMatchObject({ status: 'halted', counts: { lost: 1, waiting: 1 } }),
  );
});

test('a pile that boots the image and then faults halts it too', async () => {
  const piles = await fleetOf('Epsilon', 2);
  const image = await upload('Epsilon');
  const { id } = await server.call(startCampaign, { ...PROMPT, imageId: image.id, restMinutes: 60 });
  const { link } = await soon(() => piles.find(addressGiven) ?? expect.unreachable());
  const { firmware: firmwareVersion } = await campaign(id);
  await link.call('BootNotification', { chargePointVendor: 'V', chargePointModel: 'Epsilon', firmwareVersion });
  await link.call('StatusNotification', { connectorId: 1, status: 'Faulted', errorCode: 'InternalError' });
  await soon(async () =>
    expect(await campaign(id)).toMatchObject({ status: 'halted', counts: { failed: 1, waiting: 1 } }),
  );
});

test('a command for an idle pile is withdrawn if a car has come meanwhile', async () => {
  const pile = await connect({ ...(await addPile(server)), model: 'Delta' }, '1.0', 'Preparing');
  const request = { action: 'updateFirmware', url: 'https://example.com/a.bin', onlyIfIdle: true };
  expect(await outcomeOf(server, pile, request)).toMatchObject({
    status: 'cancelled',
    detail: 'Not sent, because the pile was in use',
  });
  expect(addressGiven(pile)).toBeUndefined();
});

test('a plain firmware command to mixed models is refused when the caller asks for that check', async () => {
  const job = { piles: { filter: {} }, command: { action: 'updateFirmware', url: 'https://example.com/a.bin' } };
  expect(await server.send(startBulkJob, { ...job, allowMixedModels: false })).toMatchObject({
    code: 409,
    data: { reason: 'mixedModels' },
  });
  expect(
    (await server.send(startBulkJob, { ...job, piles: { filter: { model: 'Beta' } }, allowMixedModels: false })).code,
  ).toBe(202);
  expect((await server.send(startBulkJob, job)).code).toBe(202);
});
