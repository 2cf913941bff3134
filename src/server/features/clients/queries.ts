import { sql } from 'kysely';
import type * as api from '../../../contract/clients/clients';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Actor } from '../../kernel/actor';
import type { Page } from '../../kernel/lists';
import { paginate } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { allOf, contains, equals } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';

function visibleClients(db: Db, actor: Actor) {
  return db.selectFrom('clients').selectAll('clients').where(mayRead.clients(actor));
}

export function listClients({ db, actor }: View, input: Given<typeof api.listClients>): Promise<Page<api.Client>> {
  const clients = visibleClients(db, actor)
    .select([
      sql<number>`(select count(*) from piles where "clientId" = clients.id and ${mayRead.piles(actor)})`.as(
        'pileCount',
      ),
      sql<number>`(select count(*) from "workOrders"
        where "clientId" = clients.id and "endedAtMs" is null and ${mayRead.workOrders(actor)})`.as('openWorkOrders'),
    ])
    .where(allOf(equals('clients.id', input.id), input.name && contains('name', input.name)));
  return paginate(clients, input, {
    newestFirst: ['id'],
    // The note is the operator's own.
    show: (row) => ({ ...row, ...JSON.parse(row.terms), note: actor.clientId === null ? row.note : null }),
  });
}

export async function listClientChoices({ db, actor }: View): Promise<OutputOf<typeof api.listClientChoices>> {
  const list = await visibleClients(db, actor).orderBy('id').execute();
  return { list, total: list.length };
}
