import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import { mayCall } from '../../../contract/kernel/access';
import type { Text } from '../../../contract/kernel/text';
import { maySee, refuseFirms } from '../../kernel/actor';
import { unaudited } from '../../kernel/change';
import { findRecord } from '../../kernel/records';
import { fieldRefusal } from '../../kernel/refusal';
import { sameText } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { isReadOutAs } from '../../platform/db/read-out';
import { updateOwner } from '../owners/edit';
import { isInService } from '../piles/filters';
import { pileWithCode } from '../piles/find';
import { keyFor, pileKeyMatches } from '../piles/keys';
import { updatePile } from '../piles/store';
import { divisionName } from '../regions/divisions';
import { tariffForNewPile } from '../tariffs/regions';
import { planCar } from './cars';
import { idNamed, idOfDepartment } from './named';
import { addImportedPile, checkCodeFits, checkDepartment, checkPileVisible, madeKey, takenBy } from './new-piles';
import { describes, maskedRefusal, namesAnother, type OwnerPlan, planOwner } from './owners';
import type { ImportContext, Plan, RowImporter } from './plan';
import type { PileRow } from './reading/piles';
import type { CellRemark } from './reading/row';

const NEEDED: Text = { zh: '新桩必须填写', en: 'A new pile needs this' };
const MASK_LEFT_OUT: Text = { zh: '是脱敏后的内容，没有保存', en: 'Is masked, so it is not stored' };
const NO_TARIFF: Text = {
  zh: '没有适用于此桩所在地区的电价方案，设置之前它的订单会停在“待核定”',
  en: "no tariff is for this pile's region, so its orders wait in review until it has one",
};
const KEY_KEPT: Text = { zh: '导入不会更改已有的密钥', en: 'An import never changes a key' };
const OWNER_KEPT: Text = {
  zh: '导入不会更换或修改已有的车主，请在充电桩或车主页面修改',
  en: "An import never changes a pile's owner. Do that on the pile's or the owner's page",
};
const NOT_THE_OWNER: Text = {
  zh: '不是此桩现在的车主，桩编号可能填错了。请核对桩编号；如确已易主，请先在充电桩页面过户',
  en: "Is not this pile's owner, so the code may be mistyped. Check it, or if the pile has changed hands, transfer it on its page first",
};
const OWNER_ERASED: Text = {
  zh: '此桩车主的个人信息已抹除，姓名、手机号和地址不会恢复',
  en: "This pile's owner was erased, so the name, phone and address are not restored",
};

/** A row as the columns of a pile. Undefined where it says nothing. */
function columnsOf(context: ImportContext, line: PileRow) {
  const { protocol, ratedKw, name, address, installedOn, tariff, department, model, serialNumber } = line;
  return {
    protocol,
    model,
    serialNumber,
    ratedW: ratedKw === undefined ? undefined : Math.round(ratedKw * 1000),
    name,
    address,
    installedOn,
    regionCode: line.region,
    tariffId: idNamed('tariff', context.tariffs, tariff),
    departmentId: idOfDepartment(context, department),
    clientId: idNamed('client', context.clients, line.client) ?? context.actor.clientId ?? undefined,
  };
}

async function planNew(db: Db, context: ImportContext, line: PileRow): Promise<Plan> {
  const { protocol, ratedW, departmentId = context.actor.departmentId, ...columns } = columnsOf(context, line);
  if (!protocol) throw fieldRefusal('protocol', 'required', NEEDED);
  if (!ratedW) throw fieldRefusal('ratedKw', 'required', NEEDED);
  if (line.masked.includes('key')) throw maskedRefusal('key');
  checkCodeFits(line.code, protocol);
  checkDepartment(context, departmentId);
  const owner = await planOwner(db, context, line, { departmentId, clientId: columns.clientId });

  const maskNotes = line.masked.includes('address') ? [{ field: 'address', text: MASK_LEFT_OUT }] : [];
  const car = await planCar(db, context, line, owner);
  const hasTariff = columns.tariffId || (await tariffForNewPile(db, columns));
  return {
    outcome: 'added',
    notes: [
      ...(owner?.notes ?? []),
      ...maskNotes,
      ...car.notes,
      ...(hasTariff ? [] : [{ field: '', text: NO_TARIFF }]),
    ],
    async store(change) {
      const values = {
        ...columns,
        code: line.code,
        protocol,
        ratedW,
        departmentId,
        ownerId: await owner?.idIn(change),
      };
      if (values.ownerId) await car.store?.(change, values.ownerId);
      return { key: (await addImportedPile(change, values, line.key)).key };
    },
  };
}

/** A pile that has never had an owner gets its first. Any other keeps what it has. */
async function ownerOfKnown(
  db: Db,
  context: ImportContext,
  line: PileRow,
  { id, ownerId, departmentId, clientId }: Row<'piles'>,
): Promise<{ first?: OwnerPlan | undefined; isErased?: boolean; isAnother?: boolean; notes: CellRemark[] }> {
  const namesOne = Boolean(line.ownerName || line.phone);
  const remark = (text: Text): CellRemark[] => (namesOne ? [{ field: line.phone ? 'phone' : 'ownerName', text }] : []);
  const owner = ownerId === null ? undefined : await findRecord(db, 'owners', ownerId);
  if (owner?.erasedAtMs) return { isErased: true, notes: remark(OWNER_ERASED) };
  if (owner) return { isAnother: namesAnother(line, owner), notes: describes(line, owner) ? [] : remark(OWNER_KEPT) };

  const former = await db
    .selectFrom('ownerships')
    .innerJoin('owners', 'owners.id', 'ownerId')
    .select('erasedAtMs')
    .where('pileId', '=', id)
    .execute();
  if (former.some(({ erasedAtMs }) => erasedAtMs)) return { isErased: true, notes: remark(OWNER_ERASED) };
  if (former.length) return { isAnother: namesOne, notes: remark(OWNER_KEPT) };
  const first = await planOwner(db, context, line, { departmentId, clientId });
  return { first, notes: first?.notes ?? [] };
}

