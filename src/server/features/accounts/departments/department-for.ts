import type { Actor } from '../../../kernel/actor';
import { maySee, refuseClients, seesEverything } from '../../../kernel/actor';
import { findRecord } from '../../../kernel/records';
import { fieldRefusal, referred } from '../../../kernel/refusal';
import type { Db } from '../../../platform/db/database';

/** The department for a record being saved. Someone limited to a subtree cannot put it out of their own sight. */
export async function departmentFor(
  db: Db,
  actor: Actor,
  chosen: number | null | undefined,
  before: { departmentId: number | null } | undefined,
): Promise<number | null> {
  const fallback = before ? before.departmentId : actor.departmentId;
  if (actor.clientId !== null) {
    // Departments are the operator's own affair.
    if (chosen && chosen !== fallback) refuseClients(actor);
    return fallback;
  }
  const departmentId = chosen === undefined || (chosen === null && !seesEverything(actor)) ? fallback : chosen;
  if (!maySee(actor, departmentId)) {
    throw fieldRefusal(
      'departmentId',
      'outOfScope',
      { zh: '只能选择本部门或其下级部门', en: 'Choose your own department or one below it' },
      403,
    );
  }
  if (departmentId !== null) referred('departmentId', await findRecord(db, 'departments', departmentId));
  return departmentId;
}
