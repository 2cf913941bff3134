import { sql } from 'kysely';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import { hasCheckDigit } from '../../../contract/kernel/formats';
import type { Language } from '../../../contract/kernel/text';
import type * as api from '../../../contract/work-orders/applications';
import { Application } from '../../../contract/work-orders/applications';
import type { Actor } from '../../kernel/actor';
import { refuseFirms } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { unlessMasked, withoutIdNumbers } from '../../kernel/masking';
import { findRecord } from '../../kernel/records';
import { fieldRefusal, found } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import { allOf, equals, hasValue } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { departmentFor } from '../accounts/departments/department-for';
import { clientFor } from '../clients/client-for';
import { serves } from '../firms/queries';
import { updateCar } from '../owners/cars';
import { updateOwner } from '../owners/edit';
import { checkDivision } from '../regions/divisions';
import type { FieldNote } from './applicants';
import { hasNothingElse, knownApplicant, storeApplicant } from './applicants';
import { visibleWorkOrders } from './queries';
import { addWorkOrder, amend, workOrderWithCode } from './store';

type WorkOrder = Row<'workOrders'>;

export interface Sender {
  actor: Actor;
  clientId: number;
  /** The managing department of a new one. */
  departmentId: number | null;
}

/** What an application would do. Planning writes nothing, so an import's preview shows just what the import does. */
export interface ApplicationPlan {
  outcome: 'added' | 'updated' | 'unchanged';
  notes: FieldNote[];
  /** Resolves to the work order's id. */
  store(change: Change): Promise<number>;
}

const ENDED: FieldNote = {
  field: '',
  text: { zh: '此订单的工单已经结束，改动没有保存', en: "This order's work has ended, so the changes are not stored" },
};

const SURVEYED: FieldNote = {
  field: 'address',
  text: {
    zh: '原地址已经勘测，新地址没有保存。请在工单上修改，或取消后用新的订单号报装',
    en: 'The old site has been surveyed, so the new one is not stored. Edit the work order, or cancel it and apply under a new number',
  },
};

const OUT_OF_TERRITORY: FieldNote = {
  field: 'regionCode',
  text: {
    zh: '新地址不在已派安装商的服务区域内，请改派',
    en: 'The new site is outside the territory of its firm. Reassign the work order',
  },
};

/** The client whose applications an actor sends. */
export async function sendingClient(db: Db, actor: Actor, chosen: number | undefined): Promise<number> {
  refuseFirms(actor);
  const clientId = await clientFor(db, actor, chosen);
  if (clientId === null) throw fieldRefusal('clientId', 'required', { zh: '请选择车企', en: 'Choose the client' });
  return clientId;
}

async function checkCarIsFree(db: Db, actor: Actor, vin: string, ownId = 0): Promise<void> {
  const open = await db
    .selectFrom('workOrders')
    .select('id')
    .where('carId', 'in', db.selectFrom('cars').select('id').where('vin', '=', vin))
    .where(allOf(equals('kind', 'install'), hasValue('endedAtMs', false), sql`id != ${ownId}`))
    .executeTakeFirst();
  if (!open) return;
  const number = (await visibleWorkOrders(db, actor).where('workOrders.id', '=', open.id).executeTakeFirst())
    ? ` ${open.id}`
    : '';
  const text = { zh: `这辆车已有未结束的安装工单${number}`, en: `This car has the open installation${number} already` };
  throw fieldRefusal('vin', 'workOrderOpen', text, 409);
}

/** The columns that an application fills. Undefined where it says nothing. */
function columnsOf({
  contactName,
  phone,
  regionCode,
  address,
  deviceModel,
  dealer,
  description,
}: Partial<Application>) {
  return { contactName, phone, regionCode, address, deviceModel, dealer, description };
}

async function planNew(db: Db, sender: Sender, sent: Application): Promise<ApplicationPlan> {
  const { actor, ...place } = sender;
  await checkCarIsFree(db, actor, sent.vin);
  const { owner, notes } = await knownApplicant(db, sender, sent);
  async function store(change: Change): Promise<number> {
    const applicant = await storeApplicant(change, owner, sent, place);
    const values = {
      ...columnsOf(sent),
      ...applicant,
      ...place,
      orderCode: sent.orderCode,
      application: JSON.stringify(sent),
    };
    return (await addWorkOrder(change, { ...values, kind: 'install' })).id;
  }
  return { outcome: 'added', notes, store };
}

/** What the client sent last. For a work order that was typed in here, that is the work order itself. */
async function lastSent(db: Db, order: WorkOrder): Promise<Partial<Application>> {
  if (order.application) return JSON.parse(order.application);
  const car = await findRecord(db, 'cars', order.carId ?? 0);
  const stored = Object.entries({ ...order, vin: car?.vin, carModel: car?.model });
  return Object.fromEntries(stored.filter(([name, value]) => value && name in Application.shape));
}

