import type { Insertable } from 'kysely';
import type { MadeKey } from '../../../contract/imports/imports';
import type { Protocol } from '../../../contract/piles/piles';
import { maySee } from '../../kernel/actor';
import { fieldRefusal } from '../../kernel/refusal';
import { sameText } from '../../platform/db/conditions';
import type { Db, Row, Tables } from '../../platform/db/database';
import { precompiled } from '../../platform/db/precompiled';
import { followPileEdit } from '../piles/assignments';
import { hashPileKey, newPileKey } from '../piles/keys';
import type { ImportContext } from './plan';

const findByCode = precompiled((db, { code }: { code: string }) =>
  db.selectFrom('piles').selectAll().where(sameText('code', code)),
);

/** The pile with this code, if there is one. One that the caller may not see rejects the row. */
export async function pileNamed(db: Db, { actor }: ImportContext, code: string): Promise<Row<'piles'> | undefined> {
  const [pile] = await findByCode(db, { code });
  if (!pile || maySee(actor, pile.departmentId)) return pile;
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
  if (maySee(actor, departmentId)) return;
  throw fieldRefusal('department', 'forbidden', {
    zh: '只能是本部门或其下级部门',
    en: 'Must be your own department or one below it',
  });
}

/** The hash of the key that a pile came with, or of a new one. YKC has no secret. */
export function keyFor(code: string, protocol: Protocol, given?: string): { keyHash?: string; key?: MadeKey } {
  if (protocol === 'ykc') return {};
  const password = given ?? newPileKey();
  return { keyHash: hashPileKey(password), ...(!given && { key: { code, password } }) };
}

/** Registers a pile, on the default tariff unless it names one. */
export async function addPile(
  tx: Db,
  { tariffs, actor }: ImportContext,
  values: Omit<Insertable<Tables['piles']>, 'createdAtMs'>,
  givenKey?: string,
): Promise<{ pile: Row<'piles'>; key: MadeKey | undefined }> {
  const { keyHash, key } = keyFor(values.code, values.protocol, givenKey);
  const tariffId = values.tariffId ?? tariffs.find(({ isDefault }) => isDefault)?.id;
  const pile = await tx
    .insertInto('piles')
    .values({ ...values, tariffId, keyHash, createdAtMs: Date.now() })
    .returningAll()
    .executeTakeFirstOrThrow();
  await followPileEdit(tx, undefined, pile, actor.name);
  return { pile, key };
}
