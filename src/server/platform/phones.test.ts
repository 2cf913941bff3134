import { expect, test } from 'vitest';
import { maskPhonesIn, unmaskPhonesIn } from './phones';

test.each([
  '13912340003',
  '139 1234 0003',
  '139-1234-0003',
  '139.1234.0003',
  '139 - 1234 - 0003',
  '139_1234_0003',
  '139/1234/0003',
  '139·1234·0003',
  '1391 2340 003',
  '139 123 40003',
  '１３９１２３４０００３',
  '１３９－１２３４－０００３',
  '+8613912340003',
  '+86 139 1234 0003',
  '008613912340003',
  '86-13912340003',
])('the mobile number %s is masked, and put back', (typed) => {
  expect(maskPhonesIn(`王先生${typed}晚上打`)).toBe('王先生139****0003晚上打');
  expect(maskPhonesIn(`tel${typed}x`)).toBe('tel139****0003x');
  expect(unmaskPhonesIn('改过的 139****0003', `原来的 ${typed}`)).toBe(`改过的 ${typed}`);
});

test.each([
  ['027-87654321', '027****4321'],
  ['02787654321', '027****4321'],
  ['（027）8765 4321', '027****4321'],
  ['0755 1234567', '075****4567'],
  ['010.8765.4321', '010****4321'],
  ['+86 27 8765 4321', '862****4321'],
])('the landline %s is masked', (typed, mask) => {
  expect(maskPhonesIn(`物业${typed}`)).toBe(`物业${mask}`);
});

test.each([
  '2026-03-18T11:30:00.000Z',
  '192.168.100.10',
  '139.123.40.003',
  '1391234.0003',
  '32010600019236',
  '1798716064000',
  '00012345678',
  'LGXCE4CB0P0000001',
  'admin-ab13912340003cdef0123456789ab-1798716064000',
  '5f0ca139-1234-5678-9abc-a13912340003',
  '139****0003',
])('%s is no phone', (text) => {
  expect(maskPhonesIn(text)).toBe(text);
});

test('two phones with one mask go back in their order', () => {
  const stored = '13911110003 或 13922220003';
  expect(unmaskPhonesIn(`${maskPhonesIn(stored)}。`, stored)).toBe(`${stored}。`);
  expect(unmaskPhonesIn('或 139****0003', stored)).toBeUndefined();
});
