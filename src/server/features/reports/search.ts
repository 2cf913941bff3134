import { type Access, mayCall } from '../../../contract/kernel/access';
import { type Suggestion, search } from '../../../contract/reports/search';
import { type Route, route } from '../../http/route';
import { maskPhone } from '../../kernel/masking';
import { sameText } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { finds } from '../../platform/db/search';
import type { Caller } from '../accounts/rights';
import { visibleOrders } from '../orders/queries';
import { ownerMatches, visibleOwners } from '../owners/queries';
import { visiblePiles } from '../piles/queries';

const PER_KIND = 5;

type Finder = (db: Db, caller: Caller, keyword: string) => Promise<Suggestion[]>;

const findPiles: Finder = async (db, caller, keyword) => {
  const piles = await visiblePiles(db, caller)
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

const findOwners: Finder = async (db, caller, keyword) => {
  const owners = await visibleOwners(db, caller)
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

const findOrders: Finder = async (db, caller, keyword) => {
  const number = /^#?(\d{1,12})$/.exec(keyword)?.[1];
  const orders = number ? await visibleOrders(db, caller).where('id', '=', Number(number)).execute() : [];
  return orders.map(({ id, pileCode, day }) => ({
    kind: 'order',
    value: `#${id}`,
    detail: `${pileCode} · ${day}`,
    url: `#/charging/orders/${id}`,
  }));
};

const FINDERS: [Access, Finder][] = [
  ['read:pile', findPiles],
  ['read:owner', findOwners],
  ['read:order', findOrders],
];

export const searchRoutes: Route[] = [
  route(search, async ({ db }, { input, caller }) => {
    const keyword = input.keyword?.normalize('NFKC');
    const allowed = FINDERS.filter(([access]) => mayCall(caller, access));
    const list = keyword ? (await Promise.all(allowed.map(([, find]) => find(db, caller, keyword)))).flat() : [];
    return { list, total: list.length };
  }),
];
