import { sql } from 'kysely';
import { dayOf } from '../../../calendar/business-time';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/service-desk/calls';
import type { Call, FollowUp } from '../../../contract/service-desk/calls';
import type { Actor } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { unaudited } from '../../kernel/change';
import { withinDays } from '../../kernel/dated';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { withoutIdNumbers } from '../../kernel/masking';
import type { Values } from '../../kernel/records';
import { deleteRecord, editedRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { allOf, contains, equals, hasValue } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { finds } from '../../platform/db/search';
import { chosenOwner } from '../owners/queries';

function visibleCalls(db: Db, actor: Actor) {
  return db
    .selectFrom('calls')
    .innerJoin('owners', 'owners.id', 'calls.ownerId')
    .selectAll('calls')
    .select('owners.name as ownerName')
    .where(mayRead.owners(actor));
}

function findCall({ tx, actor }: Change, id: number): Promise<Row<'calls'> | undefined> {
  return visibleCalls(tx, actor).where('calls.id', '=', id).executeTakeFirst();
}

export function listCalls({ db, actor, zone }: View, input: Given<typeof api.listCalls>): Promise<Page<Call>> {
  const followUp = sql<FollowUp>`case when "followUpOn" is null then 'none' when "doneAtMs" is not null then 'done'
    when "followUpOn" <= ${dayOf(Date.now(), zone)} then 'due' else 'waiting' end`;
  const filters = allOf(
    ...(['ownerId', 'topic'] as const).map((name) => equals(name, input[name])),
    input.ownerName && finds(db, 'owners', ['name'], input.ownerName),
    input.createdBy && contains('createdBy', input.createdBy),
    input.followUp === 'open' && allOf(hasValue('followUpOn', true), hasValue('doneAtMs', false)),
    input.followUp && input.followUp !== 'open' && sql`${followUp} = ${input.followUp}`,
    withinDays('calls.createdAtMs', input, zone),
  );
  return paginate(visibleCalls(db, actor).select(followUp.as('followUp')).where(filters), input, {
    sorting: { createdAt: 'calls.createdAtMs', followUpOn: 'followUpOn' },
    newestFirst: ['calls.id'],
    show: (row) => ({ ...row, doneAt: isoOf(row.doneAtMs), createdAt: isoOf(row.createdAtMs) }),
  });
}

/** What an owner said stays out of the system log, which cannot be erased. */
async function store(change: Change, before: Row<'calls'> | undefined, values: Values<'calls'>): Promise<Row<'calls'>> {
  const saved = await saveRecord(unaudited(change), 'calls', { before }, values);
  change.audit({ subject: `#${saved.id}`, detail: { created: !before, ownerId: saved.ownerId } });
  return saved;
}

export async function saveCall(change: Change, input: Given<typeof api.editCall>): Promise<Row<'calls'>> {
  const { tx, actor, atMs, zone } = change;
  const { ownerId, topic, followUpOn } = input;
  const before = await editedRecord(input, (id) => findCall(change, id));
  await chosenOwner(tx, actor, 'ownerId', ownerId);
  const isNewDay = followUpOn !== undefined && followUpOn !== before?.followUpOn;
  if (isNewDay && followUpOn && followUpOn < dayOf(atMs, zone))
    throw fieldRefusal('followUpOn', 'invalidInput', { zh: '不能早于今天', en: 'Cannot be before today' });
  return store(change, before, {
    ownerId,
    topic,
    followUpOn,
    summary: withoutIdNumbers(input.summary),
    createdBy: before?.createdBy ?? actor.name,
    ...(isNewDay && { doneAtMs: null, doneBy: null }),
  });
}

export async function finishFollowUp(change: Change, input: Given<typeof api.finishFollowUp>): Promise<void> {
  const before = found(await findCall(change, input.id));
  if (before.followUpOn === null || before.doneAtMs !== null)
    throw new Refusal(409, 'followUpState', {
      zh: '此来电没有待办的回访',
      en: 'This call has no follow-up that is open',
    });
  const { ownerId, topic, summary, createdBy } = before;
  // A follow-up that was opened again keeps what came of the earlier one.
  const outcome = [before.outcome, withoutIdNumbers(input.outcome)].filter(Boolean).join('\n');
  const done = { outcome, doneAtMs: change.atMs, doneBy: change.actor.name };
  await store(change, before, { ownerId, topic, summary, createdBy, ...done });
}

export async function deleteCalls(change: Change, ids: number[]): Promise<void> {
  for (const id of new Set(ids)) {
    found(await findCall(change, id));
    await deleteRecord(change, 'calls', { id, name: `#${id}` });
  }
}
