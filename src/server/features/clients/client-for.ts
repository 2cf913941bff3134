import type { Actor } from '../../kernel/actor';
import { refuseFirms } from '../../kernel/actor';
import { findRecord } from '../../kernel/records';
import { fieldRefusal, referred } from '../../kernel/refusal';
import type { Db } from '../../platform/db/database';

/** The client for a record being saved. A client's account can give no other than its own. */
export async function clientFor(
  db: Db,
  actor: Actor,
  chosen: number | null | undefined,
  before?: { clientId: number | null },
): Promise<number | null> {
  if (actor.clientId !== null) {
    if (!chosen || chosen === actor.clientId) return actor.clientId;
    throw fieldRefusal('clientId', 'outOfScope', { zh: '只能选择本车企', en: 'Choose your own client' }, 403);
  }
  if (chosen === undefined || chosen === before?.clientId) return before?.clientId ?? null;
  // It would put the record before another company's eyes, or change the terms of the firm's own work.
  if (before) refuseFirms(actor);
  return chosen && referred('clientId', await findRecord(db, 'clients', chosen)).id;
}
