import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expectAccessible } from '../support/axe.ts';
import { button, card, choose, fact, finish, rowsOf, test } from '../support/charging.ts';
import { expect } from '../support/fixtures.ts';

test.use({ serve: { fresh: true } });

test('twenty leakage reports give one alarm, which is handled, pushed, and cleared by recovery', async ({
  page,
  addCharger,
}) => {
  const pushed: string[] = [];
  const robot = createServer(async (request, response) => {
    pushed.push(JSON.parse(await text(request)).text.content);
    response.end('{"errcode":0}');
  })
    .listen(0, '127.0.0.1')
    .unref();
  await once(robot, 'listening');
  const charger = await addCharger('LEAK-1');

  await page.goto('/#/operations/webhooks');
  await button(page, '添加推送').click();
  await page.getByRole('dialog').getByLabel('名称').fill('值班群');
  await page
    .getByLabel('Webhook 地址')
    .fill(`http://127.0.0.1:${(robot.address() as AddressInfo).port}/send?access_token=hush-hush`);
  await page.getByLabel('签名密钥').fill('SEC-hush-hush-hush');
  await finish(page);
  await button(card(page, '告警推送'), '编辑').click();
  await expect(page.getByLabel('Webhook 地址')).toHaveValue('');
  await finish(page);
  await expect(rowsOf(card(page, '告警推送'))).toHaveText([/值班群钉钉127\.0\.0\.1:\d+已签名/]);

  for (let report = 0; report < 20; report++) await charger.report('Faulted', 'GroundFailure');
  await expect(rowsOf(card(page, '推送记录'))).toHaveText([/告警发生LEAK-1 漏电或接地故障已送达/]);
  const entry = page.getByRole('menuitem', { name: /^告警\s*\d*$/ });
  await expect(entry).toHaveText('告警1');
  await entry.click();
  await expect(rowsOf(card(page, '告警'))).toHaveText([/漏电或接地故障待确认严重LEAK-1Wallbox20/]);
  await expectAccessible(page);

  await page.getByRole('link', { name: '漏电或接地故障' }).click();
  await expect(fact(page, '桩上报的故障码')).toHaveText('GroundFailure');
  await button(page, '确认').click();
  await expect(entry).toHaveText('告警');
  await button(page, '指派').click();
  await choose(page.getByRole('dialog').getByLabel('处理人'), 'admin');
  await finish(page);
  await page.getByLabel('备注').fill('<b>已通知车主</b> 13900000001');
  await button(page, '添加备注').click();
  await expect(page.getByLabel('备注')).toHaveValue('');

  await charger.report('Available');
  await expect(card(page, '处理记录').getByRole('listitem')).toHaveText([
    /告警发生/,
    /admin 确认了告警/,
    /admin 指派给 admin/,
    /<b>已通知车主<\/b> 139\*{4}0001/,
    /已恢复正常/,
  ]);
  await expect(fact(page, '次数')).toHaveText('20');
  await expectAccessible(page);
  await expect
    .poll(() => pushed)
    .toEqual([expect.stringContaining('[严重] LEAK-1'), expect.stringContaining('[已恢复] LEAK-1')]);
  robot.close();
});
