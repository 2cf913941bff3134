import type { MadeKey } from '../../../contract/imports/imports';
import type { Text } from '../../../contract/kernel/text';
import type { Protocol } from '../../../contract/piles/piles';
import { maySee } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { unaudited } from '../../kernel/change';
import type { Values } from '../../kernel/records';
import { fieldRefusal } from '../../kernel/refusal';
import type { Row } from '../../platform/db/database';
import { keyFor } from '../piles/keys';
import { addPile } from '../piles/store';
import type { ImportContext } from './plan';

/** A pile that the actor may not see rejects its row. */
export function checkPileVisible({ actor }: ImportContext, pile: Row<'piles'>): void {
  if (maySee(actor, pile.departmentId, pile.clientId)) return;
  throw fieldRefusal('code', 'codeTaken', {
    zh: '此桩编号已在其他部门登记',
    en: 'This code is registered in another department',
  });
}

export function checkCodeFits(code: string, protocol: Protocol): void {
  if (protocol !== 'ykc' || /^\d{14}$/.test(code)) return;
  const mayHaveLostZeros = /^\d{1,13}$/.test(code);
  throw fieldRefusal('code', 'invalidYkcCode', {
    zh: `云快充桩编号须为 14 位数字${mayHaveLostZeros ? '；开头的 0 可能被表格软件去掉了，请把此列设为“文本”再补上' : ''}`,
    en: `A YKC code has 14 digits${mayHaveLostZeros ? '. A spreadsheet may have dropped its leading zeros: format the column as text, and put them back' : ''}`,
  });
}

export function checkDepartment({ actor }: ImportContext, departmentId: number | null): void {
  if (actor.clientId === null ? maySee(actor, departmentId) : departmentId === actor.departmentId) return;
  throw fieldRefusal('department', 'forbidden', {
    zh: '只能是本部门或其下级部门',
    en: 'Must be your own department or one below it',
  });
}

export function madeKey(code: string, password: string | undefined): MadeKey | undefined {
  return password === undefined ? undefined : { code, password };
}

/** Registers a pile, on its region's tariff unless it names one. */
export async function addImportedPile(
  change: Change,
  values: Values<'piles'>,
  givenKey?: string,
): Promise<{ pile: Row<'piles'>; key: MadeKey | undefined }> {
  const { keyHash, password } = keyFor(values.protocol, givenKey);
  const pile = await addPile(unaudited(change), { ...values, keyHash });
  return { pile, key: madeKey(pile.code, password) };
}

/** Says that a number is another pile's, and which, if the actor may see it. */
export function takenBy({ actor }: ImportContext, { code, departmentId, clientId }: Row<'piles'>): Text {
  const named = maySee(actor, departmentId, clientId) ? ` (${code})` : '';
  return { zh: `已是另一台桩的${named}`, en: `Is already that of another pile${named}` };
}
