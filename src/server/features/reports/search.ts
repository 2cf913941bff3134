import type { Expression, SqlBool } from 'kysely';
import { sql } from 'kysely';
import { type Access, mayCall } from '../../../contract/kernel/access';
import { Iccid } from '../../../contract/kernel/formats';
import type { Suggestion } from '../../../contract/reports/search';
import type { Actor } from '../../kernel/actor';
import type { Page } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import { among, anyOf, contains, sameText } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { endsAsReadOut } from '../../platform/db/read-out';
import { finds } from '../../platform/db/search';
import { maskPhone } from '../../platform/phones';
import { visibleFirms } from '../firms/queries';
import { visibleOrders } from '../orders/queries';
import { otherSpellingsOf } from '../owners/card-spellings';
import { visibleCards } from '../owners/cards';
import { visibleCars } from '../owners/cars';
import { ownerMatches, visibleOwners } from '../owners/queries';
import { hasSim } from '../piles/device';
import { visiblePiles } from '../piles/find';
import { visibleDevices } from '../stock/queries';
import { visibleWorkOrders } from '../work-orders/queries';

const PER_KIND = 5;

type Finder = (db: Db, actor: Actor, keyword: string) => Promise<Suggestion[]>;

const findPiles: Finder = async (db, actor, keyword) => {
  const piles = await visiblePiles(db, actor)
    .select((eb) => eb.selectFrom('owners').select('name').whereRef('owners.id', '=', 'piles.ownerId').as('ownerName'))
    .where(finds(db, 'piles', ['code', 'name'], keyword))
    .orderBy(sameText('piles.code', keyword), 'desc')
    .orderBy('piles.code')
    .limit(PER_KIND)
    .execute();
  return piles.map(({ id, code, name, ownerName }) => ({
    kind: 'pile',
    value: code,
    detail: [name, ownerName].filter(Boolean).join(' · '),
    url: `#/charging/piles/${id}`,
  }));
};

const findOwners: Finder = async (db, actor, keyword) => {
  const owners = await visibleOwners(db, actor)
    .where(ownerMatches(db, keyword))
    .orderBy('id', 'desc')
    .limit(PER_KIND)
    .execute();
  return owners.map(({ id, name, phone }) => ({
    kind: 'owner',
    value: name,
    detail: maskPhone(phone),
    url: `#/charging/owners/${id}`,
  }));
};

/** A number on the pile's label or its SIM, as it is read out. */
const findPilesByLabel: Finder = async (db, actor, keyword) => {
  const labelled = (column: 'code' | 'serialNumber' | 'iccid', matches: Expression<SqlBool>) =>
    visiblePiles(db, actor)
      .clearSelect()
      .select(['id', 'code', sql<string>`${sql.ref(column)}`.as('label')])
      .where(matches)
      .limit(PER_KIND)
      .execute();
  const iccid = Iccid.safeParse(keyword).data;
  const piles = [
    ...(await labelled('code', endsAsReadOut(db, 'piles.code', keyword))),
    ...(await labelled('serialNumber', endsAsReadOut(db, 'piles.serialNumber', keyword))),
    ...(await labelled('iccid', iccid ? hasSim(iccid) : endsAsReadOut(db, 'piles.iccid', keyword))),
  ];
  return piles.map(({ id, code, label }) => ({
    kind: 'pile',
    value: code,
    detail: label === code ? '' : label,
    url: `#/charging/piles/${id}`,
  }));
};

/** A car or a card leads to its owner, whose page has the rest. */
const findCars: Finder = async (db, actor, keyword) => {
  const cars = await visibleCars(db, actor)
    .where(anyOf(endsAsReadOut(db, 'cars.plate', keyword), endsAsReadOut(db, 'cars.vin', keyword)))
    .limit(PER_KIND)
    .execute();
  return cars.map(({ plate, vin, ownerId, ownerName }) => ({
    kind: 'car',
    value: plate ?? vin,
    detail: [ownerName, plate && vin].filter(Boolean).join(' · '),
    url: `#/charging/owners/${ownerId}`,
  }));
};

