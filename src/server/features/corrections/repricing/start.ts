import { setTimeout as rest } from 'node:timers/promises';
import { type SqlBool, sql } from 'kysely';
import type * as api from '../../../../contract/corrections/repricing';
import type { Repricing } from '../../../../contract/corrections/repricing';
import type { Given } from '../../../../contract/kernel/endpoint';
import type { Actor } from '../../../kernel/actor';
import type { App } from '../../../kernel/app';
import type { Change } from '../../../kernel/change';
import { fieldRefusal, referred } from '../../../kernel/refusal';
import { bit } from '../../../platform/db/columns';
import type { Db, Row } from '../../../platform/db/database';
import { figuresChanged } from '../effect';
import { keptReason } from '../history';
import { getRepricing, visibleRepricings } from './queries';
import { countCovered, type Plan, planOf } from './request';
import { beginRun } from './run';
import { stepRepricing } from './step';

type Request = Given<typeof api.reprice>;

/** A request works on its repricing for this long, so that a small one is complete in the reply. The job does the rest. */
const WORKED_INLINE_MS = 3000;

async function workInline(app: App, actor: Actor, id: number): Promise<Repricing> {
  const untilMs = performance.now() + WORKED_INLINE_MS;
  while (performance.now() < untilMs) {
    const restMs = await stepRepricing(app, id);
    if (restMs === undefined) break;
    await rest(restMs);
  }
  return getRepricing({ db: app.reader, actor }, id);
}

function auditStart({ audit }: Change, id: number, { names }: Plan, { from, to, reason }: Request): void {
  const { pileCode, tariffName } = JSON.parse(names);
  audit({ subject: pileCode ?? tariffName, detail: { repricingId: id, from, to, reason: keptReason(reason) } });
}

async function addRepricing(app: App, actor: Actor, request: Request, isConfirmed: boolean): Promise<Repricing> {
  const plan = await planOf({ db: app.db, actor }, request);
  const covered = await countCovered(app.reader, plan);
  const id = await app.change(actor, async (change) => {
    const asked = { reason: keptReason(request.reason), createdBy: actor.name, createdAtMs: change.atMs };
    const row = { ...plan, ...asked, covered, status: 'previewing', isConfirmed: bit(isConfirmed) } as const;
    const added = await change.tx.insertInto('repricings').values(row).returning('id').executeTakeFirstOrThrow();
    auditStart(change, added.id, plan, request);
    return added.id;
  });
  return workInline(app, actor, id);
}

export function previewRepricing(app: App, actor: Actor, request: Request): Promise<Repricing> {
  return addRepricing(app, actor, request, false);
}

/** Whether any order has come, gone or changed since the preview went through it. */
async function hasChanged(db: Db, preview: Row<'repricings'>): Promise<boolean> {
  const changed = await db
    .selectFrom('repricingItems as item')
    .innerJoin('orders', 'orders.id', 'item.orderId')
    .select('item.id')
    .where('repricingId', '=', preview.id)
    .where(sql<SqlBool>`(orders."tariffVersionId" is distinct from "beforeVersionId" or ("beforeFen" is not null
      and (orders."amountFen" is distinct from "beforeFen" or orders."energyWh" != item."energyWh")))`)
    .limit(1)
    .executeTakeFirst();
  return !!changed || (await countCovered(db, preview)) !== preview.examined;
}

async function confirmPreview(app: App, actor: Actor, request: Request, previewId: number): Promise<Repricing> {
  const preview = referred(
    'previewId',
    await visibleRepricings(app.db, actor).where('id', '=', previewId).executeTakeFirst(),
  );
  // Sent twice, it starts once.
  if (preview.isConfirmed) return getRepricing({ db: app.reader, actor }, previewId);
  if (preview.status !== 'previewed') {
    throw fieldRefusal(
      'previewId',
      'previewNotReady',
      { zh: '预览还没有算完', en: 'The preview is not complete yet' },
      409,
    );
  }
  if (await hasChanged(app.reader, preview)) throw figuresChanged();
  await app.change(actor, async (change) => {
    const plan = await planOf({ db: change.tx, actor }, request);
    if (
      (['request', 'scope', 'pileId', 'toTariffId', 'basis'] as const).some((field) => plan[field] !== preview[field])
    )
      throw figuresChanged();
    const asked = { reason: keptReason(request.reason), createdBy: actor.name, createdAtMs: change.atMs };
    await change.tx.updateTable('repricings').set(asked).where('id', '=', previewId).execute();
    auditStart(change, previewId, plan, request);
    await beginRun(change, previewId);
  });
  return workInline(app, actor, previewId);
}

export function reprice(app: App, actor: Actor, request: Request): Promise<Repricing> {
  const { previewId } = request;
  return previewId === undefined
    ? addRepricing(app, actor, request, true)
    : confirmPreview(app, actor, request, previewId);
}
