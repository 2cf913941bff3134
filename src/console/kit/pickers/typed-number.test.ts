import { expect, test } from 'vitest';
import { typedNumber } from './typed-number';

test.each([
  ['30', 30],
  ['３０', 30],
  [' ３．５ ', 3.5],
  ['3。5', 3.5],
  ['1,2', 1.2],
  ['1，25', 1.25],
  ['1,234.5', 1234.5],
  ['1,234,567', 1_234_567],
  ['-.5', -0.5],
  ['7.', 7],
  [' ', undefined],
])('%j is read as %d', (typed, number) => expect(typedNumber(typed)).toBe(number));

test.each(['1,234', '3o', '1e3', '1.2.3', '1 2', '-', '30度'])('%j is no number', (typed) =>
  expect(typedNumber(typed)).toBeNaN(),
);
