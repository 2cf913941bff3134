import { afterAll, expect, test } from 'vitest';
import { dayOf, MINUTE_MS } from '../../../calendar/business-time';
import * as account from '../../../contract/owner-app/account';
import * as bills from '../../../contract/owner-app/bills';
import * as piles from '../../../contract/owner-app/piles';
import * as service from '../../../contract/owner-app/service';
import * as sharing from '../../../contract/owner-app/sharing';
import * as signIn from '../../../contract/owner-app/sign-in';
import * as staff from '../../../contract/owner-app/staff';
import { editOwner } from '../../../contract/owners/owners';
import { eraseOwner } from '../../../contract/owners/privacy';
import { transferPile } from '../../../contract/piles/pile-life';
import { passTime } from '../../testing/test-clock';
import { ANY_TIME, appOf, formWithPicture, secretIn } from '../../testing/test-owners';
import { addPile, at, dial } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';
import { apiRoutes } from '../../wiring/routes';

const server = await startTestServer();
afterAll(server.close);

const calls = { ...account, ...bills, ...piles, ...service, ...sharing, ...signIn };
const endpoints = apiRoutes(server.app.settings, server.importQueue).map(({ endpoint }) => endpoint);
const ofOwners = endpoints.filter(({ access }) => access === 'owner');
const ago = (minutes) => new Date(Date.now() - minutes * MINUTE_MS).toISOString();

test("every call of the app is exported by its path's name, which its client goes by", () => {
  const own = endpoints.filter(({ path }) => path.startsWith('/me/'));
  expect(own.filter((endpoint) => calls[endpoint.path.slice(4)] !== endpoint)).toEqual([]);
  expect(ofOwners.filter((endpoint) => !own.includes(endpoint))).toEqual([]);
});

/** A pile with a seller, an owner, a guest and a record of each kind, made afresh because calls use them up. */
async function household() {
  const [pile, buyer, neighbour, asker, nobody] = [
    await addPile(server),
    await addPile(server),
    await addPile(server),
    await addPile(server),
    await addPile(server),
  ];
  const { code } = pile;
  const link = await dial(server, pile);
  const former = await appOf(server, pile);
  const sellersOrder = await link.charge(at('10:00'), at('11:00'), 7777);
  await former.call(service.reportFault, { code, description: 'Words of the seller' });
  await server.call(transferPile, { code, toOwnerId: buyer.ownerId, at: ago(600) });
  const [owner, guest, stranger, asking] = [
    await appOf(server, buyer),
    await appOf(server, neighbour),
    await appOf(server, nobody),
    await appOf(server, asker),
  ];
  const invite = () => owner.call(sharing.invite, { code, offer: ANY_TIME });
  await guest.call(sharing.acceptInvite, { pass: (await invite()).token });
  const charge = async (idTag, meterWh, energyWh) => {
    const id = await link.start(ago(0), meterWh, { idTag });
    await link.stop(id, ago(-5), meterWh + energyWh);
    return id;
  };
  const ownOrder = await charge(buyer.tag, 20_000, 555);
  const [paidOrder, guestOrder] = [await charge(neighbour.tag, 30_000, 100), await charge(neighbour.tag, 40_000, 200)];
  const dueOf = async (id) => (await owner.call(bills.order, { id })).amountFen;
  await owner.call(sharing.confirmPaid, { orderIds: [paidOrder], shownFen: await dueOf(paidOrder) });
  const [sticker] = (await server.call(staff.makeStickers, { ids: [pile.id] })).list;
  await asking.call(sharing.ask, { pass: secretIn(sticker.url) });
  await invite();
  const { shares, requests, invites, received } = await owner.call(sharing.sharing);
  const { devices } = await owner.call(account.profile);
  const { id: workId } = await owner.call(service.reportFault, { code, description: 'Words of the buyer' });
  const { id: commandId } = await owner.call(piles.command, { code, action: 'start' });
  const { id: carId } = await owner.call(bills.addCar, { plate: '鄂AD12345' });
  const due = { orderIds: [guestOrder], shownFen: await dueOf(guestOrder) };
  const plan = { energyKwh: 10, readyBy: '07:00', pluggedInBy: '20:00' };
  const month = dayOf(Date.now(), server.app.zone).slice(0, 7);
  // Each names the owner's records. Beside it is who else may use them. Those that end something come last.
  const aimed = {
    order: [{ id: ownOrder }],
    statement: [{ month, carId }],
    setCar: [{ orderIds: [ownOrder], carId: null }],
    blockCard: [{ id: buyer.cardId, blocked: true }],
    command: [{ code, action: 'start' }, 'guest'],
    outcome: [{ id: commandId }],
    previewPlan: [{ code, ...plan }],
    setPlan: [{ code, plan: { kind: 'valley' } }],
    invite: [{ code, offer: ANY_TIME }],
    dropInvite: [{ id: invites[0].id }],
    answer: [{ id: requests[0].id, offer: ANY_TIME }],
    editGuest: [{ id: shares[0].id, offer: ANY_TIME }],
    claimPaid: [due, 'guest alone'],
    dropClaim: [due, 'guest'],
    confirmPaid: [due],
    undoPaid: [{ id: received[0].id }],
    reportFault: [{ code, description: 'More' }],
    addFaultPhoto: [formWithPicture({ id: workId, uploadKey: 'a' })],
    agree: [{ id: workId, shownFen: 0 }],
    rate: [{ id: workId, rating: 5 }],
    switchTo: [{ id: buyer.ownerId }, 'nobody'],
    endSharing: [{ id: shares[0].id }, 'guest'],
    signOut: [{ id: devices[0].id }],
  };
  return {
    clients: { owner, guest, former, stranger },
    aimed,
    link,
    code,
    buyer,
    orders: { sellersOrder, ownOrder, paidOrder, guestOrder },
  };
}

