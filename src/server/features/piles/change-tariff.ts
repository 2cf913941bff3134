import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/piles/change-tariff';
import { MAX_BULK_PILES } from '../../../contract/piles/pile-choice';
import type { App } from '../../kernel/app';
import type { Change } from '../../kernel/change';
import { effectiveNow } from '../../kernel/dated';
import { Refusal, referred } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { amongMany, groupsOf } from '../../platform/db/bulk-rows';
import { inChunks } from '../../platform/db/chunks';
import type { Db } from '../../platform/db/database';
import { hasOtherRegionsTariff, regionalTariffs } from '../tariffs/regions';
import { chosenPiles } from './choice';

type Request = Given<typeof api.changeTariff>;

/** Piles that go from one tariff to another. */
interface Move {
  fromId: number | null;
  toId: number;
  fromName: string | null;
  toName: string;
  piles: { id: number; code: string }[];
}

const CODES_SHOWN = 5;
/** Each chunk is a transaction of its own, so that piles' messages never wait long. */
const PILES_PER_CHUNK = 1000;

/** As in an edit of one pile: until it has been heard from, a new tariff corrects a mistake. */
const isNeverUsed = sql<boolean>`(piles."lastSeenAtMs" is null
  and not exists (select 1 from orders where orders."pileId" = piles.id))`;

async function pilesToChange(view: Pick<View, 'db' | 'actor' | 'zone'>, choice: Request['piles']) {
  const piles = await chosenPiles(view, choice)
    .select(['piles.id', 'code', 'tariffId', 'regionCode', 'retiredAtMs'])
    .orderBy('piles.id')
    .limit(MAX_BULK_PILES + 1)
    .execute();
  if (!piles.length) throw new Refusal(409, 'noPileMatches', { zh: '没有符合条件的充电桩', en: 'No pile matches' });
  if (piles.length <= MAX_BULK_PILES) return piles;
  throw new Refusal(400, 'limitReached', {
    zh: `一次最多操作 ${MAX_BULK_PILES} 台，请缩小范围`,
    en: `At most ${MAX_BULK_PILES} piles can be changed at once: narrow the choice`,
  });
}

async function sideEffectsOf(db: Db, ids: number[], tariffId: number | undefined) {
  const count = sql<number>`count(*)`.as('count');
  const piles = db.selectFrom('piles').where(amongMany(db, 'piles.id', ids));
  const neverUsed = await piles.select(count).where(isNeverUsed).executeTakeFirstOrThrow();
  const withNewTariff = piles.select(['regionCode', sql<number>`cast(${tariffId ?? null} as bigint)`.as('tariffId')]);
  const outside = await db
    .selectFrom(withNewTariff.as('piles'))
    .select(count)
    .where(hasOtherRegionsTariff)
    .executeTakeFirstOrThrow();
  const waiting = await db
    .selectFrom('orders')
    .select(count)
    .where('status', 'in', ['review', 'charging'])
    .where(amongMany(db, 'pileId', ids))
    .where('flags', 'like', '%"noTariff"%')
    .executeTakeFirstOrThrow();
  return { neverUsed: neverUsed.count, outsideRegions: outside.count, waitingOrders: waiting.count };
}

