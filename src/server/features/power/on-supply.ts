import type { Db } from '../../platform/db/database';

/** Such a pile is sent no schedule and no lift. The supply's planner reads both, and keeps to them in the limits that it sends. */
export async function isOnSupply(db: Db, pileId: number): Promise<boolean> {
  return !!(await db.selectFrom('supplyPiles').select('pileId').where('pileId', '=', pileId).executeTakeFirst());
}

/** On a supply, only once the planner has set room aside. That it has not queued the pile may mean that it has not looked. */
export async function hasRoomToStart(db: Db, pileId: number): Promise<boolean> {
  const member = await db.selectFrom('supplyPiles').select('planning').where('pileId', '=', pileId).executeTakeFirst();
  return !member || !!JSON.parse(member.planning ?? '{}').mayStart;
}
