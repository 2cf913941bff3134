import { dayOf } from '../../../calendar/business-time';
import type { PriceTable } from '../../../pricing/four-bands';
import { priceTableOf } from '../../../pricing/four-bands';
import { periodsOn } from '../../../pricing/tariff';
import type { Core } from '../../kernel/app';
import { inBatches } from '../../platform/db/batches';
import { amongMany, groupsOf } from '../../platform/db/bulk-rows';
import type { Db } from '../../platform/db/database';
import { readInBatches } from '../../platform/db/read-batches';
import type { PilePort, TagAnswer } from '../../protocols/port';
import { upkeepOfPiles } from '../commands/maintenance/upkeep';
import { loadRights } from '../orders/rights';
import { answerTag } from '../orders/tag-answer';
import type { LinkedPile } from '../piles/presence';
import { ratesNow } from '../tariffs/versions';
import { storeBoots } from './arrivals';
import { storeStateReports, storeStatusReports } from './connector-reports';

type BatchedReports = Pick<PilePort, 'boot' | 'status' | 'state' | 'judge' | 'priceTable' | 'workLimits'>;

/** The part of the port that every pile uses as it connects. Piles that do so together share their statements. */
export function batchedReports({
  db,
  commit,
  hints,
  zone,
}: Core): (pile: LinkedPile, onStatus: () => void) => BatchedReports {
  const storeBoot = inBatches(commit, storeBoots);
  const storeStatus = inBatches(commit, storeStatusReports);
  const storeState = inBatches(commit, storeStateReports);
  const answerTo = readInBatches((shown: ShownTag[]) => answersTo(db, zone, shown));
  const upkeepOf = readInBatches((pileIds: number[]) => upkeepOfPiles(db, pileIds));
  const priceTableFor = readInBatches((pileIds: number[]) => priceTablesOf(db, zone, pileIds));

  function tellStatus({ departmentId }: LinkedPile, onStatus: () => void, alarmsChanged: boolean): void {
    onStatus();
    hints.publish('pile', departmentId);
    if (alarmsChanged) hints.publish('alarm', departmentId);
  }

  return (pile, onStatus) => ({
    async boot(device) {
      const isNew = await storeBoot({ pileId: pile.id, device });
      if (isNew === undefined) throw new Error(`Pile ${pile.id} has been deleted`);
      for (const topic of ['pile', 'pileTransfer']) hints.publish(topic, pile.departmentId);
      return isNew;
    },
    status: async (report) =>
      tellStatus(pile, onStatus, await storeStatus({ pileId: pile.id, report, arrivedAtMs: Date.now() })),
    state: async (report) =>
      tellStatus(pile, onStatus, await storeState({ pileId: pile.id, report, arrivedAtMs: Date.now() })),
    async judge(tag) {
      const answer = await answerTo({ pileId: pile.id, tag });
      if (!answer) throw new Error(`Pile ${pile.id} has been deleted`);
      return answer;
    },
    priceTable: async () => (await priceTableFor(pile.id)) ?? null,
    async workLimits() {
      const { locked = 0, powerPercent = 100, limitsPending = 0 } = (await upkeepOf(pile.id)) ?? {};
      return { locked: !!locked, powerPercent, isPending: !!limitsPending };
    },
  });
}

interface ShownTag {
  pileId: number;
  tag: string | null;
}

async function answersTo(db: Db, zone: string, shown: ShownTag[]): Promise<Map<ShownTag, TagAnswer>> {
  const byPile = groupsOf(shown, ({ pileId }) => pileId);
  const piles = await db
    .selectFrom('piles')
    .select(['id', 'code', 'plugAndCharge'])
    .where(amongMany(db, 'id', [...byPile.keys()]))
    .execute();
  const recordsOf = await loadRights(db, shown);
  const nowMs = Date.now();
  const answers = new Map<ShownTag, TagAnswer>();
  for (const pile of piles) {
    for (const each of byPile.get(pile.id) ?? [])
      answers.set(each, answerTag(recordsOf(pile.id), zone, pile, each.tag, nowMs));
  }
  return answers;
}

/** Today's prices by pile, worked out once for each tariff. */
async function priceTablesOf(db: Db, zone: string, pileIds: number[]): Promise<Map<number, PriceTable | null>> {
  const piles = await db
    .selectFrom('piles')
    .select(['id', 'tariffId'])
    .where(amongMany(db, 'id', pileIds))
    .execute();
  const tables = new Map<number, PriceTable | null>();
  for (const [tariffId, group] of groupsOf(piles, (pile) => pile.tariffId)) {
    const rates = await ratesNow(db, tariffId);
    const table = rates ? priceTableOf(periodsOn(rates, dayOf(Date.now(), zone))) : null;
    for (const { id } of group) tables.set(id, table);
  }
  return tables;
}
