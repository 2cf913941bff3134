import { dayOf, instantAt } from '../../../calendar/business-time';
import { lastDayOfTerm } from '../../../calendar/months';
import type { Warranty } from '../../../contract/work-orders/warranties';
import { COVERS, type Cover } from '../../../contract/work-orders/work-steps';
import { fieldRefusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { clientTerms } from '../clients/terms';

export type DatedWarranty = Warranty & { fromMs: number };
type Pile = Pick<Row<'piles'>, 'id' | 'installedOn' | 'clientId'>;

/** Every warranty that a pile has had, oldest first. One that was not accepted here counts from its installation date. */
export async function warrantyHistory(db: Db, zone: string, pile: Pile): Promise<DatedWarranty[]> {
  const stored = await db.selectFrom('warranties').selectAll().where('pileId', '=', pile.id).orderBy('id').execute();
  const rules = await clientTerms(db, pile.clientId);
  const { installedOn } = pile;
  const implied = COVERS.flatMap((cover) => {
    if (!installedOn || stored.some((row) => row.cover === cover && dayOf(row.fromMs, zone) <= installedOn)) return [];
    const lastDay = lastDayOfTerm(installedOn, rules[`${cover}Years`]);
    return { cover, fromMs: instantAt(installedOn, 0, zone), lastDay };
  });
  const today = dayOf(Date.now(), zone);
  return [...implied, ...stored].map(({ cover, fromMs, lastDay }) => {
    const firstDay = dayOf(fromMs, zone);
    return { cover, fromMs, firstDay, lastDay, inForce: firstDay <= today && today <= lastDay };
  });
}

export function latestWarranties(history: DatedWarranty[]): DatedWarranty[] {
  return COVERS.flatMap((cover) => history.findLast((warranty) => warranty.cover === cover) ?? []);
}

/** The last day of the warranty that covered a pile at an instant, or null if none did. */
export async function coveredUntil(
  db: Db,
  zone: string,
  pile: Pile,
  cover: Cover,
  atMs: number,
): Promise<string | null> {
  const day = dayOf(atMs, zone);
  const covering = (await warrantyHistory(db, zone, pile)).findLast(
    (warranty) => warranty.cover === cover && warranty.firstDay <= day && day <= warranty.lastDay,
  );
  return covering?.lastDay ?? null;
}

export async function startWarranties(
  tx: Db,
  zone: string,
  { clientId, ...source }: { pileId: number; clientId: number | null; workOrderId: number; fromMs: number },
  covers: readonly Cover[],
): Promise<void> {
  const rules = await clientTerms(tx, clientId);
  const firstDay = dayOf(source.fromMs, zone);
  const rows = covers.map((cover) => ({ ...source, cover, lastDay: lastDayOfTerm(firstDay, rules[`${cover}Years`]) }));
  await tx.insertInto('warranties').values(rows).execute();
}

export function checkFeeIsAllowed(feeFen: number, lastCoveredDay: string | null): void {
  if (!feeFen || !lastCoveredDay) return;
  throw fieldRefusal(
    'feeFen',
    'underWarranty',
    { zh: '质保期内的维修不收费', en: 'A repair under warranty is free' },
    409,
  );
}
