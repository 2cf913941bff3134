import { ALARM_CAUSES, type AlarmCause } from '../../../contract/alarms/faults';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Language } from '../../../contract/kernel/text';
import type { editSite, openInstallation, openMove, openRepair } from '../../../contract/work-orders/work-order-steps';
import type { Cover } from '../../../contract/work-orders/work-steps';
import { demand } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { isMasked, maskAddress, maskPhone, unmaskPhonesIn, withoutIdNumbers } from '../../kernel/masking';
import { findInScope, findRecord, saveRecord, staleEdit } from '../../kernel/records';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import type { Db, Row } from '../../platform/db/database';
import { departmentFor } from '../accounts/departments/department-for';
import { checkInService, chosenOwner, namedPile } from '../piles/find';
import { isDivision } from '../regions/divisions';
import { addWorkOrder, amend, findOpen } from './store';
import { coveredUntil } from './warranties';

type Contact = { contactName?: string | null | undefined; phone?: string | null | undefined };
type Opened = Promise<{ id: number }>;

/** These point at the cable, the earthing or the supply, not at the device. */
const WORKS_CAUSES: AlarmCause[] = ['leakage', 'overVoltage', 'underVoltage'];

function checkSite({ regionCode, address }: { regionCode?: string | undefined; address?: string | undefined }): void {
  if (regionCode && !isDivision(regionCode)) {
    throw fieldRefusal('regionCode', 'unknownRegion', {
      zh: '没有这个行政区划代码',
      en: 'There is no such division code',
    });
  }
  if (isMasked(address))
    throw fieldRefusal('address', 'masked', { zh: '请输入完整的地址', en: 'Enter the whole address' });
}

async function contactFor(db: Db, ownerId: number | null, { contactName, phone }: Contact): Promise<Contact> {
  const owner = ownerId === null ? undefined : await findRecord(db, 'owners', ownerId);
  return { contactName: contactName ?? owner?.name, phone: phone ?? (owner?.phone || null) };
}

async function addApplicant(work: Change, { contactName: name, phone }: Contact): Promise<Row<'owners'>> {
  const missing = { zh: '未选择车主时必须填写', en: 'Needed when no owner is chosen' };
  if (!name) throw fieldRefusal('contactName', 'required', missing);
  if (!phone) throw fieldRefusal('phone', 'required', missing);
  demand(work.actor, 'write:owner');
  const departmentId = await departmentFor(work.tx, work.actor, undefined, undefined);
  return saveRecord(work, 'owners', { before: undefined }, { name, phone, departmentId });
}

export async function applyForInstallation(work: Change, input: Given<typeof openInstallation>): Opened {
  const { tx, actor } = work;
  const { ownerId: chosenId, vin, plate, skipVinCheck, hasConsent, ...site } = input;
  checkSite(site);
  const owner = chosenId ? await chosenOwner(tx, actor, 'ownerId', chosenId) : await addApplicant(work, site);
  const ownerId = owner.id;

  const cars = tx.selectFrom('cars').selectAll().where('ownerId', '=', ownerId);
  const known = await cars.where('vin', '=', vin).executeTakeFirst();
  const car =
    known ??
    (await saveRecord(work, 'cars', { before: undefined }, { ownerId, vin, plate, skipVinCheck: bit(skipVinCheck) }));
  if (plate && !car.plate) await saveRecord(work, 'cars', { before: car }, { ownerId, vin, plate });

  return addWorkOrder(work, {
    ...site,
    ...(await contactFor(tx, ownerId, site)),
    kind: 'install',
    ownerId,
    carId: car.id,
    hasConsent: bit(hasConsent),
    departmentId: owner.departmentId,
  });
}

export async function applyForMove(work: Change, { pileCode, hasConsent, ...site }: Given<typeof openMove>): Opened {
  const { tx, actor } = work;
  checkSite(site);
  const pile = await namedPile(tx, actor, 'pileCode', pileCode);
  checkInService(pile);
  const open = tx.selectFrom('workOrders').select('id').where('pileId', '=', pile.id).where('endedAtMs', 'is', null);
  const other = await open.where('kind', '!=', 'repair').executeTakeFirst();
  if (other) {
    const text = { zh: `此桩的工单 ${other.id} 还没有结束`, en: `Work order ${other.id} is still open for this pile` };
    throw fieldRefusal('pileCode', 'workOrderOpen', text, 409);
  }
  const { id: pileId, ownerId, departmentId } = pile;
  const contact = await contactFor(tx, ownerId, site);
  return addWorkOrder(work, {
    ...site,
    ...contact,
    kind: 'move',
    pileId,
    ownerId,
    departmentId,
    hasConsent: bit(hasConsent),
  });
}

async function addRepair(
  work: Change,
  pile: Row<'piles'>,
  report: Contact & { cover: Cover; description: string; alarmId?: number },
): Opened {
  checkInService(pile);
  const { id: pileId, ownerId, departmentId, regionCode, address } = pile;
  return addWorkOrder(work, {
    ...report,
    ...(await contactFor(work.tx, ownerId, report)),
    kind: 'repair',
    pileId,
    ownerId,
    departmentId,
    regionCode,
    address,
    coveredUntil: await coveredUntil(work.tx, work.zone, pile, report.cover, work.atMs),
  });
}

export async function reportFault(work: Change, { pileCode, ...report }: Given<typeof openRepair>): Opened {
  return addRepair(work, await namedPile(work.tx, work.actor, 'pileCode', pileCode), report);
}

export async function repairForAlarm(work: Change, alarmId: number, language: Language): Opened {
  const { tx, actor } = work;
  demand(actor, 'read:alarm');
  const alarm = found(await tx.selectFrom('alarms').selectAll().where('id', '=', alarmId).executeTakeFirst());
  const pile = found(await findInScope(tx, actor, 'piles', alarm.pileId));
  const open = tx.selectFrom('workOrders').select('id').where('alarmId', '=', alarmId).where('endedAtMs', 'is', null);
  const earlier = await open.executeTakeFirst();
  if (earlier) return earlier;

  const description = [ALARM_CAUSES[alarm.cause].name[language], alarm.detail].filter(Boolean).join(' · ');
  return addRepair(work, pile, {
    alarmId,
    description,
    cover: WORKS_CAUSES.includes(alarm.cause) ? 'works' : 'device',
  });
}

export async function correctSite(work: Change, input: Given<typeof editSite>): Promise<null> {
  const { id, version, hasConsent, description, ...site } = input;
  const order = await findOpen(work, id);
  if (version !== undefined && version !== order.version) throw staleEdit();

  const phone = order.phone && site.phone === maskPhone(order.phone) ? undefined : site.phone;
  const address = order.address && site.address === maskAddress(order.address) ? undefined : site.address;
  if (isMasked(phone))
    throw fieldRefusal('phone', 'masked', { zh: '请输入完整的手机号', en: 'Enter the whole phone number' });
  checkSite({ ...site, address });
  if (description === null && order.kind === 'repair') {
    throw new Refusal(400, 'required', { zh: '维修工单须有故障描述', en: 'A repair needs a description of the fault' });
  }
  const typed = description && withoutIdNumbers(unmaskPhonesIn(description, order.description ?? ''));
  const values = { ...site, phone, address, description: typed, hasConsent: bit(hasConsent) };
  await amend(work, order, 'editSite', { values });
  return null;
}
