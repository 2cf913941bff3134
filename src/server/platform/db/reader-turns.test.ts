import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { takeTurns } from './reader-turns';

/** Four readers, and queries that run until they are told to fail. */
function slowQueries() {
  const inTurn = takeTurns(4);
  const running = [];
  async function ask(name, isHeavy, count = 1) {
    for (let asked = 0; asked < count; asked++) {
      inTurn(name, isHeavy, () => new Promise((_, fail) => running.push({ name, fail }))).catch(() => {});
    }
    await nextTurn();
    return running.map((query) => query.name).join('');
  }
  return { ask, failFirst: () => running.shift().fail(new Error('failed')) };
}

test("one account's slow lists and exports leave a reader for a colleague", async () => {
  const { ask } = slowQueries();
  expect(await ask('a', false, 100)).toBe('aa');
  expect(await ask('a', true, 4)).toBe('aaa');
  expect(await ask('b', false)).toBe('aaab');
});

test('the exports of many accounts take half of the readers, in turn', async () => {
  const { ask, failFirst } = slowQueries();
  for (const name of 'abc') await ask(name, true, 2);
  expect(await ask('d', false)).toBe('abd');
  failFirst();
  expect(await ask('', false, 0)).toBe('bdc');
});