/** These name no record of anyone's, or take a secret. */
const UNAIMED = [
  'profile',
  'choose',
  'notices',
  'readNotices',
  'download',
  'askErasure',
  'piles',
  'orders',
  'addCar',
  'sharing',
  'acceptInvite',
  'ask',
  'setCollectionCode',
  'dropCollectionCode',
  'work',
];

test.each(['owner', 'guest', 'former', 'stranger'])(
  "%s: every call reaches the owner's records only where it should",
  async (who) => {
    const { clients, aimed } = await household();
    expect([...Object.keys(aimed), ...UNAIMED].sort()).toEqual(ofOwners.map(({ path }) => path.slice(4)).sort());
    const [expected, reached] = [{}, {}];
    for (const [name, [input, also]] of Object.entries(aimed)) {
      const { code, data } = await clients[who].send(calls[name], input);
      reached[name] = code === 404 || data?.reason === 'unknownRecord' ? false : code < 300 || code === 409 || code;
      expected[name] =
        who === 'owner' ? also !== 'guest alone' && also !== 'nobody' : who === 'guest' && !!also?.startsWith('guest');
    }
    expect(reached).toEqual(expected);
  },
);

test('each reads only their own, in every list and in their download', async () => {
  const { clients, code, orders } = await household();
  const seenBy = async (client) => {
    const lists = ['profile', 'notices', 'piles', 'orders', 'sharing', 'work'];
    const file = await fetch(`${server.url}/api/me/download`, {
      method: 'POST',
      headers: { authorization: `Bearer ${client.token}` },
    });
    return JSON.stringify([await Promise.all(lists.map((name) => client.call(calls[name]))), await file.json()]);
  };
  const ids = async (client) => (await client.call(bills.orders)).list.map(({ id }) => id).sort((a, b) => a - b);
  const { owner, guest, former, stranger } = clients;
  expect([await ids(owner), await ids(guest), await ids(former), await ids(stranger)]).toEqual([
    [orders.ownOrder, orders.paidOrder, orders.guestOrder],
    [orders.paidOrder, orders.guestOrder],
    [orders.sellersOrder],
    [],
  ]);
  expect(await seenBy(owner)).not.toMatch(/Words of the seller|"energyWh":7777/);
  expect(await seenBy(guest)).not.toMatch(/Words of|"energyWh":(555|7777)|鄂AD12345/);
  expect(await seenBy(former)).not.toMatch(/Words of the buyer|"energyWh":(555|100|200)\b/);
  expect(await seenBy(stranger)).not.toContain(code);
  expect(await guest.call(bills.order, { id: orders.guestOrder })).toMatchObject({
    role: 'guest',
    meterStartWh: null,
    ownerFen: null,
  });
});

test("an owner's token opens no call of staff, and nobody else's opens an owner's", async () => {
  const owner = await appOf(server, await addPile(server));
  const statusOf = async ({ method, path }, token) => {
    const response = await fetch(`${server.url}/api${path}`, { method, headers: { authorization: `Bearer ${token}` } });
    await response.arrayBuffer();
    return [path, response.status];
  };
  const answers = [];
  for (const endpoint of endpoints.filter(({ access }) => access !== 'public'))
    answers.push(await statusOf(endpoint, endpoint.access === 'owner' ? server.token : owner.token));
  expect(answers.filter(([, status]) => status !== 401)).toEqual([]);
});

test('a changed phone, erasure, staff and the switch each shut an owner out at once', async () => {
  const pile = await addPile(server);
  const { ownerId } = pile;
  const isShutOutBy = async (act) => {
    const app = await appOf(server, pile);
    await app.call(account.profile);
    await act(app);
    return (await app.send(account.profile)).data.reason;
  };
  expect(await isShutOutBy(() => server.call(editOwner, { id: ownerId, name: 'A', phone: '13711112222' }))).toBe(
    'tokenInvalid',
  );
  expect(await isShutOutBy(() => server.call(staff.endOwnerDevices, { ownerId }))).toBe('tokenInvalid');
  expect(await isShutOutBy(() => server.call(staff.editAppRules, { isOn: false }))).toBe('appOff');
  await server.call(staff.editAppRules, { isOn: true });
  const erase = async (app) => {
    await app.call(sharing.setCollectionCode, formWithPicture());
    await server.call(eraseOwner, { id: ownerId, reason: 'Asked' });
  };
  expect(await isShutOutBy(erase)).toBe('tokenInvalid');
  expect(await server.app.db.selectFrom('files').select('id').where('name', '=', 'collection-code').execute()).toEqual(
    [],
  );
});

test('an owner who writes too often is told to wait, and another is not', async () => {
  const [busy, other] = [await appOf(server, await addPile(server)), await appOf(server, await addPile(server))];
  passTime(0);
  const codes = [];
  for (let n = 0; n < 41; n++) codes.push((await busy.send(account.readNotices, { id: 1 })).code);
  expect([codes[39], codes[40], (await other.send(account.readNotices, { id: 1 })).code]).toEqual([200, 429, 200]);
});
