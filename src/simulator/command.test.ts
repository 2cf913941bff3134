import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { sendCommand } from '../contract/commands/commands';
import { addPile, ordersOf, TEST_KEY } from '../server/testing/test-pile';
import { startTestServer } from '../server/testing/test-server';
import { simulateCommand } from './command';

const server = await startTestServer();
afterAll(() => server.close());

function simulate(...args) {
  const command = ['--import', 'tsx', 'src/cli.ts', 'simulate', '--url', `${server.url}/ocpp`, '--key', TEST_KEY];
  const child = spawn(process.execPath, [...command, ...args]);
  onTestFinished(() => void child.kill('SIGKILL'));
  const run = { child, output: '', exitCode: once(child, 'close').then(([code]) => code) };
  child.stdout.on('data', (text) => {
    run.output += text;
  });
  return run;
}

test('a fleet of numbered piles each gets a priced order, with no card', async () => {
  const piles = [await addPile(server, { code: 'SIM01' }), await addPile(server, { code: 'SIM02' })];
  const run = simulate(
    '--code',
    'SIM##',
    '--count',
    '2',
    '--energy',
    '30',
    '--ago',
    '300',
    '--interval',
    '60',
    '--once',
  );
  expect(await run.exitCode).toBe(0);
  expect(run.output).toContain('SIM02 finished with 30.000 kWh');
  for (const pile of piles) {
    const orders = await ordersOf(server, pile);
    expect(orders).toMatchObject([{ status: 'finished', energyWh: 30_000, startMethod: 'plug', flags: [] }]);
    expect(orders[0].amountFen).toBeGreaterThanOrEqual(30 * 43);
    expect(orders[0].amountFen).toBeLessThanOrEqual(30 * 78);
  }
});

test('an idle pile starts when told, and Ctrl-C ends its charge cleanly', async () => {
  const pile = await addPile(server);
  const run = simulate('--code', pile.code, '--idle', '--url', `${server.url}/ocpp/${pile.code}`);
  await expect.poll(() => run.output).toContain('online');
  await server.call(sendCommand, { code: pile.code, action: 'start' });
  await expect.poll(() => run.output).toContain('7.0 kW');
  run.child.kill('SIGINT');
  expect(await run.exitCode).toBe(0);
  expect(await ordersOf(server, pile)).toMatchObject([{ status: 'finished', startMethod: 'remote', flags: [] }]);
});

test('each refusal is explained, and fails the command', async () => {
  await addPile(server, { code: 'NO1' });
  await addPile(server, { code: 'NO2', password: 'another-key-entirely' });
  const run = simulate('--code', 'NO#', '--count', '3', '--card', 'STRANGER', '--once');
  expect(await run.exitCode).toBe(1);
  expect(run.output).toContain('NO1 the server refused card STRANGER');
  expect(run.output).toContain('NO2 refused: the key is wrong');
  expect(run.output).toContain('NO3 refused: no pile with this code');
});

test.each([
  [['--power', 'seven'], 'a number from 0.5 to 400'],
  [['--count', '2.5'], 'a whole number'],
  [['--count', '2'], 'needs # where the number goes'],
  [['--url', 'localhost:9999'], 'an address such as'],
  [['--card', 'X'.repeat(21)], '1 to 20 characters'],
])('%j is refused before anything connects', async (args, reason) => {
  const command = simulateCommand()
    .exitOverride()
    .configureOutput({ writeErr: () => {} });
  await expect(command.parseAsync(['--code', 'P1', ...args], { from: 'user' })).rejects.toThrow(reason);
});
