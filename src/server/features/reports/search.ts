import { type Access, mayCall } from '../../../contract/kernel/access';
import type { Suggestion } from '../../../contract/reports/search';
import type { Actor } from '../../kernel/actor';
import type { Page } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import { contains, sameText } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { finds } from '../../platform/db/search';
import { maskPhone } from '../../platform/phones';
import { visibleFirms } from '../firms/queries';
import { visibleOrders } from '../orders/queries';
import { ownerMatches, visibleOwners } from '../owners/queries';
import { visiblePiles } from '../piles/find';
import { deviceMatches, visibleDevices } from '../stock/queries';
import { workOrderNumbered } from '../work-orders/filters';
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
  const orders = await visibleWorkOrders(db, actor)
    .where(workOrderNumbered(keyword))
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
    .where(deviceMatches(keyword))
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
  ['read:owner', findOwners],
  ['read:order', findOrders],
  ['read:workOrder', findWorkOrders],
  ['read:stock', findDevices],
  ['read:firm', findFirms],
];

export async function search({ db, actor }: View, typed: string | undefined): Promise<Page<Suggestion>> {
  const keyword = typed?.normalize('NFKC');
  const allowed = FINDERS.filter(([access]) => mayCall(actor, access));
  const list = keyword ? (await Promise.all(allowed.map(([, find]) => find(db, actor, keyword)))).flat() : [];
  return { list, total: list.length };
}
