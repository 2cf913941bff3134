import { sql } from 'kysely';
import { addDays, dayOf } from '../../../calendar/business-time';
import type * as api from '../../../contract/firms/electricians';
import { EXPIRING_WITHIN_DAYS } from '../../../contract/firms/firms';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Actor } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import type { Page } from '../../kernel/lists';
import { paginate } from '../../kernel/lists';
import { deleteRecord, editedRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { allOf, contains, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { chosenFirm } from './queries';

const MAX_PER_FIRM = 500;

function visibleElectricians(db: Db, actor: Actor) {
  return db
    .selectFrom('electricians')
    .innerJoin('firms', 'firms.id', 'electricians.firmId')
    .innerJoin('departments', 'departments.id', 'firms.departmentId')
    .selectAll('electricians')
    .select('departments.name as firmName')
    .where(mayRead.firms(actor));
}

function findElectrician(db: Db, actor: Actor, id: number): Promise<Row<'electricians'> | undefined> {
  return visibleElectricians(db, actor).where('electricians.id', '=', id).executeTakeFirst();
}

export function electriciansOf(db: Db, firmId: number | null): Promise<Row<'electricians'>[]> {
  return db
    .selectFrom('electricians')
    .selectAll()
    .where('firmId', '=', firmId ?? 0)
    .orderBy('id')
    .execute();
}

export function listElectricians(
  { db, actor, zone }: View,
  input: Given<typeof api.listElectricians>,
): Promise<Page<api.Electrician>> {
  const today = dayOf(Date.now(), zone);
  const standing = sql<api.Electrician['standing']>`case when "validUntil" < ${today} then 'expired'
    when "validUntil" <= ${addDays(today, EXPIRING_WITHIN_DAYS)} then 'expiring' else 'valid' end`;
  const filters = allOf(
    equals('electricians.id', input.id),
    equals('firmId', input.firmId),
    input.name && contains('electricians.name', input.name),
    input.standing && sql`${standing} = ${input.standing}`,
  );
  return paginate(visibleElectricians(db, actor).select(standing.as('standing')).where(filters), input, {
    sorting: { name: 'electricians.name', validUntil: 'validUntil' },
    newestFirst: ['electricians.id'],
    show: (row) => row,
  });
}

export async function saveElectrician(
  change: Change,
  { id, version, ...values }: Given<typeof api.editElectrician>,
): Promise<Row<'electricians'>> {
  const { tx, actor } = change;
  const before = await editedRecord({ id, version }, (editedId) => findElectrician(tx, actor, editedId));
  await chosenFirm(tx, actor, values.firmId);
  const colleagues = (await electriciansOf(tx, values.firmId)).filter((other) => other.id !== id);
  const twin = colleagues.find((other) => other.certificateCode.toLowerCase() === values.certificateCode.toLowerCase());
  if (twin) {
    const text = { zh: `此证书已登记在 ${twin.name} 名下`, en: `This certificate is on record for ${twin.name}` };
    throw fieldRefusal('certificateCode', 'codeTaken', text, 409);
  }
  if (colleagues.length >= MAX_PER_FIRM)
    throw new Refusal(409, 'limitReached', {
      zh: `每家安装商最多 ${MAX_PER_FIRM} 名电工`,
      en: `A firm has at most ${MAX_PER_FIRM} electricians`,
    });
  return saveRecord(change, 'electricians', { before, version, subject: values.name }, values);
}

export async function deleteElectricians(change: Change, ids: number[]): Promise<void> {
  for (const id of new Set(ids)) {
    const { name } = found(await findElectrician(change.tx, change.actor, id));
    await deleteRecord(change, 'electricians', { id, name, subject: name });
  }
}
