import type * as api from '../../../contract/clients/clients';
import type { Given } from '../../../contract/kernel/endpoint';
import { refuseFirms, refuseLimited } from '../../kernel/actor';
import { changesBetween } from '../../kernel/audit';
import type { Change } from '../../kernel/change';
import { unaudited } from '../../kernel/change';
import type { Use } from '../../kernel/records';
import { deleteRecord, editedRecord, findRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { clientTerms, termChanges } from './terms';

const MAX_CLIENTS = 200;

const FOR_EVERY_DEPARTMENT = {
  zh: '车企的条款适用于所有部门，仅限本部门的账号不能修改',
  en: "A client's terms hold in every department, so an account that is limited to one cannot change them",
};

const USES: Use[] = [
  { table: 'workOrders', column: 'clientId', what: { zh: '工单', en: 'work orders' } },
  { table: 'piles', column: 'clientId', what: { zh: '充电桩', en: 'piles' } },
  { table: 'owners', column: 'clientId', what: { zh: '车主', en: 'owners' } },
  { table: 'devices', column: 'clientId', what: { zh: '库存设备', en: 'devices' } },
  { table: 'users', column: 'clientId', what: { zh: '用户', en: 'users' } },
  { table: 'apiKeys', column: 'clientId', what: { zh: 'API 密钥', en: 'API keys' } },
  { table: 'webhooks', column: 'clientId', what: { zh: '推送', en: 'webhooks' } },
];

async function checkName(db: Db, name: string, id: number | undefined): Promise<void> {
  const others = (await db.selectFrom('clients').select(['id', 'name']).execute()).filter((other) => other.id !== id);
  if (others.some((other) => other.name.toLowerCase() === name.toLowerCase()))
    throw fieldRefusal('name', 'nameTaken', { zh: '已有同名车企', en: 'A client has this name already' }, 409);
  if (others.length >= MAX_CLIENTS)
    throw new Refusal(409, 'limitReached', {
      zh: `最多 ${MAX_CLIENTS} 家车企`,
      en: `There can be at most ${MAX_CLIENTS} clients`,
    });
}

export async function saveClient(change: Change, input: Given<typeof api.editClient>): Promise<Row<'clients'>> {
  const { tx, actor, audit, hint } = change;
  const { id, version, name, note, ...edit } = input;
  refuseFirms(actor);
  refuseLimited(actor, FOR_EVERY_DEPARTMENT);
  const before = await editedRecord({ id, version }, (clientId) => findRecord(tx, 'clients', clientId));
  await checkName(tx, name, id);
  const old = await clientTerms(tx, before?.id ?? null);
  const terms = { ...old, ...edit };
  const saved = await saveRecord(
    unaudited(change),
    'clients',
    { before, version },
    { name, note, terms: JSON.stringify(terms) },
  );
  const naming = changesBetween({ name: before?.name ?? null, note: before?.note ?? null }, { name, note: saved.note });
  audit({ subject: name, detail: { created: !before, changes: { ...naming, ...termChanges(old, terms) } } });
  // A pile that was not installed here has its warranties worked out from the terms.
  hint('pileTimeline');
  return saved;
}

export async function deleteClients(change: Change, ids: number[]): Promise<void> {
  refuseFirms(change.actor);
  refuseLimited(change.actor, FOR_EVERY_DEPARTMENT);
  for (const id of new Set(ids)) {
    const { name } = found(await findRecord(change.tx, 'clients', id));
    await deleteRecord(change, 'clients', { id, name, subject: name }, USES);
  }
}
