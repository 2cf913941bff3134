import { ALARM_CAUSES, type AlarmCause } from '../../../contract/alarms/faults';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Language } from '../../../contract/kernel/text';
import type * as api from '../../../contract/work-orders/work-order-steps';
import type { Cover } from '../../../contract/work-orders/work-steps';
import { demand } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { unlessMasked, withoutIdNumbers } from '../../kernel/masking';
import { findRecord, staleEdit, withStoredPhones } from '../../kernel/records';
import { fieldRefusal, found, Refusal, required } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import type { Db, Row } from '../../platform/db/database';
import { departmentFor } from '../accounts/departments/department-for';
import { visibleAlarms } from '../alarms/queries';
import { clientFor } from '../clients/client-for';
import { findOrAddCar } from '../owners/cars';
import { addOwner } from '../owners/edit';
import { chosenOwner, ownersCalled } from '../owners/queries';
import { checkInService, namedPile, pileOf } from '../piles/find';
import { checkDivision } from '../regions/divisions';
import { visibleWorkOrders } from './queries';
import { addWorkOrder, amend, findOpen, workOrderWithCode } from './store';
import { coveredUntil } from './warranties';

type Contact = { contactName?: string | null | undefined; phone?: string | null | undefined };
type Opened = Promise<{ id: number }>;

/** These point at the cable, the earthing or the supply, not at the device. */
const WORKS_CAUSES: AlarmCause[] = ['leakage', 'overVoltage', 'underVoltage'];

function checkSite({ regionCode, address }: { regionCode?: string | undefined; address?: string | undefined }): void {
  if (regionCode) checkDivision(regionCode);
  // A new site has no stored address that a mask could stand for.
  unlessMasked('address', address, null);
}

async function contactFor(db: Db, ownerId: number | null, { contactName, phone }: Contact): Promise<Contact> {
  const owner = ownerId === null ? undefined : await findRecord(db, 'owners', ownerId);
  return { contactName: contactName ?? owner?.name, phone: phone ?? (owner?.phone || null) };
}

/** The owner with the contact's name and phone, who is added if there is none. */
async function applicant(
  change: Change,
  { contactName: name, phone }: Contact,
  clientId: number | null,
): Promise<Row<'owners'>> {
  const missing = { zh: '未选择车主时必须填写', en: 'Needed when no owner is chosen' };
  if (!name) throw fieldRefusal('contactName', 'required', missing);
  if (!phone) throw fieldRefusal('phone', 'required', missing);
  demand(change.actor, 'write:owner');
  const [known] = await ownersCalled(change.tx, change.actor, { name, phone });
  if (known) return known;
  const departmentId = await departmentFor(change.tx, change.actor, undefined, undefined);
  return addOwner(change, { name, phone, departmentId, clientId });
}

function isSameAddress(one: string, other: string): boolean {
  const plain = (address: string): string => address.normalize('NFKC').replace(/\s/g, '').toLowerCase();
  return plain(one) === plain(other);
}

function repeatRefusal(openId: number, isSameSite: boolean): Refusal {
  const text = isSameSite
    ? {
        zh: `这辆车在此地址已有未结束的安装工单 ${openId}。继续提交将更新那张工单，不会另建`,
        en: `This car has the open installation ${openId} at this address. Going on updates that one, and opens no other`,
      }
    : {
        zh: `这辆车在另一个地址已有未结束的安装工单 ${openId}。继续提交将再建一张`,
        en: `This car has the open installation ${openId} at another address. Going on opens a second one`,
      };
  return fieldRefusal('allowRepeat', 'workOrderOpen', text, 409);
}

async function checkOrderCode(
  db: Db,
  clientId: number | null,
  orderCode: string,
  ownId: number | undefined,
): Promise<void> {
  if (clientId === null) throw required('clientId');
  const other = await workOrderWithCode(db, clientId, orderCode);
  if (other && other.id !== ownId)
    throw fieldRefusal(
      'orderCode',
      'codeTaken',
      { zh: `此订单号已是工单 ${other.id}`, en: `This number is that of work order ${other.id}` },
      409,
    );
}

