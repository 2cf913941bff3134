import { sql } from 'kysely';
import { dayOf } from '../../../calendar/business-time';
import type { Effect } from '../../../contract/corrections/effect';
import type * as api from '../../../contract/corrections/tier-usage';
import type { TierUsage } from '../../../contract/corrections/tier-usage';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Language } from '../../../contract/kernel/text';
import { cycleOf } from '../../../pricing/tiers';
import type { Change } from '../../kernel/change';
import type { Page } from '../../kernel/lists';
import { fieldRefusal, found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import type { Db, Row } from '../../platform/db/database';
import { storeOpeningUsage } from '../orders/opening-usage';
import { boundsOf } from '../orders/pricing/tier-usage';
import { findPile } from '../piles/find';
import { ratesNow } from '../tariffs/versions';
import { withEffect } from './effect';
import { keptReason } from './history';

type Cycle = Pick<Row<'tierCycles'>, 'cycle' | 'openingWh'>;

/** Newest first. */
async function cyclesOf(db: Db, zone: string, pile: Row<'piles'>): Promise<Cycle[]> {
  const cycles = await db
    .selectFrom('tierCycles')
    .select(['cycle', 'openingWh'])
    .where('pileId', '=', pile.id)
    .execute();
  const tiers = (await ratesNow(db, pile.tariffId))?.tiers;
  const present = tiers && cycleOf(tiers, dayOf(Date.now(), zone));
  if (present && !cycles.some(({ cycle }) => cycle === present)) cycles.push({ cycle: present, openingWh: 0 });
  return cycles.sort((a, b) => (a.cycle < b.cycle ? 1 : -1));
}

async function usageIn(db: Db, zone: string, pileId: number, { cycle, openingWh }: Cycle): Promise<TierUsage> {
  const { fromMs, untilMs } = boundsOf(cycle, zone);
  const { chargedWh, surchargeFen } = await db
    .selectFrom('orders')
    .select([
      sql<number>`coalesce(sum("energyWh") filter (where status = 'finished'), 0)`.as('chargedWh'),
      sql<number>`coalesce(sum("surchargeFen") filter (where status = 'finished' and "tierCycle" = ${cycle}), 0)`.as(
        'surchargeFen',
      ),
    ])
    .where('pileId', '=', pileId)
    .where('startedAtMs', '>=', fromMs)
    .where('startedAtMs', '<', untilMs)
    .executeTakeFirstOrThrow();
  return {
    id: Number(cycle.replace('-', '')),
    cycle,
    openingWh,
    chargedWh,
    usedWh: openingWh + chargedWh,
    surchargeFen,
  };
}

export async function listTierUsage(
  { db, actor, zone }: View,
  { pileId, pageNo, pageSize }: Given<typeof api.listTierUsage>,
): Promise<Page<TierUsage>> {
  const cycles = await cyclesOf(db, zone, found(await findPile(db, actor, pileId)));
  const list: TierUsage[] = [];
  for (const cycle of cycles.slice((pageNo - 1) * pageSize, pageNo * pageSize))
    list.push(await usageIn(db, zone, pileId, cycle));
  return { list, total: cycles.length };
}

/** A month's opening usage under yearly tiers, or the reverse, would be stored and never used. */
function checkKindOfCycle(cycle: string, known: Cycle[]): void {
  if (!known.length || known.some((other) => other.cycle.length === cycle.length)) return;
  const example = known[0]?.cycle;
  throw fieldRefusal('cycle', 'wrongCycle', {
    zh: `此桩的阶梯不按这种周期累计，请填写形如 ${example} 的周期`,
    en: `This pile's tiers are not counted over such a cycle: give one like ${example}`,
  });
}

export async function setOpeningUsage(
  change: Change,
  { pileId, cycle, openingWh, reason, shown }: Given<typeof api.setOpeningUsage>,
  language: Language,
): Promise<Effect> {
  const { tx, actor, zone } = change;
  const pile = found(await findPile(tx, actor, pileId));
  checkKindOfCycle(cycle, await cyclesOf(tx, zone, pile));
  return withEffect(change, { kind: 'openingUsage', pileId, reason, shown, language }, async () => {
    const from = await storeOpeningUsage(change, { pileId, cycle, openingWh });
    const changes = { openingWh: { from, to: openingWh } };
    change.audit({ subject: pile.code, detail: { cycle, reason: keptReason(reason), changes } });
    return undefined;
  });
}
