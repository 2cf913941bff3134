import { setTimeout as rest } from 'node:timers/promises';
import { DAY_MS } from '../../../calendar/business-time';
import { LOAD_DAYS } from '../../../contract/supplies/supplies';
import { SYSTEM } from '../../kernel/actor';
import type { App } from '../../kernel/app';
import { startPruning } from '../../kernel/pruning';
import type { Job } from '../../platform/background';
import { repeat, together } from '../../platform/background';
import type { Db } from '../../platform/db/database';
import { NO_PILES } from '../../platform/db/group-commit';
import { dropLimitWrites } from '../commands/queue';
import { loadRecorder, storeLoads } from './loads';
import { membersOf } from './members';
import { planTree, storePlan } from './plans';
import { sitePileReader } from './site-piles';
import type { SupplyRow } from './trees';
import { allSupplies, branchOf, circuitsOf, clockNow, comingCaps } from './trees';

const WRITES_KEPT_MS = 3 * DAY_MS;
const ROUND_MS = 500;
/** A tree is planned at once for a new charge, an answer or an edit. For readings, and all else, it is planned in turn. */
const SWEEP = { leastMs: 2000, pilesPerRound: 120 };

/** Makes the planner's round, which returns the pause after it. One node runs it, and all that it must not forget is in the store. */
function supplyPlanner({ reader: db, change, commit, hints, zone }: App): () => Promise<number> {
  const sitePileOf = sitePileReader(db, zone);
  const recorder = loadRecorder();
  const known = new Map<number, { stamp: string; plannedAtMs: number; piles: number; isWaiting: boolean }>();
  let seenOrderId: number | undefined;

  async function suppliesWithNewCharges(): Promise<number[]> {
    const latest = await db.selectFrom('orders').select('id').orderBy('id', 'desc').limit(1).executeTakeFirst();
    const afterId = seenOrderId ?? latest?.id ?? 0;
    seenOrderId = latest?.id ?? 0;
    if (afterId === seenOrderId) return [];
    const begun = db.selectFrom('orders').select('pileId').where('id', '>', afterId);
    return (await db.selectFrom('supplyPiles').select('supplyId').where('pileId', 'in', begun).execute()).map(
      ({ supplyId }) => supplyId,
    );
  }

  function dueTrees(
    trees: SupplyRow[][],
    stampOf: (tree: SupplyRow[]) => string,
    startedOn: Set<number>,
  ): SupplyRow[][] {
    const lastOf = ([root]: SupplyRow[]) => known.get(root?.id ?? 0);
    let sweptPiles = 0;
    return trees
      .sort((a, b) => (lastOf(a)?.plannedAtMs ?? 0) - (lastOf(b)?.plannedAtMs ?? 0))
      .filter((tree) => {
        const last = lastOf(tree);
        if (last && (last.isWaiting || last.stamp !== stampOf(tree) || tree.some(({ id }) => startedOn.has(id))))
          return true;
        if (sweptPiles >= SWEEP.pilesPerRound || (last && Math.abs(Date.now() - last.plannedAtMs) < SWEEP.leastMs))
          return false;
        sweptPiles += last?.piles ?? 20;
        return true;
      });
  }

  return async () => {
    const beganMs = performance.now();
    const msUntil = (shareOfRound: number): number =>
      Math.max(0, beganMs + shareOfRound * ROUND_MS - performance.now());
    const all = await allSupplies(db);
    if (!all.length) return ROUND_MS;
    const [caps, startedOn] = [await comingCaps(db), new Set(await suppliesWithNewCharges())];
    const stampOf = (tree: SupplyRow[]): string =>
      tree
        .map(
          ({ id, version, meter }) =>
            `${id} ${version} ${meter} ${caps.flatMap((cap) => (cap.supplyId === id ? cap.id : []))}`,
        )
        .join();
    const trees = dueTrees(
      all.flatMap((supply) => (supply.parentId ? [] : [branchOf(all, supply)])),
      stampOf,
      startedOn,
    );
    for (const [turn, tree] of trees.entries()) {
      // Spread over the round, so that a pile's message never waits behind several trees and their writes.
      await rest(msUntil(turn / trees.length));
      const members = await membersOf(db, tree);
      const plan = planTree(
        tree,
        circuitsOf(tree, caps),
        members,
        await Promise.all(members.map(sitePileOf)),
        clockNow(zone),
      );
      const pileIds = plan.updates.map(({ values }) => values.pileId);
      if (pileIds.length) await change(SYSTEM, (edit) => storePlan(edit, plan), { piles: () => pileIds });
      known.set(plan.root.id, {
        stamp: stampOf(tree),
        plannedAtMs: Date.now(),
        piles: members.length,
        isWaiting: plan.isWaiting,
      });
      for (const [index, { id }] of tree.entries()) recorder.note(id, plan.loads[index] ?? []);
    }
    const finished = recorder.takeFinished();
    if (finished.length) {
      await commit((tx) => storeLoads(tx, finished), NO_PILES);
      hints.publish('supplyLoad');
    }
    return msUntil(1);
  };
}

/** Returns whether there may be more. */
async function dropOld(tx: Db): Promise<boolean> {
  const nowMs = Date.now();
  const hasDropped = await dropLimitWrites(tx, nowMs - WRITES_KEPT_MS);
  const everySupply = tx.selectFrom('supplies').select('id');
  await tx
    .deleteFrom('supplyLoads')
    .where('supplyId', 'in', everySupply)
    .where('atMs', '<', nowMs - LOAD_DAYS * DAY_MS)
    .execute();
  await tx.deleteFrom('supplyCaps').where('toMs', '<', nowMs).execute();
  return hasDropped;
}

export function startSupplyJobs(app: App): Job {
  return together(
    repeat(app.log, 'planning supplies', ROUND_MS, supplyPlanner(app)),
    startPruning(app, "supplies' writes and loads", dropOld),
  );
}
