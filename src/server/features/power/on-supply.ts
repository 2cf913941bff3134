import type { Db } from '../../platform/db/database';

/** Such a pile is sent no schedule and no lift. The supply's planner reads both, and keeps to them in the limits that it sends. */
export async function isOnSupply(db: Db, pileId: number): Promise<boolean> {
  return !!(await db.selectFrom('supplyPiles').select('pileId').where('pileId', '=', pileId).executeTakeFirst());
}

export async function isQueuedOnSupply(db: Db, pileId: number): Promise<boolean> {
  const member = await db.selectFrom('supplyPiles').select('state').where('pileId', '=', pileId).executeTakeFirst();
  return member?.state === 'queued';
}
