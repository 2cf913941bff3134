import { afterAll, expect, test } from 'vitest';
import * as service from '../../../contract/owner-app/service';
import { sendApplication } from '../../../contract/work-orders/applications';
import * as steps from '../../../contract/work-orders/work-order-steps';
import { getWorkOrder } from '../../../contract/work-orders/work-orders';
import { addFirm, addMaker, applicationOf, inDays } from '../../testing/test-installations';
import { appOf } from '../../testing/test-owners';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

test('an owner agrees to the quote that they saw, and is then shown the lines that make the bill', async () => {
  const terms = { packageM: 30, fenPerMetre: 4000, extras: [{ name: '立柱', unit: '根', priceFen: 30_000 }] };
  const [maker, firm] = [await addMaker(server, '车企', terms), await addFirm(server, '安装商')];
  const { id } = await server.call(sendApplication, { ...applicationOf(1), clientId: maker.id });
  await server.call(steps.dispatchWorkOrder, { id, departmentId: firm.departmentId, deadline: inDays(7) });
  await firm.call(steps.recordSurvey, { id, supply: 'homeMeter', cableM: 42, extras: [{ name: '立柱', quantity: 1 }] });
  const app = await appOf(server, await server.call(getWorkOrder, { id }));
  const work = async () => (await app.call(service.work)).list[0];

  const quote = { cableM: 42, cableFen: 48_000, totalFen: 78_000 };
  expect(await work()).toMatchObject({ used: null, quote: { ...quote, extras: [{ amountFen: 30_000 }] } });
  expect((await app.send(service.agree, { id, shownFen: 48_000 })).data.reason).toBe('figuresChanged');
  await app.call(service.agree, { id, shownFen: 78_000 });

  await server.call(steps.recordInstallation, {
    id,
    pileCode: 'WH1',
    cableM: 45,
    extras: [{ name: '立柱', quantity: 2 }],
  });
  expect(await work()).toMatchObject({
    agreedFen: 78_000,
    feeFen: 120_000,
    quote,
    used: { cableM: 45, cableFen: 60_000, extras: [{ quantity: 2, amountFen: 60_000 }], totalFen: 120_000 },
  });
});