async function planMoves(
  { db, actor, zone }: View,
  request: Request,
): Promise<{ moves: Move[]; effect: api.TariffChangeEffect }> {
  const tariffs = await db.selectFrom('tariffs').select(['id', 'name']).execute();
  const names = new Map<number | null, string>(tariffs.map(({ id, name }) => [id, name]));
  if (request.tariffId) referred('tariffId', names.get(request.tariffId));
  const tariffOfRegion = await regionalTariffs(db);

  const chosen = await pilesToChange({ db, actor, zone }, request.piles);
  const inService = chosen.filter(({ retiredAtMs }) => retiredAtMs === null);
  const targeted = inService.flatMap(({ id, code, tariffId: fromId, regionCode }) => {
    const toId = request.tariffId ?? (regionCode ? tariffOfRegion(regionCode) : undefined);
    return toId ? { id, code, fromId, toId } : [];
  });
  const changed = targeted.filter(({ fromId, toId }) => fromId !== toId);
  const moves = [...groupsOf(changed, ({ fromId, toId }) => `${fromId} ${toId}`).values()]
    .flatMap((piles) =>
      piles.slice(0, 1).map(({ fromId, toId }) => ({
        fromId,
        toId,
        fromName: names.get(fromId) ?? null,
        toName: names.get(toId) ?? '',
        piles,
      })),
    )
    .sort((a, b) => b.piles.length - a.piles.length);

  const sideEffects = await sideEffectsOf(
    db,
    changed.map(({ id }) => id),
    request.tariffId,
  );
  const effect = {
    changed: changed.length,
    moves: moves.map(({ fromName, toName, piles }) => ({
      fromName,
      toName,
      piles: piles.length,
      codes: piles.slice(0, CODES_SHOWN).map(({ code }) => code),
    })),
    unchanged: targeted.length - changed.length,
    retired: chosen.length - inService.length,
    noRegionalTariff: inService.length - targeted.length,
    ...sideEffects,
    digest: createHash('sha256')
      .update(JSON.stringify([changed, sideEffects.waitingOrders]))
      .digest('base64url'),
  };
  return { moves, effect };
}

export async function previewTariffChange(view: View, request: Request): Promise<api.TariffChangeEffect> {
  return (await planMoves(view, request)).effect;
}

/** Returns how many piles it changed. One that someone has given another tariff meanwhile keeps that. */
async function storeMove(
  change: Change,
  { fromId, toId, fromName, toName, piles }: Move,
  reason: Request['reason'],
): Promise<number> {
  const { tx, atMs } = change;
  referred('tariffId', await tx.selectFrom('tariffs').select('id').where('id', '=', toId).executeTakeFirst());
  const moved = await tx
    .updateTable('piles')
    .set({ tariffId: toId, version: sql`version + 1` })
    .where(
      amongMany(
        tx,
        'id',
        piles.map(({ id }) => id),
      ),
    )
    .where('tariffId', 'is not distinct from', fromId)
    .returning(['id', 'code'])
    .execute();
  if (!moved.length) return 0;

  const pileIds = moved.map(({ id }) => id);
  const neverUsed = tx
    .selectFrom('piles')
    .select('id')
    .where(amongMany(tx, 'id', pileIds))
    .where(isNeverUsed);
  await tx.deleteFrom('pileTariffs').where('pileId', 'in', neverUsed).execute();
  const fromMs = effectiveNow(atMs);
  await tx
    .insertInto('pileTariffs')
    .values(pileIds.map((pileId) => ({ pileId, tariffId: toId, fromMs })))
    .execute();
  await change.emit('tariffsAssigned', { pileIds });
  const changes = { tariff: { from: fromName, to: toName } };
  change.audit({
    subject: toName,
    detail: {
      reason: reason ?? undefined,
      changes,
      count: moved.length,
      code: moved.map(({ code }) => code).join(', '),
    },
  });
  return moved.length;
}

/** If it is cut short, the same request changes the piles that are left. */
export async function changeTariff(app: App, view: View, request: Request): Promise<api.TariffChangeEffect> {
  const { moves, effect } = await planMoves(view, request);
  if (request.shown !== undefined && request.shown !== effect.digest) {
    throw new Refusal(409, 'figuresChanged', {
      zh: '预览之后这些桩有了变化，本次没有做任何修改。请核对新的预览',
      en: 'These piles have changed since the preview, so nothing was done. Check the new preview',
    });
  }
  let changed = 0;
  for (const move of moves) {
    for (const piles of inChunks(move.piles, PILES_PER_CHUNK)) {
      const store = (change: Change): Promise<number> => storeMove(change, { ...move, piles }, request.reason);
      changed += await app.change(view.actor, store, { chore: 'changing tariffs' });
    }
  }
  return { ...effect, changed };
}
