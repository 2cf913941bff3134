import { sql } from 'kysely';
import type * as api from '../../../../contract/accounts/profile';
import type { Given, OutputOf } from '../../../../contract/kernel/endpoint';
import { sessionIdOf, userIdOf } from '../../../kernel/actor';
import type { Change } from '../../../kernel/change';
import { isoOf, paginate } from '../../../kernel/lists';
import { found } from '../../../kernel/refusal';
import type { View } from '../../../kernel/view';
import { allOf, equals } from '../../../platform/db/conditions';
import { endSessions } from '../ended-sessions';
import { SESSION_LIFE_MS } from '../tokens';

/** The actor's sign-ins that have not run out, the present one first. */
export function listDevices(
  { db, actor }: View,
  input: Given<typeof api.listDevices>,
): Promise<OutputOf<typeof api.listDevices>> {
  const sessions = db
    .selectFrom('sessions')
    .selectAll()
    .select(sql<number>`(select max("issuedAtMs") from tokens where "sessionId" = sessions.id)`.as('renewedAtMs'))
    .where('userId', '=', userIdOf(actor))
    .where('createdAtMs', '>', Date.now() - SESSION_LIFE_MS);
  return paginate(sessions, input, {
    newestFirst: [sql`id = ${sessionIdOf(actor)}`, 'id'],
    show: (row) => ({
      ...row,
      isCurrent: row.id === sessionIdOf(actor),
      signedInAt: isoOf(row.createdAtMs),
      renewedAt: isoOf(row.renewedAtMs),
    }),
  });
}

/** Ends one of the actor's other sign-ins or, with no id, all of them. */
export async function signOutDevices(
  { tx, actor, audit }: Change,
  input: Given<typeof api.signOutDevices>,
): Promise<void> {
  const others = allOf(equals('userId', userIdOf(actor)), sql`id != ${sessionIdOf(actor)}`, equals('id', input.id));
  const count = await endSessions(tx, others, 'signedOutElsewhere');
  if (input.id) found(count || undefined);
  audit({ detail: { count } });
}
