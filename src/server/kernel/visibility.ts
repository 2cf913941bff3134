import type { Expression, SqlBool } from 'kysely';
import { sql } from 'kysely';
import type { PlaceFilter } from '../../contract/kernel/paging';
import { allOf, among, anyOf, equals } from '../platform/db/conditions';
import type { Actor } from './actor';

// Which records an actor may see: one rule for each kind, as a condition on its table. What hangs from a record
// (a pile's alarms, an owner's cards) joins that table and goes by its rule. An actor that no rule admits sees nothing.

type Rule = (actor: Actor) => Expression<SqlBool>;

function byDepartment(column: string): Rule {
  return ({ scope }) => (scope === 'everything' ? allOf() : among(column, scope));
}

function byClient(column: string): Rule {
  return ({ clientId }) => allOf(equals(column, clientId ?? undefined));
}

function byPlace(table: string): Rule {
  return (actor) => allOf(byDepartment(`${table}.departmentId`)(actor), byClient(`${table}.clientId`)(actor));
}

/** Firms and stock serve every department. A firm's own people see only their own. */
function byFirm(column: string): Rule {
  return ({ scope, firmId }) =>
    scope !== 'everything' && !scope.length ? sql`false` : allOf(equals(column, firmId ?? undefined));
}

/** An owner goes by whose a record is, and everyone else by `rule`. */
function orOwn(rule: Rule, isTheirs: (ownerId: number) => Expression<SqlBool>): Rule {
  return (actor) => (actor.kind === 'owner' ? isTheirs(actor.ownerId) : rule(actor));
}

const notForClients: Rule = ({ clientId }) => (clientId === null ? allOf() : sql`false`);

export const mayRead = {
  departments: (actor) => allOf(notForClients(actor), byDepartment('departments.id')(actor)),
  // Names of clients are on the records of every department.
  clients: (actor) =>
    actor.scope !== 'everything' && !actor.scope.length ? sql`false` : byClient('clients.id')(actor),
  firms: (actor) => allOf(notForClients(actor), byFirm('firms.id')(actor)),
  devices: (actor) => allOf(byFirm('devices.firmId')(actor), byClient('devices.clientId')(actor)),
  owners: orOwn(byPlace('owners'), (id) => sql`owners.id = ${id}`),
  /** Besides their owner's rule: a client does not see the car that its customer bought from another. */
  cars: ({ clientId }) =>
    clientId === null
      ? allOf()
      : sql`coalesce((select min(case when "clientId" = ${clientId} then 0 else 1 end) from "workOrders" where "carId" = cars.id and "clientId" is not null), 0) = 0`,
  piles: orOwn(byPlace('piles'), (id) => sql`piles."ownerId" = ${id}`),
  /** An order keeps who they were at its start, so a buyer sees none of the seller's, and a guest only their own. */
  orders: orOwn(
    byPlace('orders'),
    (id) =>
      sql`(orders."ownerId" = ${id} or orders."driverId" = ${id} or (orders."payerId" = ${id} and orders."shareId" is not null))`,
  ),
  /** One supply feeds several clients' piles. */
  supplies: (actor) => allOf(notForClients(actor), byDepartment('supplies.departmentId')(actor)),
  orderCounts: byPlace('orderCounts'),
  dailyTotals: byPlace('dailyTotals'),
  onlineSamples: byPlace('onlineSamples'),
  workOrders: orOwn(
    (actor) =>
      allOf(
        anyOf(byDepartment('workOrders.departmentId')(actor), byDepartment('workOrders.managingDepartmentId')(actor)),
        byClient('workOrders.clientId')(actor),
      ),
    (id) => sql`"workOrders"."ownerId" = ${id}`,
  ),
} satisfies Record<string, Rule>;

/** The column holds this department, or one below it. */
export function underDepartment(column: string, id: number): Expression<SqlBool> {
  return sql`${sql.ref(column)} in (
    with recursive below (id) as (
      select id from departments where id = ${id}
      union all select departments.id from departments join below on departments."parentId" = below.id
    ) select id from below)`;
}

/** A list's filters by client and by department. */
export function placeFilters(table: string, { clientId, departmentId }: PlaceFilter): Expression<SqlBool> {
  return allOf(
    equals(`${table}.clientId`, clientId),
    departmentId && underDepartment(`${table}.departmentId`, departmentId),
  );
}
