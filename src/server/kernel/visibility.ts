import type { Expression, SqlBool } from 'kysely';
import { allOf, among } from '../platform/db/conditions';
import type { Actor } from './actor';

// Which records an actor may see: one rule for each kind, as a condition on its table. What hangs from a record
// (a pile's alarms, an owner's cards) joins that table and goes by its rule. An actor that no rule admits sees nothing.

type Rule = (actor: Actor) => Expression<SqlBool>;

function byDepartment(column: string): Rule {
  return ({ scope }) => (scope === 'everything' ? allOf() : among(column, scope));
}

export const mayRead = {
  departments: byDepartment('departments.id'),
  owners: byDepartment('owners.departmentId'),
  piles: byDepartment('piles.departmentId'),
  orders: byDepartment('orders.departmentId'),
  orderCounts: byDepartment('orderCounts.departmentId'),
  dailyTotals: byDepartment('dailyTotals.departmentId'),
  workOrders: byDepartment('workOrders.departmentId'),
};
