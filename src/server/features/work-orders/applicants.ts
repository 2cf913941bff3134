import { sql } from 'kysely';
import { hasCheckDigit } from '../../../contract/kernel/formats';
import type { Text } from '../../../contract/kernel/text';
import type { Application } from '../../../contract/work-orders/applications';
import type { Actor } from '../../kernel/actor';
import { maySee } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { bit } from '../../platform/db/columns';
import type { Db, Row } from '../../platform/db/database';
import { findOrAddCar } from '../owners/cars';
import { addOwner, updateOwner } from '../owners/edit';

// Whose application it is. One person stays one owner, whichever client or department they come through.

type Owner = Row<'owners'>;

export interface FieldNote {
  field: string;
  text: Text;
}

const sameName = (a: string, b: string): boolean => {
  const plain = (name: string): string => name.normalize('NFKC').replace(/\s/g, '').toLowerCase();
  return plain(a) === plain(b);
};

const NOTES = {
  otherName: {
    field: 'contactName',
    text: {
      zh: '此手机号已登记为另一个姓名的车主，已归到其名下；现场联系人按此行填写',
      en: 'An owner with another name has this phone, and gets the application. The site contact is as sent',
    },
  },
  otherPhone: {
    field: 'phone',
    text: {
      zh: '这辆车的车主登记的是另一个手机号，已归到其名下；现场联系电话按此行填写',
      en: "This car's owner has another phone, and gets the application. The site's phone is as sent",
    },
  },
  resold: {
    field: 'vin',
    text: {
      zh: '这辆车曾登记在姓名和手机号都不同的车主名下，已按二手车另行登记',
      en: 'This car is on record for someone with another name and phone, so it is taken as resold',
    },
  },
} satisfies Record<string, FieldNote>;

/**
 * The known owner with this phone or, under the same name, with this car.
 * One whom the actor cannot see, or who is another client's, must match by name too,
 * or a phone alone would tell who has it.
 */
export async function knownApplicant(
  db: Db,
  { actor, clientId }: { actor: Actor; clientId: number },
  { contactName, phone, vin }: Application,
): Promise<{ owner: Owner | undefined; notes: FieldNote[] }> {
  const owners = db.selectFrom('owners').selectAll().orderBy('id');
  const onPhone = await owners.where('phone', '=', phone).execute();
  const withCar = await owners
    .where('id', 'in', db.selectFrom('cars').select('ownerId').where('vin', '=', vin))
    .execute();
  const isNamed = ({ name }: Owner): boolean => sameName(name, contactName);
  const isSeen = (owner: Owner): boolean =>
    maySee(actor, owner.departmentId, owner.clientId) && (owner.clientId ?? clientId) === clientId;

  const exact = withCar.find((owner) => isNamed(owner) && owner.phone === phone) ?? onPhone.find(isNamed);
  if (exact) return { owner: exact, notes: [] };
  const byPhone = withCar.find((owner) => isSeen(owner) && owner.phone === phone) ?? onPhone.find(isSeen);
  if (byPhone) return { owner: byPhone, notes: [NOTES.otherName] };
  const byCar = withCar.find(isNamed);
  if (byCar) return { owner: byCar, notes: [NOTES.otherPhone] };
  return { owner: undefined, notes: withCar.some(isSeen) ? [NOTES.resold] : [] };
}

/** Whether nothing but this car, and this work order if one is given, hangs from an owner. */
export async function hasNothingElse(db: Db, ownerId: number, vin: string, workOrderId = 0): Promise<boolean> {
  const { rows } = await sql`
    select 1 from ownerships where "ownerId" = ${ownerId}
    union all select 1 from cards where "ownerId" = ${ownerId}
    union all select 1 from cars where "ownerId" = ${ownerId} and vin != ${vin}
    union all select 1 from "workOrders" where "ownerId" = ${ownerId} and stage != 'cancelled' and id != ${workOrderId}
    limit 1`.execute(db);
  return !rows.length;
}

/** Adds the owner and the car as need be. A known owner becomes the client's only if that shows it nothing of another's. */
export async function storeApplicant(
  change: Change,
  known: Owner | undefined,
  { contactName: name, phone, vin, carModel }: Application,
  place: { clientId: number; departmentId: number | null },
): Promise<{ ownerId: number; carId: number }> {
  const owner = known ?? (await addOwner(change, { name, phone, ...place }));
  if (
    owner.clientId !== place.clientId &&
    maySee(change.actor, owner.departmentId, owner.clientId) &&
    (await hasNothingElse(change.tx, owner.id, vin))
  )
    await updateOwner(change, owner, { clientId: place.clientId });
  const skipVinCheck = bit(!hasCheckDigit(vin));
  const car = await findOrAddCar(change, { ownerId: owner.id, vin, model: carModel, skipVinCheck });
  return { ownerId: owner.id, carId: car.id };
}
