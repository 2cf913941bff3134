import type * as api from '../../../contract/firms/firms';
import type { Given } from '../../../contract/kernel/endpoint';
import { refuseFirms, refuseLimited } from '../../kernel/actor';
import { changesBetween } from '../../kernel/audit';
import type { Change } from '../../kernel/change';
import { unaudited } from '../../kernel/change';
import type { Use } from '../../kernel/records';
import { deleteRecord, editedRecord, findRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal, found, required } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import { among } from '../../platform/db/conditions';
import type { Row } from '../../platform/db/database';
import { departmentFor } from '../accounts/departments/department-for';
import { saveDepartment } from '../accounts/departments/edit';
import { firmIdOf, subtreeOf } from '../accounts/rights';
import { checkDivision } from '../regions/divisions';
import type { NamedFirm } from './queries';
import { findFirm } from './queries';

type FirmEdit = Given<typeof api.editFirm>;

const NO_RATES: api.RateCard = {
  installFen: 0,
  moveFen: 0,
  repairFen: 0,
  extrasPercent: 0,
  onTimeFen: 0,
  firstPassFen: 0,
  lateDayFen: 0,
  returnFen: 0,
};

const USES: Use[] = [
  { table: 'workOrders', column: 'firmId', what: { zh: '工单', en: 'work orders' } },
  { table: 'devices', column: 'firmId', what: { zh: '库存设备', en: 'devices' } },
  { table: 'deviceMoves', column: 'firmId', what: { zh: '设备流转记录', en: 'records of stock' } },
  { table: 'electricians', column: 'firmId', what: { zh: '电工', en: 'electricians' } },
  { table: 'firmSheets', column: 'firmId', what: { zh: '结算单', en: 'monthly sheets' } },
  { table: 'firmSheetLines', column: 'firmId', what: { zh: '奖励或扣款', en: 'bonuses or penalties' } },
];

/** A department can become a firm if it neither lies in one nor holds one, nor the person who asks. */
async function checkDepartmentIsFree({ tx, actor }: Change, departmentId: number): Promise<void> {
  await departmentFor(tx, actor, departmentId, undefined);
  const below = await subtreeOf(tx, departmentId);
  const holdsOne = await tx.selectFrom('firms').select('id').where(among('departmentId', below)).executeTakeFirst();
  if (holdsOne || (await firmIdOf(tx, departmentId))) {
    const text = {
      zh: '此部门或它的上下级已经是安装商',
      en: 'This department, or one above or below it, is a firm already',
    };
    throw fieldRefusal('departmentId', 'inUse', text, 409);
  }
  if (!actor.admin && below.includes(actor.departmentId ?? 0))
    throw fieldRefusal(
      'departmentId',
      'ownAccount',
      { zh: '不能把自己所在的部门设为安装商', en: 'Your own department cannot be made a firm' },
      409,
    );
}

/** The firm's department, which is added or renamed as need be. */
async function departmentOfFirm(
  change: Change,
  { name, departmentId }: FirmEdit,
  before: NamedFirm | undefined,
): Promise<Row<'departments'>> {
  if (before && departmentId && departmentId !== before.departmentId)
    throw fieldRefusal('departmentId', 'invalidInput', {
      zh: '安装商的部门不能更换',
      en: 'A firm keeps its department',
    });
  if (!before && departmentId) await checkDepartmentIsFree(change, departmentId);
  const id = before?.departmentId ?? departmentId;
  const known = id ? found(await findRecord(change.tx, 'departments', id)) : undefined;
  if (known && (name ?? known.name) === known.name) return known;
  if (!name) throw required('name');
  return saveDepartment(unaudited(change), { id: known?.id, name });
}

export async function saveFirm(change: Change, input: FirmEdit): Promise<Row<'firms'>> {
  const { tx, actor, audit } = change;
  const { version, contacts, territory, takesWork } = input;
  refuseFirms(actor);
  const before = await editedRecord(input, (id) => findFirm(tx, actor, id));
  for (const code of territory ?? []) checkDivision(code, 'territory');
  const { id: departmentId, name } = await departmentOfFirm(change, input, before);
  const saved = await saveRecord(
    unaudited(change),
    'firms',
    { before, version },
    {
      departmentId,
      contacts: contacts && JSON.stringify(contacts),
      territory: territory && JSON.stringify([...new Set(territory)]),
      takesWork: bit(takesWork),
      rateCard: before?.rateCard ?? JSON.stringify(NO_RATES),
    },
  );
  const readable = (firm: NamedFirm | undefined): object => ({
    name: firm?.name ?? null,
    takesWork: firm?.takesWork ?? null,
    territory: JSON.parse(firm?.territory ?? '[]'),
    contacts: (JSON.parse(firm?.contacts ?? '[]') as api.Firm['contacts']).map((one) => `${one.name} ${one.phone}`),
  });
  audit({
    subject: name,
    detail: { created: !before, changes: changesBetween(readable(before), readable({ ...saved, name })) },
  });
  if (!before) await change.emit('firmAdded', { firmId: saved.id, departmentId });
  return saved;
}

export async function saveRateCard(
  change: Change,
  { id, version, ...rates }: Given<typeof api.editRateCard>,
): Promise<void> {
  refuseFirms(change.actor);
  refuseLimited(change.actor, {
    zh: '结算标准适用于所有部门的工单，仅限本部门的账号不能修改',
    en: "A firm's rates hold in every department, so an account that is limited to one cannot change them",
  });
  const before = found(await findFirm(change.tx, change.actor, id));
  const old: api.RateCard = JSON.parse(before.rateCard);
  const rateCard = { ...old, ...rates };
  const values = { departmentId: before.departmentId, rateCard: JSON.stringify(rateCard) };
  await saveRecord(unaudited(change), 'firms', { before, version }, values);
  change.audit({ subject: before.name, detail: { changes: changesBetween(old, rateCard) } });
}

export async function deleteFirms(change: Change, ids: number[]): Promise<void> {
  refuseFirms(change.actor);
  for (const id of new Set(ids)) {
    const { name } = found(await findFirm(change.tx, change.actor, id));
    await deleteRecord(change, 'firms', { id, name, subject: name }, USES);
  }
}
