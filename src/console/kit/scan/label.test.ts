import { expect, test } from 'vitest';
import { codeOnLabel } from './label';

test.each([
  ' WH0001\n',
  'https://example.com/p/WH0001/',
  'https://example.com/scan?from=box&pileCode=WH0001',
  'HTTP://example.com/?SN=WH0001',
])('%j is the label of WH0001', (scanned) => expect(codeOnLabel(scanned)).toBe('WH0001'));