const findCards: Finder = async (db, actor, keyword) => {
  const cards = await visibleCards(db, actor)
    .where(
      anyOf(
        endsAsReadOut(db, 'cards.tag', keyword),
        among('cards.tag', [keyword, ...otherSpellingsOf(keyword.toUpperCase())]),
      ),
    )
    .limit(PER_KIND)
    .execute();
  return cards.map(({ tag, ownerId, ownerName }) => ({
    kind: 'card',
    value: tag,
    detail: ownerName,
    url: `#/charging/owners/${ownerId}`,
  }));
};

const findOrders: Finder = async (db, actor, keyword) => {
  const number = /^#?(\d{1,12})$/.exec(keyword)?.[1];
  const orders = number ? await visibleOrders(db, actor).where('id', '=', Number(number)).execute() : [];
  return orders.map(({ id, pileCode, day }) => ({
    kind: 'order',
    value: `#${id}`,
    detail: `${pileCode} · ${day}`,
    url: `#/charging/orders/${id}`,
  }));
};

const findWorkOrders: Finder = async (db, actor, keyword) => {
  const number = /^(?:#|工单号?)? ?(\d{1,9})$/.exec(keyword)?.[1];
  const all = db.selectFrom('workOrders').select('id');
  const cars = db
    .selectFrom('cars')
    .select('id')
    .where(endsAsReadOut(db, 'cars.vin', keyword));
  const ids = all
    .where(endsAsReadOut(db, 'workOrders.orderCode', keyword))
    .union(all.where('carId', 'in', cars))
    .union(all.where('id', '=', Number(number ?? 0)));
  const orders = await visibleWorkOrders(db, actor)
    .where('workOrders.id', 'in', ids)
    .orderBy('workOrders.id', 'desc')
    .limit(PER_KIND)
    .execute();
  return orders.map(({ id, orderCode, clientName, ownerName }) => ({
    kind: 'workOrder',
    value: orderCode ?? `#${id}`,
    detail: [clientName, ownerName].filter(Boolean).join(' · '),
    url: `#/service/workOrders/${id}`,
  }));
};

/** An installed device is found as its pile. */
const findDevices: Finder = async (db, actor, keyword) => {
  const devices = await visibleDevices(db, actor)
    .where('state', '!=', 'installed')
    .where(anyOf(endsAsReadOut(db, 'devices.code', keyword), endsAsReadOut(db, 'devices.serialNumber', keyword)))
    .limit(PER_KIND)
    .execute();
  return devices.map(({ code, model, firmName }) => ({
    kind: 'device',
    value: code,
    detail: [model, firmName].filter(Boolean).join(' · '),
    url: `#/service/stock?${new URLSearchParams({ code })}`,
  }));
};

const findFirms: Finder = async (db, actor, keyword) => {
  const firms = await visibleFirms(db, actor).where(contains('departments.name', keyword)).limit(PER_KIND).execute();
  return firms.map(({ id, name }) => ({ kind: 'firm', value: name, detail: '', url: `#/service/firms/${id}` }));
};

const FINDERS: [Access, Finder][] = [
  ['read:pile', findPiles],
  ['read:pile', findPilesByLabel],
  ['read:owner', findOwners],
  ['read:owner', findCars],
  ['read:owner', findCards],
  ['read:order', findOrders],
  ['read:workOrder', findWorkOrders],
  ['read:stock', findDevices],
  ['read:firm', findFirms],
];

export async function search({ db, actor }: View, typed: string | undefined): Promise<Page<Suggestion>> {
  const keyword = typed?.normalize('NFKC');
  const allowed = FINDERS.filter(([access]) => mayCall(actor, access));
  const all = keyword ? (await Promise.all(allowed.map(([, find]) => find(db, actor, keyword)))).flat() : [];
  const list = all.filter(
    (each, index) => index === all.findIndex(({ url, value }) => url === each.url && value === each.value),
  );
  return { list, total: list.length };
}
