import { expect, test } from 'vitest';
import { linesOf, pilesIn } from './pile-lines';

const piles = [
  { code: 'A1', phase: 'L1' },
  { code: 'A2', phase: null },
];

test.each([linesOf(piles), '桩编号\t相位\r\nA1\tL1\r\nA2\t\r\n', 'Code,Phase\n\n A1，L1\nA2;\n', 'Ａ１　Ｌ１\nA2'])(
  'reads %j',
  (typed) => expect(pilesIn(typed)).toEqual(piles),
);

test('a second pile on a line is not dropped', () => {
  expect(pilesIn('A1 L1 A2')).toEqual([{ code: 'A1', phase: 'L1 A2' }]);
});
