import { HUBEI_RATES } from '../../../pricing/hubei';
import { effectiveNow } from '../../kernel/dated';
import type { Db } from '../../platform/db/database';

const HUBEI_CODE = '420000';

/** The default tariff of a new store. */
export async function addExampleTariff(tx: Db): Promise<void> {
  const nowMs = Date.now();
  const { id: tariffId } = await tx
    .insertInto('tariffs')
    .values({
      name: '湖北居民充电桩（示例）',
      note:
        '示例：依据鄂发改价管〔2023〕320号，数据为转引，请核对后使用。' +
        " An example of Hubei's residential pile tariff, taken second-hand: check it before use.",
      isDefault: 1,
      createdAtMs: nowMs,
      savedAtMs: nowMs,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  const version = { tariffId, fromMs: effectiveNow(nowMs), rates: JSON.stringify(HUBEI_RATES) };
  await tx.insertInto('tariffVersions').values(version).execute();
  await tx.insertInto('tariffRegions').values({ tariffId, regionCode: HUBEI_CODE }).execute();
}
