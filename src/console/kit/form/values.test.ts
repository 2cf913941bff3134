import { expect, test } from 'vitest';
import { editPile } from '../../../contract/piles/piles';
import { inputShape } from '../input-shape';
import { normaliseEmpties, rebase } from './values';

test('a cleared field is sent as null where the endpoint can clear it', () => {
  const typed = { code: '', name: '', ownerId: undefined, ratedKw: null, plugAndCharge: false, clockIsUtc: undefined };
  expect(JSON.parse(JSON.stringify(normaliseEmpties(inputShape(editPile), typed)))).toEqual({
    name: null,
    ownerId: null,
    plugAndCharge: false,
  });
});

test("rebasing keeps each side's own changes, and reports where both changed a field", () => {
  const before = { mine: 'a', theirs: 'a', both: 'a', agreed: 'a', cleared: 'a', blank: null };
  const typed = { mine: 'b', theirs: 'a', both: 'b', agreed: 'b', cleared: '', blank: '' };
  const newer = { mine: 'a', theirs: 'c', both: 'c', agreed: 'b', cleared: 'a', blank: 'c' };
  expect(rebase(before, typed, newer)).toEqual({
    values: { mine: 'b', theirs: 'c', both: 'c', agreed: 'b', cleared: '', blank: 'c' },
    clashes: { both: 'b' },
  });
});