/** A corrected name, phone or VIN mends the owner and the car that this application made, or else finds the right ones. */
async function planApplicant(
  db: Db,
  sender: Sender,
  order: WorkOrder,
  sent: Application,
  changed: Partial<Application>,
) {
  const [owner, car] = [
    await findRecord(db, 'owners', order.ownerId ?? 0),
    await findRecord(db, 'cars', order.carId ?? 0),
  ];
  const known = await knownApplicant(db, sender, sent);
  const isOwn = owner?.clientId === sender.clientId && (known.owner ?? owner).id === owner.id;
  if (!isOwn || !car || !(await hasNothingElse(db, owner.id, car.vin, order.id)))
    return {
      notes: known.notes,
      store: (change: Change) =>
        storeApplicant(change, known.owner, sent, {
          clientId: sender.clientId,
          departmentId: order.managingDepartmentId,
        }),
    };
  async function store(change: Change): Promise<{ ownerId: number; carId: number }> {
    const [ownRecord, ownCar] = [found(owner), found(car)];
    await updateOwner(change, ownRecord, {
      name: changed.contactName ?? ownRecord.name,
      phone: changed.phone ?? ownRecord.phone,
    });
    const vin = changed.vin ?? ownCar.vin;
    await updateCar(change, ownCar, {
      vin,
      model: changed.carModel,
      skipVinCheck: bit(!hasCheckDigit(vin)),
    });
    return { ownerId: ownRecord.id, carId: ownCar.id };
  }
  return { notes: [], store };
}

/** What a new site means for work that is under way. After the survey, the old one is kept. */
async function planSite(
  db: Db,
  order: WorkOrder,
  last: Partial<Application>,
  given: Application,
): Promise<{ sent: Application; notes: FieldNote[] }> {
  const { regionCode = given.regionCode, address = given.address } = last;
  if (order.endedAtMs !== null || (regionCode === given.regionCode && address === given.address))
    return { sent: given, notes: [] };
  if (order.surveyedCm !== null) return { sent: { ...given, regionCode, address }, notes: [SURVEYED] };
  const firm = await findRecord(db, 'firms', order.firmId ?? 0);
  const hasLeft = firm && regionCode !== given.regionCode && !serves(firm, given.regionCode);
  return { sent: given, notes: hasLeft ? [OUT_OF_TERRITORY] : [] };
}

async function planKnown(db: Db, sender: Sender, given: Application, order: WorkOrder): Promise<ApplicationPlan> {
  if (!(await visibleWorkOrders(db, sender.actor).where('workOrders.id', '=', order.id).executeTakeFirst()))
    throw fieldRefusal(
      'orderCode',
      'codeTaken',
      { zh: '此订单号由其他部门管理', en: 'Another department manages this order' },
      409,
    );
  const last = await lastSent(db, order);
  const { sent, notes } = await planSite(db, order, last, given);
  const differs = ([name, value]: [string, unknown]): boolean =>
    name !== 'orderCode' && !!value && value !== last[name as keyof Application];
  const changed: Partial<Application> = Object.fromEntries(Object.entries(sent).filter(differs));
  const isChanged = Object.keys(changed).length > 0;
  if (!isChanged || order.endedAtMs !== null)
    return { outcome: 'unchanged', notes: isChanged ? [ENDED] : notes, store: async () => order.id };

  if (changed.vin) await checkCarIsFree(db, sender.actor, changed.vin, order.id);
  const namesAnew = changed.contactName || changed.phone || changed.vin || changed.carModel;
  const applicant = namesAnew ? await planApplicant(db, sender, order, sent, changed) : undefined;
  async function store(change: Change): Promise<number> {
    const application = JSON.stringify({ ...last, ...sent });
    const values = { ...columnsOf(changed), ...(await applicant?.store(change)), application };
    const said = ['车企更新了订单 (the client sent changes)', ...notes.map(({ text }) => `${text.zh} (${text.en})`)];
    await amend(change, order, 'editSite', { values, note: said.join('\n') });
    return order.id;
  }
  return { outcome: 'updated', notes: [...notes, ...(applicant?.notes ?? [])], store };
}

export async function planApplication(db: Db, sender: Sender, given: Application): Promise<ApplicationPlan> {
  checkDivision(given.regionCode);
  unlessMasked('address', given.address, null);
  const filled = Object.entries(given).flatMap(([name, value]) =>
    value ? [[name, name === 'orderCode' ? value : withoutIdNumbers(value)]] : [],
  );
  const sent: Application = Object.fromEntries(filled);
  const order = await workOrderWithCode(db, sender.clientId, sent.orderCode);
  return order ? planKnown(db, sender, sent, order) : planNew(db, sender, sent);
}

export async function sendApplication(
  change: Change,
  input: Given<typeof api.sendApplication>,
  language: Language,
): Promise<OutputOf<typeof api.sendApplication>> {
  const { tx, actor } = change;
  const { clientId: chosen, managingDepartmentId, skipVinCheck: _, ...application } = input;
  const clientId = await sendingClient(tx, actor, chosen);
  const departmentId = await departmentFor(tx, actor, managingDepartmentId, undefined);
  const { outcome, notes, store } = await planApplication(tx, { actor, clientId, departmentId }, application);
  return { id: await store(change), outcome, notes: notes.map(({ text }) => text[language]) };
}
