import type { Change } from '../../kernel/change';
import { fieldRefusal } from '../../kernel/refusal';
import type { Db } from '../../platform/db/database';
import { jsonFact } from '../../platform/db/installation';

/** People read a meter to the whole kWh. */
const READING_TOLERANCE_WH = 1000;

/** For callers that do not send `allowOddReading`. It is on unless stored otherwise, as it is for an upgraded store. */
export const refuseOddReadings = jsonFact<boolean>('refuseOddReadings');

/** The last reading of a pile's present device, in Wh. */
export async function lastMeterWh(db: Db, pileId: number, beforeMs = Number.MAX_SAFE_INTEGER): Promise<number | null> {
  const swap = await db
    .selectFrom('pileSwaps')
    .select(['fromMs', 'openingWh'])
    .where('pileId', '=', pileId)
    .where('fromMs', '<=', beforeMs)
    .orderBy('id', 'desc')
    .executeTakeFirst();
  const order = await db
    .selectFrom('orders')
    .select(['startMilliWh', 'energyWh'])
    .where('pileId', '=', pileId)
    .where('startedAtMs', '>=', swap?.fromMs ?? 0)
    .where('startedAtMs', '<', beforeMs)
    .where('startMilliWh', 'is not', null)
    .where('status', '!=', 'review')
    .where('imported', '=', 0)
    .orderBy('startedAtMs', 'desc')
    .limit(1)
    .executeTakeFirst();
  return order ? Math.round((order.startMilliWh ?? 0) / 1000) + order.energyWh : (swap?.openingWh ?? null);
}

export interface ClosingReading {
  closingWh?: number | undefined;
  allowOddReading?: boolean | undefined;
}

/** A meter does not run backwards, so a closing reading below the last reported one is a slip, unless staff say not. */
export async function checkClosingReading(
  { tx, atMs }: Change,
  pileId: number,
  { closingWh, allowOddReading }: ClosingReading,
  field = 'allowOddReading',
): Promise<void> {
  if (closingWh === undefined || (allowOddReading ?? (await refuseOddReadings.read(tx)) === false)) return;
  const lastWh = await lastMeterWh(tx, pileId, atMs);
  if (lastWh === null || closingWh > lastWh - READING_TOLERANCE_WH) return;
  const [typed, last] = [closingWh / 1000, lastWh / 1000];
  throw fieldRefusal(field, 'readingTooLow', {
    zh: `填写的读数 ${typed} kWh 低于此桩已上报的 ${last} kWh。请核对，或确认表上确实如此`,
    en: `The reading of ${typed} kWh is below the ${last} kWh that this pile has reported. Check it, or confirm that the meter shows this`,
  });
}