/** An application that repeats an open one, for the same owner, car and address, updates it. */
export async function openInstallation(change: Change, input: Given<typeof api.openInstallation>): Opened {
  const { tx, actor } = change;
  const {
    ownerId: chosenId,
    vin,
    plate,
    skipVinCheck,
    hasConsent,
    allowRepeat,
    clientId: chosenClient,
    orderCode,
    ...site
  } = input;
  checkSite(site);
  const clientId = await clientFor(tx, actor, chosenClient);
  const owner = chosenId ? await chosenOwner(tx, actor, 'ownerId', chosenId) : await applicant(change, site, clientId);
  const ownerId = owner.id;

  const car = await findOrAddCar(change, { ownerId, vin, plate, skipVinCheck: bit(skipVinCheck) });
  const values = { ...site, ...(await contactFor(tx, ownerId, site)), hasConsent: bit(hasConsent) };
  const theirs = visibleWorkOrders(tx, actor)
    .where('workOrders.ownerId', '=', ownerId)
    .where('workOrders.carId', '=', car.id);
  const open = await theirs.where('kind', '=', 'install').where('endedAtMs', 'is', null).execute();
  const repeated = open.find(
    ({ regionCode, address }) => regionCode === site.regionCode && isSameAddress(address ?? '', site.address),
  );
  if (open[0] && allowRepeat === false) throw repeatRefusal((repeated ?? open[0]).id, !!repeated);
  if (orderCode) await checkOrderCode(tx, clientId, orderCode, repeated?.id);
  if (!repeated)
    return addWorkOrder(change, {
      ...values,
      clientId,
      orderCode,
      kind: 'install',
      ownerId,
      carId: car.id,
      departmentId: owner.departmentId,
    });

  if (clientId !== null && (clientId !== repeated.clientId || (orderCode ?? repeated.orderCode) !== repeated.orderCode))
    throw fieldRefusal(
      'clientId',
      'workOrderOpen',
      {
        zh: `这辆车在此地址的工单 ${repeated.id} 属于另一家车企或另一个订单号，请先取消它`,
        en: `Work order ${repeated.id}, for this car and address, has another client or order number. Cancel it first`,
      },
      409,
    );
  const description = site.description ? withoutIdNumbers(site.description) : undefined;
  await amend(change, repeated, 'editSite', { values: { ...values, description }, note: '再次报装 (applied again)' });
  return { id: repeated.id };
}

export async function openMove(change: Change, { pileCode, hasConsent, ...site }: Given<typeof api.openMove>): Opened {
  const { tx, actor } = change;
  checkSite(site);
  const pile = await namedPile(tx, actor, 'pileCode', pileCode);
  checkInService(pile);
  const open = tx.selectFrom('workOrders').select('id').where('pileId', '=', pile.id).where('endedAtMs', 'is', null);
  const other = await open.where('kind', '!=', 'repair').executeTakeFirst();
  if (other) {
    const text = { zh: `此桩的工单 ${other.id} 还没有结束`, en: `Work order ${other.id} is still open for this pile` };
    throw fieldRefusal('pileCode', 'workOrderOpen', text, 409);
  }
  const { id: pileId, ownerId, departmentId, clientId } = pile;
  const contact = await contactFor(tx, ownerId, site);
  return addWorkOrder(change, {
    ...site,
    ...contact,
    kind: 'move',
    clientId,
    pileId,
    ownerId,
    departmentId,
    hasConsent: bit(hasConsent),
  });
}

async function addRepair(
  change: Change,
  pile: Row<'piles'>,
  report: Contact & { cover: Cover; description: string; alarmId?: number },
): Opened {
  checkInService(pile);
  const { id: pileId, ownerId, departmentId, clientId, regionCode, address } = pile;
  return addWorkOrder(change, {
    ...report,
    ...(await contactFor(change.tx, ownerId, report)),
    kind: 'repair',
    clientId,
    pileId,
    ownerId,
    departmentId,
    regionCode,
    address,
    coveredUntil: await coveredUntil(change.tx, change.zone, pile, report.cover, change.atMs),
  });
}

export async function openRepair(change: Change, { pileCode, ...report }: Given<typeof api.openRepair>): Opened {
  return addRepair(change, await namedPile(change.tx, change.actor, 'pileCode', pileCode), report);
}

export async function openRepairFromAlarm(change: Change, alarmId: number, language: Language): Opened {
  const { tx, actor } = change;
  demand(actor, 'read:alarm');
  const alarm = found(await visibleAlarms(tx, actor).where('alarms.id', '=', alarmId).executeTakeFirst());
  const pile = await pileOf(tx, alarm.pileId);
  const open = tx.selectFrom('workOrders').select('id').where('alarmId', '=', alarmId).where('endedAtMs', 'is', null);
  const earlier = await open.executeTakeFirst();
  if (earlier) return earlier;

  const description = [ALARM_CAUSES[alarm.cause].name[language], alarm.detail].filter(Boolean).join(' · ');
  return addRepair(change, pile, {
    alarmId,
    description,
    cover: WORKS_CAUSES.includes(alarm.cause) ? 'works' : 'device',
  });
}

export async function editSite(change: Change, input: Given<typeof api.editSite>): Promise<void> {
  const { id, version, hasConsent, description, ...site } = input;
  const order = await findOpen(change, id);
  if (version !== undefined && version !== order.version) throw staleEdit();

  const phone = unlessMasked('phone', site.phone, order.phone);
  if (site.regionCode) checkDivision(site.regionCode);
  const address = unlessMasked('address', site.address, order.address);
  if (description === null && order.kind === 'repair') {
    throw new Refusal(400, 'required', { zh: '维修工单须有故障描述', en: 'A repair needs a description of the fault' });
  }
  const typed = { ...site, phone, address, description: description && withoutIdNumbers(description) };
  const values = { ...withStoredPhones(typed, order), hasConsent: bit(hasConsent) };
  await amend(change, order, 'editSite', { values });
}