async function planKnown(db: Db, context: ImportContext, line: PileRow, before: Row<'piles'>): Promise<Plan> {
  if (before.retiredAtMs !== null)
    throw fieldRefusal('code', 'pileRetired', { zh: '此桩已退役', en: 'This pile has been retired' });
  const columns = columnsOf(context, line);
  const { protocol = before.protocol, departmentId = before.departmentId, clientId = before.clientId } = columns;
  if (clientId !== before.clientId) refuseFirms(context.actor);
  checkCodeFits(before.code, protocol);
  if (departmentId !== before.departmentId) checkDepartment(context, departmentId);
  const { first, isErased, isAnother, notes } = await ownerOfKnown(db, context, line, {
    ...before,
    departmentId,
    clientId,
  });
  if (isErased) Object.assign(columns, { address: undefined, name: undefined });

  // A firmware campaign goes by the model, so what the pile itself has reported stands.
  if (before.vendor !== null) {
    for (const field of ['model', 'serialNumber'] as const) {
      if (!columns[field] || !before[field] || columns[field] === before[field]) continue;
      notes.push({
        field,
        text: {
          zh: `桩自己报告的是 ${before[field]}，保持不变`,
          en: `The pile reports ${before[field]}, which stands`,
        },
      });
      columns[field] = undefined;
    }
  }
  const carOwner = first ?? (before.ownerId && !isErased ? { id: before.ownerId } : undefined);
  const car = await planCar(db, context, line, carOwner);
  notes.push(...car.notes);
  // Whether a guess matches is told only to those who could set the key anyway.
  const maySetKey = mayCall(context.actor, 'manage:pileKey');
  const needsKey = !before.keyHash && protocol !== 'ykc';
  const isSameKey = (key: string): boolean =>
    maySetKey && (needsKey || pileKeyMatches(before.keyHash, Buffer.from(key)));
  if (line.key && protocol !== 'ykc' && !isSameKey(line.key)) notes.push({ field: 'key', text: KEY_KEPT });

  const differs = ([column, value]: [string, unknown]): boolean =>
    value !== undefined && value !== before[column as keyof typeof columns];
  if (!first && !needsKey && !car.store && !Object.entries(columns).some(differs))
    return { outcome: 'unchanged', notes };
  if (isAnother) throw fieldRefusal(line.ownerName ? 'ownerName' : 'phone', 'codeTaken', NOT_THE_OWNER);
  return {
    outcome: 'updated',
    notes,
    async store(change) {
      const { keyHash, password } = needsKey ? keyFor(protocol, maySetKey ? line.key : undefined) : {};
      const { ownerId } = await updatePile(change, before, { ...columns, keyHash, ownerId: await first?.idIn(change) });
      if (ownerId) await car.store?.(change, ownerId);
      // A fleet that is given its client by a sheet takes its owners along.
      const owner =
        clientId === before.clientId ? undefined : await findRecord(change.tx, 'owners', before.ownerId ?? 0);
      if (
        owner?.clientId === before.clientId &&
        maySee(change.actor, owner.departmentId, owner.clientId) &&
        mayCall(change.actor, 'write:owner')
      )
        await updateOwner(unaudited(change), owner, { clientId });
      return { key: madeKey(before.code, password) };
    },
  };
}

/** Only a note, because two makers may use one number. */
async function serialNotes(db: Db, context: ImportContext, { code, serialNumber }: PileRow): Promise<CellRemark[]> {
  if (!serialNumber) return [];
  const alike = db
    .selectFrom('piles')
    .selectAll()
    .where(isReadOutAs(db, 'piles.serialNumber', serialNumber))
    .where(isInService);
  const other = await alike.where(sql<SqlBool>`not ${sameText('code', code)}`).executeTakeFirst();
  return other ? [{ field: 'serialNumber', text: takenBy(context, other) }] : [];
}

export const pileImporter: RowImporter<PileRow> = {
  async plan(db, context, line) {
    const before = await pileWithCode(db, line.code);
    if (before) checkPileVisible(context, before);
    const plan = await (before ? planKnown(db, context, line, before) : planNew(db, context, line));
    const unread = line.unread.map(({ field, text }) => ({
      field,
      text: { zh: `${text.zh}，没有保存`, en: `${text.en}. It is not stored` },
    }));
    return { ...plan, notes: [...(plan.notes ?? []), ...unread, ...(await serialNotes(db, context, line))] };
  },
  unique: ['code'],
  show: ({ masked, unread: _, key, region, ...values }) => ({
    ...values,
    key: key && '****',
    region: region && divisionName(region),
    ...Object.fromEntries(masked.map((field) => [field, '****'])),
  }),
};
